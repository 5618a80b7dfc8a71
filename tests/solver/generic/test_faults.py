"""A fault in a user's game gets an error that points to it."""

from copy import copy
from dataclasses import dataclass
from itertools import count

import pytest

from regicide import Game, GameFileError, GameProtocolError, discard, hint, review, solve, win_graph
from tests.games import Walk


def broken(**members):
    return type("Broken", (Walk,), members)(goal=3)


def divide(*_):
    return 1 // 0


def __eq__(self, other):  # noqa: N807
    return divide()


@pytest.mark.parametrize("ask", [solve, hint, win_graph, lambda state: review(state, moves=[1])])
@pytest.mark.parametrize(
    "name", ["apply", "legal_moves", "status", "cost", "lower_bound", "priority"]
)
def test_an_exception_is_named_with_its_method_line_and_state(ask, name):
    state = broken(**{name: property(divide) if name == "status" else divide})
    line = divide.__code__.co_firstlineno + 1
    pointer = rf"Broken\.{name}.* raised ZeroDivisionError at .*test_faults.py, line {line}.*goal=3"
    with pytest.raises(GameProtocolError, match=pointer) as caught:
        ask(state)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ({"apply": lambda self, move: Walk(3, [move])}, r"apply\(-1\) returned an unhashable Walk"),
        ({"apply": lambda self, move: [move]}, r"apply\(-1\) returned an unhashable list"),
        ({"apply": lambda self, move: None}, "returned None; it must return the next state"),
        ({"status": "on"}, "status is 'on', not 'playing'"),
        ({"status": lambda self: "playing"}, "make it a @property"),
        ({"legal_moves": lambda self: None}, r"legal_moves\(\) raised TypeError"),
        ({"legal_moves": lambda self: count()}, "over 1,000,000 moves"),
        ({"cost": lambda self, move: -1}, r"cost\(-1\) returned -1"),
        ({"cost": lambda self, move: 0.5}, r"cost\(-1\) returned 0.5"),
        ({"lower_bound": lambda self: None}, "returned None, not a number"),
        ({"lower_bound": lambda self: 9}, "is too high: there is a win that costs 1"),
        (
            {"__eq__": __eq__, "__hash__": lambda self: 0},
            "Broken.__eq__ raised ZeroDivisionError",
        ),
    ],
)
def test_a_broken_promise_is_named(members, reason):
    with pytest.raises(GameProtocolError, match=reason):
        solve(broken(**members))


@pytest.mark.parametrize("options", [{"eq": False}, {"unsafe_hash": True}])
def test_a_state_that_changes_itself(options):
    @dataclass(**options)
    class Counter:
        at: int = 0
        status = "playing"

        def legal_moves(self):
            return [1]

        def apply(self, move):
            self.at += move
            return self

    with pytest.raises(GameProtocolError, match="changed its own state"):
        solve(Counter())


@pytest.mark.parametrize("goal", ["win", "shortest"])
@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (lambda self: vars(self).update(at=self.at + 1) or copy(self), "changed its own state"),
        (lambda self: vars(self).update(at=self.at + 1) or self, "changed its own state"),
        (lambda self: type(self)(self.goal, [0]), r"apply\(1\) returned an unhashable"),
        (lambda self: None, "returned None"),
        (divide, r"apply\(1\) raised ZeroDivisionError"),
    ],
)
def test_a_fault_that_shows_only_after_many_moves(goal, fault, reason):
    def apply(self, move):
        return fault(self) if self.at == 77 else type(self)(self.goal, self.at + 1)

    state = broken(apply=apply, legal_moves=lambda self: [1] * (self.at < 99), status="playing")
    with pytest.raises(GameProtocolError, match=reason):
        solve(state, goal)


def test_a_move_that_does_nothing_is_no_fault():
    assert solve(broken(apply=lambda self, move: self)).verdict == "unwinnable"


def test_a_game_that_does_not_repeat_itself():
    ends = iter([1, 3])
    with pytest.raises(GameProtocolError, match="must be deterministic"):
        solve(broken(apply=lambda self, move: Walk(3, next(ends, 0))))


@pytest.mark.parametrize(
    ("given", "reason"),
    [(42, "no status, legal_moves, apply"), (Walk, "is a class"), (Walk([]), "unhashable")],
)
def test_what_is_not_a_state(given, reason):
    with pytest.raises(GameProtocolError, match=reason):
        solve(given)


def test_a_game_stands_for_the_position_after_its_moves():
    game = Game.parse("jesters: 0\nhand: 2D 10H\ntavern: 9C\ncastle: JS\ndiscard: rest\nmoves: 2D")
    assert solve(game).line == next(win_graph(game).lines()) == ("pay 10H", "play 9C")
    assert hint(game).move == discard(game).options[0].move == "pay 10H"
    table = Game.parse("hand: 2D 10H 9H\nenemy: JS\ntavern: ?\nmoves: 9H")
    assert hint(table) == hint(table.view())
    assert discard(table) == discard(table.view())
    with pytest.raises(GameFileError, match="needs the whole deal"):
        solve(table)
