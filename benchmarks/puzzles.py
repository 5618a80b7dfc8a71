"""Daily puzzles: how long a year takes, what the grades mean, and whether the solver agrees.

python -m benchmarks.puzzles year --kind endgame
python -m benchmarks.puzzles grades --kind deal
python -m benchmarks.puzzles confirm --players 2
"""

import argparse
import datetime
import json
import os
import random
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import mean, stdev

import regicide
from regicide.engine.core.board import Board
from regicide.engine.hidden.observer import Observer
from regicide.engine.official.moves import decode
from regicide.engine.official.state import board_of
from regicide.puzzles.daily import frozen_puzzle
from regicide.puzzles.day_folder import DayFolder, days_from
from regicide.puzzles.publishing import SinglePages
from regicide.puzzles.series import Series, series_of
from regicide.solver.fair.player import Decision

FIRST_DAY = datetime.date(2030, 1, 1)
ATTEMPTS = 10  # At each puzzle.
PLAYOUTS = 4  # Of the dabbler, after each legal move.
SLIPS = 0.2  # The share of moves on which the fair player takes its second choice.
SAMPLES = 8  # Moves that the sampler looks at.


def series_for(given: argparse.Namespace, grade: int | None = None) -> Series:
    return series_of(given.kind, grade, "", 1, given.rules, {"players": given.players})


def year(given: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        began, before = time.perf_counter(), sum(os.times()[:4])
        days = days_from(FIRST_DAY, given.days or 365)
        SinglePages(DayFolder(folder), series_for(given)).publish(days, workers=given.workers)
        wall, cpu = time.perf_counter() - began, sum(os.times()[:4]) - before
        puzzles = [json.loads(path.read_text()) for path in Path(folder).glob("*.json")]
        size = sum(path.stat().st_size for path in Path(folder).iterdir())
    games = [regicide.Game.from_dict(puzzle["game"]) for puzzle in puzzles]
    ends = (game.play(*puzzle["line"]).state for game, puzzle in zip(games, puzzles, strict=True))
    print(f"{len(puzzles)} puzzles in {wall:.0f} s ({cpu:.0f} s of CPU), {size / 1e6:.0f} MB")
    print(f"{len(set(games))} differ, and {sum(end.status == 'won' for end in ends)} lines win")
    for key in ("par", "flips", "optimal"):
        print(key, dict(sorted(Counter(puzzle[key] for puzzle in puzzles).items())))
    print(dict(Counter(theme for puzzle in puzzles for theme in puzzle.get("themes", ()))))


def grades(given: argparse.Namespace) -> None:
    print("| Grade | Success | 95% interval | CPU to pick one |\n|---|---|---|---|")
    for grade in range(1, 6):
        began = time.process_time()
        series = series_for(given, grade)
        puzzles = [frozen_puzzle(series, day) for day in days_from(FIRST_DAY, given.days or 100)]
        seconds = (time.process_time() - began) / len(puzzles)
        rates = list(map(success, puzzles))
        margin = 1.96 * stdev(rates) / len(rates) ** 0.5
        print(f"| {grade} | {mean(rates):.1%} | ±{margin:.1%} | {seconds:.2f} s |", flush=True)


def confirm(given: argparse.Namespace) -> None:
    """`solve --turns T --count 2`, and `--turns T-1`, at the default limits."""
    given.kind = "endgame"
    seconds, confirmed = [], 0
    for day in days_from(FIRST_DAY, given.days or 100):
        puzzle = frozen_puzzle(series_for(given), day)
        began = time.process_time()
        found = regicide.solve(puzzle.game.state, turns=puzzle.par, count=2)
        seconds.append(time.process_time() - began)
        faster = regicide.solve(puzzle.game.state, turns=puzzle.par - 1)
        if found.complete and len(found.lines or ()) == 1 and faster.verdict == "unwinnable":
            confirmed += 1
        else:
            print(f"not confirmed: {day}")
    print(f"{confirmed} of {len(seconds)} confirmed; the slowest took {max(seconds):.3f} s")


def success(puzzle: regicide.Puzzle) -> float:
    wins, chance = PLAYERS[puzzle.game.rules, puzzle.kind], random.Random(str(puzzle.date))
    return mean(wins(puzzle, chance) for _ in range(ATTEMPTS))


def dabbler_wins(state: regicide.State, turns: int, defeat: int, chance: random.Random) -> bool:
    """It tries a few random lines after each move, and follows the best so far."""
    board, left = board_of(state), state.enemies - defeat
    best: tuple[tuple[int, int], list[int]] = ((-99, 0), [])
    while board.enemies > left and turns and board.moves():
        for move in sorted(board.moves()):
            for _ in range(PLAYOUTS):
                tried = _random_line(board, move, turns, chance)
                best = max(best, tried, key=lambda entry: entry[0])
        move = best[1].pop(0)
        board, turns = board.after(move), turns - decode(move).is_turn
    return board.enemies <= left


def _random_line(
    board: Board, move: int, turns: int, chance: random.Random
) -> tuple[tuple[int, int], list[int]]:
    line = []
    while True:
        line.append(move)
        board, turns = board.after(move), turns - decode(move).is_turn
        if not turns or not (moves := board.moves()):
            return (-board.enemies, board.damage), line
        move = chance.choice(sorted(moves))


def fair_player_ends(state: regicide.State, chance: random.Random) -> regicide.State:
    """The net of the player that does not peek, now and then taking its second choice."""
    observers = [Observer(state, seat + 1) for seat in range(state.players)]
    while ranked := list(
        Decision(observers[state.seat - 1].view(), regicide.Limit(nodes=1)).ratings
    ):
        state = state.apply(ranked[len(ranked) > 1 and chance.random() < SLIPS])
        for observer in observers:
            observer.follow(state)
    return state


def sampler_wins(puzzle: regicide.Puzzle, chance: random.Random) -> bool:
    """Of a few random moves of the pool rules, it makes the one that leaves the best balance."""
    state = puzzle.game.state
    while moves := state.legal_moves():
        tried = map(state.apply, chance.choices(moves, k=SAMPLES))
        state = min(tried, key=lambda after: sum(after.court_health) - after.health)
    return not state.enemies


PLAYERS = {
    ("official", "endgame"): lambda puzzle, chance: dabbler_wins(
        puzzle.game.state, puzzle.par, puzzle.game.state.enemies, chance
    ),
    ("official", "deal"): lambda puzzle, chance: (
        not fair_player_ends(puzzle.game.state, chance).enemies
    ),
    ("pool", "deal"): sampler_wins,
}


def main() -> None:
    tasks = {task.__name__: task for task in (year, grades, confirm)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("task", choices=tasks)
    parser.add_argument("--kind", choices=("deal", "endgame"), default="deal")
    parser.add_argument("--rules", default="official")
    parser.add_argument("--players", type=int, default=1)
    parser.add_argument("--days", type=int, help="365 for a year, and otherwise 100")
    parser.add_argument("--workers", type=int, help="for a year; by default, every core")
    given = parser.parse_args()
    tasks[given.task](given)


if __name__ == "__main__":
    main()
