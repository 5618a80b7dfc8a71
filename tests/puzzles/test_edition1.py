"""Edition 1 is frozen. If a pinned puzzle changes, undo the change: never rewrite the pins."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

import regicide.puzzles.edition1
from regicide import Game, daily
from regicide.engine.official.moves import decode
from regicide.engine.official.state import board_of, replaced
from regicide.puzzles.daily import frozen_puzzle
from regicide.puzzles.edition1._prover import Prover
from regicide.puzzles.edition1.endgames import odds
from regicide.puzzles.series import day_of, series_of
from tests import model
from tests.puzzles.frozen import RULES, imported_by
from tests.strategies import random_endgame

PINS = Path(__file__).with_name("edition1.jsonl").read_text(encoding="utf-8").splitlines()


def plays_of(line):
    return tuple(move for move in line if model.is_turn(move))


@pytest.mark.parametrize("pin", list(map(json.loads, PINS)), ids=lambda pin: str(pin["settings"]))
def test_pinned_puzzles(pin):
    options = dict(pin["settings"])
    day, kind = day_of(options.pop("date")), options.pop("kind")
    difficulty, salt = options.pop("difficulty", None), options.pop("salt", "")
    series = series_of(kind, difficulty, salt, 1, options.pop("rules", "official"), options)
    puzzle = frozen_puzzle(series, day)
    assert puzzle.game == Game.from_dict(pin["game"])
    assert (puzzle.difficulty, puzzle.series) == (pin["difficulty"], pin["series"])
    assert list(puzzle.line) == pin.get("line", list(puzzle.line))


def test_it_uses_nothing_that_may_change():
    assert set() < imported_by(regicide.puzzles.edition1) <= RULES


def test_the_prover_agrees_with_the_plain_model():
    chance, counts = random.Random(1), [0, 0, 0]
    for _ in range(500):
        state = random_endgame(chance)
        state = replaced(state, flips=state.options.flips)
        start = model.from_dict(state.to_dict())
        with suppress(model.TooLargeError):
            for turns in range(1, 6):
                wins = model.winning_plays(start, turns, 300)
                lines = Prover(10**7, 10**6).wins(board_of(state), turns)
                found = None if lines is None else {plays_of(map(decode, line)) for line in lines}
                assert found == (wins if len(wins) < 2 else None), state.to_dict()
                counts[min(2, len(wins))] += 1
                if wins:
                    break
    assert min(counts) > 30


def test_the_prover_proves_nothing_when_its_nodes_run_out(endgame):
    board = board_of(endgame.game.state)
    assert Prover(10**6, 100).wins(board, endgame.turns - 1) == []
    assert Prover(2, 100).wins(board, endgame.turns - 1) is None


@pytest.mark.parametrize(
    ("players", "day"), [(1, 2), (1, 3), (2, 1), (3, 2), (3, 3), (4, 3), (4, 5)]
)
def test_the_plain_model_confirms_small_daily_endgames(players, day):
    puzzle = daily(f"2027-03-0{day}", "endgame", players=players, difficulty=2)
    start = model.from_dict(puzzle.game.state.to_dict())
    assert model.winning_plays(start, puzzle.turns) == {plays_of(puzzle.line)}
    assert not greedy_can_win(start, puzzle.turns)


def greedy_can_win(position, turns):
    """By playing the hardest hit or a kill, with the best of luck in ties and payments."""
    if not position.castle or not turns:
        return not position.castle
    children = [model.apply(position, move) for move in model.legal_moves(position)]
    if position.step == "pay":
        return any(greedy_can_win(child, turns) for child in children)
    gains = [(-len(child.castle), child.damage) for child in children]
    best = (child for child, gain in zip(children, gains, strict=True) if gain == max(gains))
    return any(greedy_can_win(child, turns - 1) for child in best)


def test_odds():
    # The three plays have weights 1, 1/2 and 1/3, so the last has 2 chances in 11.
    board = board_of(
        Game.parse(
            "jesters: 0\nhand: 2S 3S 4S\ntavern:\ncastle: JH\ndamage: 18\ndiscard: rest"
        ).state
    )
    assert [odds(board, [[move]]) for move in sorted(board.moves())] == [1, 3, 5]
