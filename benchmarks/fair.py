"""The fair player: how often it wins, how well it knows its chances, and how long it takes.

python -m benchmarks.fair [--games 1000] [--first 0] [--nodes N] [TABLE ...]

A TABLE is like `players=2,hand_size=6`. By default: 1 to 4 players, and solo with no flips.
"""

import argparse
import json
import statistics
import time

import regicide
from regicide.solver.survey.score import Score
from regicide.solver.survey.selfplay import fair_moves

TABLES = ["players=1", "jesters=0", "players=2", "players=3", "players=4"]
TIMED_GAMES = 10

Forecast = tuple[float, bool]


def measure(table: str, seeds: range, limit: regicide.Limit) -> list[Forecast]:
    pairs = (pair.split("=") for pair in table.split(","))
    options = {key: value if key == "yielding" else json.loads(value) for key, value in pairs}
    score = Score(solo=options.get("players", 1) == 1)
    forecasts: list[Forecast] = []
    seconds, games = [], []
    for seed in seeds:
        began = time.process_time()
        game = regicide.Game.from_seed(seed, **options)
        _, moves, chances = zip(*fair_moves(game.state, limit), strict=True)
        games.append(game := game.play(*moves))
        seconds.append(time.process_time() - began)
        del games[TIMED_GAMES:]
        score.add(game.state)
        forecasts += [(chance, game.state.status == "won") for chance in chances]

    print(f"\n{table}: won {share(score, score.wins)}", end="")
    print(f", gold {share(score, score.medals['gold'])}" if score.solo else "")
    print(f"  a game: mean {statistics.mean(seconds):.2f} s, longest {max(seconds):.2f} s")
    hints = [hint_time(game.undo(n + 1), limit) for game in games for n in range(len(game.moves))]
    print(f"  a hint: median {statistics.median(hints):.1f} ms, longest {max(hints):.1f} ms")
    print_calibration(forecasts)
    return forecasts


def share(score: Score, count: int) -> str:
    low, high = score.interval(count)
    return f"{count / score.games:.1%} ({low:.1%} to {high:.1%})"


def hint_time(game: regicide.Game, limit: regicide.Limit) -> float:
    began = time.process_time()
    regicide.hint(game.view(), limit)
    return 1000 * (time.process_time() - began)


def print_calibration(forecasts: list[Forecast]) -> None:
    base = statistics.fmean(won for _, won in forecasts)
    brier = statistics.fmean((chance - won) ** 2 for chance, won in forecasts)
    if plain := base * (1 - base):
        print(f"  Brier score {brier:.4f}, {1 - brier / plain:.0%} below the base rate's")
    for fifth in range(5):
        if found := [pair for pair in forecasts if min(int(5 * pair[0]), 4) == fifth]:
            said, won = map(statistics.fmean, zip(*found, strict=True))
            print(f"  fifth {fifth + 1}: {len(found):>7,} moves, said {said:5.1%}, won {won:5.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--nodes", type=int)
    given = parser.parse_args()
    seeds, limit = range(given.first, given.first + given.games), regicide.Limit(given.nodes)
    forecasts = [pair for table in given.tables for pair in measure(table, seeds, limit)]
    print("\nAll tables:")
    print_calibration(forecasts)


if __name__ == "__main__":
    main()
