"""Edition 2 is frozen. If a pinned puzzle changes, undo the change: never rewrite the pins."""

import datetime
import hashlib
import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import regicide
import regicide.puzzles.edition2
from regicide import Game, NoPuzzleError, OptionError, daily
from regicide.engine.official.moves import decode, encode
from regicide.engine.official.state import board_of, replaced
from regicide.puzzles.edition2 import endgames
from regicide.puzzles.edition2._prover import Prover
from regicide.puzzles.edition2.edition import brief_for
from regicide.puzzles.edition2.themes import points_of, themes_at
from regicide.puzzles.editions import frozen_puzzle
from regicide.puzzles.ideas import idea_of, tempting_move
from regicide.puzzles.series import day_of, series_of
from tests import model
from tests.puzzles.frozen import RULES, imported_by
from tests.strategies import random_endgame

FOLDER = Path(regicide.puzzles.edition2.__file__).parent
PINS = Path(__file__).with_name("edition2.jsonl").read_text(encoding="utf-8").splitlines()
each_pin = pytest.mark.parametrize("pin", PINS, ids=lambda pin: str(json.loads(pin)["settings"]))


@cache
def puzzle_for(pin):
    options = json.loads(pin)["settings"]
    day, kind = day_of(options.pop("date")), options.pop("kind")
    difficulty, theme = options.pop("difficulty", None), options.pop("theme", None)
    salt = options.pop("salt", "")
    return frozen_puzzle(series_of(kind, difficulty, salt, 2, "official", options, theme), day)


def plays_of(line):
    return tuple(filter(model.is_turn, line))


def greedy_wins(position, turns, spared):
    """By playing the hardest hit or a kill, with the best of luck in ties and payments."""
    if len(position.castle) == spared or not turns:
        return len(position.castle) == spared
    children = [model.apply(position, move) for move in model.legal_moves(position)]
    if position.step == "pay":
        return any(greedy_wins(child, turns, spared) for child in children)
    gains = [(-len(child.castle), child.damage) for child in children]
    best = (child for child, gain in zip(children, gains, strict=True) if gain == max(gains))
    return any(greedy_wins(child, turns - 1, spared) for child in best)


@each_pin
def test_a_pinned_puzzle_is_as_it_was_and_keeps_its_promises(pin):
    puzzle, pinned = puzzle_for(pin), json.loads(pin)
    found, state = puzzle.to_dict(), puzzle.game.state
    assert {key: found.get(key) for key in pinned["puzzle"]} == pinned["puzzle"]
    if puzzle.kind == "deal":
        assert (puzzle.game.play(*puzzle.line).state.status, puzzle.flips) == ("won", 0)
        spelt = Game.from_dict({**found["position"], "key": 0}).play(*puzzle.line)
        assert spelt.state.status == "won"
        return
    assert Game.from_dict(found["origin"]).state == state
    asked = {"turns": puzzle.turns, "defeat": puzzle.defeat}
    assert regicide.verify(puzzle.game, *puzzle.line, **asked).status == "won"
    solution = regicide.solve(state, count=2, **asked)
    assert (solution.complete, solution.turns, solution.heal_proof) == (True, puzzle.turns, True)
    assert list(map(plays_of, solution.lines)) == [plays_of(puzzle.line)]
    assert regicide.solve(puzzle.game.play(*puzzle.line), "win").verdict == "winnable"

    start, spared = model.from_dict(state.to_dict()), state.enemies - puzzle.defeat
    assert not greedy_wins(start, puzzle.turns, spared)
    if puzzle.turns == 3:
        assert model.winning_plays(start, 3, 10**5, spared) == {plays_of(puzzle.line)}
    astray = [*puzzle.tempting.after, puzzle.tempting.move]
    lost, left = puzzle.game.play(*astray).state, puzzle.turns - len(plays_of(astray))
    assert regicide.solve(lost, turns=left, defeat=lost.enemies - spared).verdict == "unwinnable"


def test_it_uses_nothing_that_may_change():
    others = imported_by(regicide.puzzles.edition2) - RULES
    assert {name.partition(".")[0] for name in others} == {"edition1"}
    weights = b"".join(path.read_bytes() for path in sorted(FOLDER.glob("weights/*")))
    assert hashlib.sha256(weights).hexdigest()[:16] == "29c3f25000ffdf14"


def least_health(position, turns, spared):
    """Of the last enemy to be defeated, at best; 0 if it falls, and 999 if it is never hurt."""
    if len(position.castle) == spared:
        return 0
    health = 999
    if len(position.castle) == spared + 1 and position.damage:
        rules, enemy = position.rules, position.castle[0]
        health = model.HEALTH[enemy[0]] + rules.health_bonus - position.damage
    moves = model.legal_moves(position) if turns else ()
    children = ((model.apply(position, move), model.is_turn(move)) for move in moves)
    return min([health, *(least_health(child, turns - n, spared) for child, n in children)])


@pytest.mark.filterwarnings("ignore::regicide.GameFileWarning")
def test_the_prover_agrees_with_the_plain_model_at_every_table():
    chance, counts, prover = random.Random(2), Counter(), Prover()
    for _ in range(700):
        state = random_endgame(chance)
        table = {
            "combo_limit": chance.choice([0, 6, 10, 20]),
            "companion_limit": chance.choice([0, 5, 20, 20]),
            "yielding": chance.choice(["standard", "never", "free", "consecutive"]),
        }
        with suppress(regicide.GameFileError):
            state = Game.from_dict({**state.to_dict(), **table}).state
        state = replaced(state, flips=state.options.flips)
        start, spared = model.from_dict(state.to_dict()), chance.randrange(state.enemies)
        prover.nodes = 10**8
        with suppress(model.TooLargeError):
            for turns in range(1, 6):
                wins = model.winning_plays(start, turns, 300, spared)
                lines = prover.wins(board_of(state), spared, turns, 10**6)
                found = None if lines is None else {plays_of(map(decode, line)) for line in lines}
                assert found == (wins if len(wins) < 2 else None), state.to_dict()
                counts[min(2, len(wins))] += 1
                if wins:
                    break
                # The exact shortfall is where a bound that is too strong by one would show.
                if turns < 4 and (health := least_health(start, turns, spared)) < 999:
                    near = [
                        prover.reaches(board_of(state), spared, n, turns)
                        for n in (health - 1, health)
                    ]
                    assert near == [False, True], state.to_dict()
    assert min(counts.values()) > 30


def test_the_prover_proves_nothing_when_its_nodes_run_out():
    board, prover = board_of(Game.from_seed(1, jesters=0).state), Prover()
    prover.nodes = 2
    assert prover.wins(board, 10, 4, 10**6) is None
    assert prover.reaches(board, 10, 0, 4) is None


def test_the_themes_and_the_words_of_a_line():
    game = Game.parse(
        "jesters: 0\nhand: 5D 6D 10D\ntavern: AC 7C 7S 3D 7H 4H 4C 2D 9C\n"
        "castle: JH JS\ndiscard: rest"
    )
    line = [encode(move) for move in game.play("6D; pay 3D 7H; 7C; AC 10D").moves]
    board = board_of(game.state)
    points = points_of(board, line, [line])
    assert sorted(points) == ["quiet draw", "saved card"]
    assert idea_of(board, line, "saved card", points["saved card"]) == (
        "Hold 10D back on turn 1: you need that for a later enemy, on turn 3."
    )
    assert tempting_move(board, line, 2, points["saved card"]).why == (
        "On turn 1, 'play 10D' hits hardest, but it uses up 10D too soon, and even the best use of "
        "the other 2 turns leaves JS with 2 health."
    )


def test_themes_and_ranks_rotate():
    themes, first = themes_at(regicide.Options(1)), datetime.date.fromordinal(740_040)
    days = [first + datetime.timedelta(n) for n in range(420)]
    briefs = [brief_for(b"series", day, 3, themes) for day in days]
    assert Counter(brief.themes[0] for brief in briefs) == dict.fromkeys(themes, 42)
    assert all(abs(count - 140) < 8 for count in Counter(b.rank for b in briefs).values())


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"theme": "jester"}, "'jester' is not a theme of this table, whose themes are ace pair, "),
        ({"theme": "combo", "combo_limit": 0}, "themes are ace pair, declined kill"),
        ({"theme": "sheild"}, "did you mean 'shield'"),
        ({"theme": "shield", "edition": 1}, "endgames of edition 2"),
        ({"theme": "shield", "kind": "deal"}, "endgames of edition 2"),
        ({"kind": "deal", "rules": "pool"}, "use edition 1"),
    ],
)
def test_what_cannot_be_made_gets_a_clear_error(asked, message):
    with pytest.raises(OptionError, match=message):
        daily("2027-01-04", **{"kind": "endgame", "edition": 2, **asked})


def test_a_theme_that_the_search_does_not_find_lists_those_that_it_did(monkeypatch):
    monkeypatch.setattr(endgames, "STAGE_NODES", 1_000_000)
    series = replace(series_of("endgame", 1, "", 2, "official", {}), theme="jester")
    with pytest.raises(NoPuzzleError, match=r"on the theme 'jester'.* it gave are .*quiet draw"):
        frozen_puzzle(series, day_of("2027-01-04"))
