"""How long hints take over positions from whole games, and how many verdicts they decide.

    python -m benchmarks.hints [--games 5] [--slips 0.1]

Each game follows its hints, but for a share of random moves, so that some games go wrong.
"""

import argparse
from random import Random
from statistics import median, quantiles
from time import process_time

from regicide import Game, Status, Verdict, hint

TABLES = [{"players": 1}, {"players": 1, "jesters": 0}, *({"players": n} for n in (2, 3, 4))]


def timed(state, **options):
    started = process_time()
    found = hint(state, **options)
    return found, 1000 * (process_time() - started)


def measure(table, seeds, slips, every):
    best_times, all_times, verdicts, settled = [], [], [], 0
    for seed in seeds:
        state, random = Game.from_seed(seed, **table).state, Random(seed)
        while state.status is Status.PLAYING:
            found, milliseconds = timed(state)
            best_times.append(milliseconds)
            settled += "limits" not in found.why
            if len(best_times) % every == 0:
                rated, milliseconds = timed(state, all_moves=True)
                all_times.append(milliseconds)
                verdicts += [move.verdict for move in rated.moves]
            slip = random.random() < slips
            state = state.apply(random.choice(state.legal_moves()) if slip else found.move)
    decided = 1 - verdicts.count(Verdict.UNKNOWN) / len(verdicts)
    name = ", ".join(f"{key} {value}" for key, value in table.items())
    print(
        f"{name:<22}{len(best_times):>9}{spread(best_times)}{settled / len(best_times):>9.1%}"
        f"{spread(all_times)}{decided:>9.1%}",
        flush=True,
    )


def spread(times):
    return f"{median(times):>9.1f}{quantiles(times, n=20)[-1]:>7.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=5, help="for each table")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--slips", type=float, default=0.1, help="the share of random moves")
    parser.add_argument("--every", type=int, default=3, help="rate all moves this often")
    given = parser.parse_args()
    print(f"{'CPU milliseconds':<22}positions   median    95%  settled    --all    95%  decided")
    for table in TABLES:
        measure(table, range(given.first, given.first + given.games), given.slips, given.every)


if __name__ == "__main__":
    main()
