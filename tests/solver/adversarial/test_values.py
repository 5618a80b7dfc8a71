"""Values against facts from outside, and against a plain minimax on games drawn at random."""

from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import product
from operator import xor
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide
from regicide import Limit
from regicide.solver.adversarial.analysis import solve_value
from regicide.solver.adversarial.minimax import Minimax
from regicide.solver.budget import Budget


@dataclass(frozen=True)
class InARow:
    """Tic-tac-toe, or Connect Four where pieces fall."""

    size: int
    falls: bool
    cells: str

    @property
    def maximizing(self):
        return self.cells.count("x") == self.cells.count("o")

    @property
    def score(self):
        n, cells = self.size, self.cells
        lines = [cells[:: n + 1], cells[n - 1 : -1 : n - 1]]
        lines += [line for i in range(n) for line in (cells[i::n], cells[i * n : i * n + n])]
        return ("x" * n in lines) - ("o" * n in lines)

    def legal_moves(self):
        free = [] if self.score else [at for at, cell in enumerate(self.cells) if cell == "."]
        return [at for at in free if not (self.falls and at - self.size in free)]

    def apply(self, at):
        return replace(self, cells=self.cells[:at] + "ox"[self.maximizing] + self.cells[at + 1 :])


@dataclass(frozen=True)
class Nim:
    heaps: tuple
    maximizing: bool = True

    @property
    def score(self):
        return -1 if self.maximizing else 1

    def legal_moves(self):
        return [(heap, take) for heap, size in enumerate(self.heaps) for take in range(1, size + 1)]

    def apply(self, move):
        heaps = list(self.heaps)
        heaps[move[0]] -= move[1]
        return Nim(tuple(heaps), not self.maximizing)


@dataclass(frozen=True)
class Walk:
    """A token on a graph. Each node is (maximizing, score, successors)."""

    at: int
    nodes: tuple = field(compare=False)

    @property
    def maximizing(self):
        return self.nodes[self.at][0]

    @property
    def score(self):
        return self.nodes[self.at][1]

    def legal_moves(self):
        return self.nodes[self.at][2]

    def apply(self, to):
        return self if to == self.at else replace(self, at=to)


@st.composite
def graphs(draw):
    size = draw(st.integers(1, 12))
    scores = st.integers(-3, 3) | st.integers(-(10**9), 10**9)
    edges = st.lists(st.integers(0, size + 3), min_size=1, max_size=4, unique=True)
    inner = [(draw(st.booleans()), 0, draw(edges)) for _ in range(size)]
    return (*inner, *((draw(st.booleans()), draw(scores), []) for _ in range(4)))


def minimax(nodes, depth, at_horizon=0):
    """Of every node. Deeper than the graph is large, play that goes on is play that never ends."""
    values = [at_horizon if edges else score for _, score, edges in nodes]
    for _ in range(depth):
        values = [
            (max if maximizing else min)((values[to] for to in edges), default=score)
            for maximizing, score, edges in nodes
        ]
    return values


def test_tic_tac_toe_is_a_draw_and_a_corner_must_be_met_in_the_centre():
    empty = InARow(3, False, "." * 9)
    solution = regicide.solve(empty)
    assert (solution.value, solution.optimal, len(solution.line)) == (0, True, 9)
    hint = regicide.hint(empty.apply(0))
    assert {rated.move: rated.value for rated in hint.moves} == {
        at: int(at != 4) for at in range(1, 9)
    }
    assert (hint.move, hint.why) == (
        4,
        "This move holds the first side to 0, and every other move is worse.",
    )


def test_connect_four_on_four_by_four_is_a_draw():
    assert regicide.solve(InARow(4, True, "." * 16)).value == 0


def test_nim_follows_the_xor_rule():
    for heaps in product(range(4), range(5), range(6)):
        assert regicide.solve(Nim(heaps)).value == (1 if reduce(xor, heaps) else -1), heaps


@settings(max_examples=400)
@given(graphs(), st.sampled_from([0, 2, 5, 10**6]))
def test_a_plain_minimax_agrees_with_any_size_of_table(nodes, entries):
    values, start = minimax(nodes, len(nodes) + 1), Walk(0, nodes)
    room = SimpleNamespace(states=entries, note=lambda parent, child: None)
    solution = solve_value(Minimax(start, Budget(Limit(nodes=10**7)), room), start)
    assert solution.value == values[0]
    assert {values[at] for at in solution.line} <= {values[0]}
    *before, end = 0, *solution.line
    assert not nodes[end][2] or (values[0] == 0 and end in before)


@settings(max_examples=200)
@given(graphs(), st.integers(0, 6), st.integers(1, 60))
def test_bounds_are_true_under_any_limit_and_see_as_far_as_the_horizon(nodes, turns, most):
    value, start = minimax(nodes, len(nodes) + 1)[0], Walk(0, nodes)
    near = regicide.solve(start, turns=turns)
    hint = regicide.hint(start, Limit(nodes=most))
    for found in near, regicide.solve(start, limit=Limit(nodes=most)), hint:
        assert found.at_least is None or found.at_least <= value
        assert found.at_most is None or found.at_most >= value
    sure = minimax(nodes, turns, float("-inf"))[0]
    assert sure == float("-inf") or near.at_least >= sure


@settings(max_examples=150)
@given(graphs(), st.data())
def test_hint_and_review_give_the_value_of_each_move(nodes, data):
    values, path = minimax(nodes, len(nodes) + 1), [0]
    hint = regicide.hint(Walk(0, nodes))
    assert {rated.move: rated.value for rated in hint.moves} == {
        to: values[to] for to in nodes[0][2]
    }
    assert values[hint.move] == hint.value == values[0]
    while nodes[path[-1]][2] and len(path) < 6:
        path.append(data.draw(st.sampled_from(nodes[path[-1]][2])))
    review = regicide.review(Walk(0, nodes), moves=path[1:])
    for at, step in zip(path, review.moves, strict=False):
        assert (step.value, step.gave_away) == (
            values[step.move],
            abs(values[step.move] - values[at]),
        )
        assert step.better is None if not step.gave_away else values[step.better] == values[at]


@settings(max_examples=150)
@given(graphs())
def test_following_hints_ends_a_game_that_is_won(nodes):
    values, state = minimax(nodes, len(nodes) + 1), Walk(0, nodes)
    for _ in nodes:
        if values[0] and state.legal_moves():
            state = state.apply(regicide.hint(state).move)
    assert not values[0] or (not state.legal_moves() and state.score == values[0])


@dataclass(frozen=True)
class Counter:
    """It has no end unless the first side stops it, which it may do at `goal`."""

    goal: int
    count: int = 0
    score: int = 0
    maximizing = True

    def legal_moves(self):
        return [] if self.score else ["count", "stop"][: 1 + (self.count == self.goal)]

    def apply(self, move):
        return replace(self, count=self.count + 1, score=int(move == "stop"))


def test_a_game_with_no_end_gets_bounds_and_a_deep_one_needs_no_recursion():
    near = regicide.solve(Counter(3), turns=10)
    assert (near.value, near.at_least, near.at_most, near.line) == (None, 1, None, ("count",))
    assert regicide.solve(Counter(3), turns=3).at_least is None

    class Bounded(Counter):
        def value_bounds(self):
            return -float("inf"), 1

    assert regicide.solve(Bounded(3_000)).line == ("count",) * 3_000 + ("stop",)


def test_moves_that_are_alike_are_searched_once():
    class Sorted(Nim):
        def apply(self, move):
            return Sorted(*vars(super().apply(move)).values())

        def move_class(self, move):
            return self.heaps[move[0]], move[1]

    plain, alike = (regicide.hint(game((3, 3, 3, 3))) for game in (Nim, Sorted))
    assert {(m.move, m.value) for m in plain.moves} == {(m.move, m.value) for m in alike.moves}
    plain, alike = (regicide.solve(game((3, 3, 3, 3))) for game in (Nim, Sorted))
    assert alike.stats.nodes < plain.stats.nodes


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"score": 0.5}, "score is 0.5, not a whole number"),
        ({"score": None}, "score is None"),
        ({"score": lambda self: 1}, "score is a method"),
        ({"maximizing": 2}, "maximizing is 2, not True or False"),
        ({"maximizing": lambda self: True}, "maximizing is a method"),
        ({"apply": lambda self, move: None}, "must return the next state"),
        ({"legal_moves": lambda self: 1 / 0}, "legal_moves.. raised ZeroDivisionError at .*line"),
        ({"move_class": lambda self, move: []}, "move_class.move. raised TypeError"),
        ({"position_key": lambda self: []}, "unhashable list"),
        ({"value_bounds": lambda self: (1, 0)}, "not the least and the most"),
        ({"value_bounds": lambda self: (2, 5)}, "value_bounds.*is wrong"),
    ],
)
def test_a_fault_in_the_game_is_named(members, message):
    usual = {
        "maximizing": True,
        "score": 1,
        "over": False,
        "legal_moves": lambda self: [] if self.over else ["a", "b"],
        "apply": lambda self, move: type("End", (type(self),), {"over": True})(),
    }
    with pytest.raises(regicide.GameProtocolError, match=message):
        regicide.hint(type("Faulty", (), usual | members)())


def test_what_needs_a_win_refuses_a_game_with_an_opponent():
    with pytest.raises(regicide.OptionError, match="game with an opponent"):
        regicide.win_graph(Nim((1, 2)))
    with pytest.raises(regicide.OptionError, match="game with an opponent"):
        regicide.solve(Nim((1, 2)), count=2)


@dataclass(frozen=True)
class Endless:
    """Resign, or count on for ever."""

    count: int = 0
    maximizing = True
    score = -1

    def legal_moves(self):
        return [] if self.count < 0 else ["resign", "count"]

    def apply(self, move):
        return Endless(-1 if move == "resign" else self.count + 1)


def test_a_proved_loss_ranks_below_a_move_that_is_undecided():
    found = regicide.hint(Endless(), Limit(nodes=500))
    assert [rated.move for rated in found.moves] == ["count", "resign"]
