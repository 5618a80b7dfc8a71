"""`solve` on a user's own game, against a memoised recursion. Times are processor time.

    python -m benchmarks.solitaires [speed] [memory]

`memory` needs Linux.
"""

import sys
from multiprocessing import get_context
from statistics import median

from benchmarks.search import peak_megabytes, timed
from regicide import Limit, solve
from tests.solitaires import black_hole, golf, peg_board, recursion_wins

DEALS = {peg_board: 10, golf: 6, black_hole: 40}
MEGABYTES = 16


def by_recursion(state):
    """Its memory is freed before it returns, as that of `solve` is."""
    return recursion_wins(state, set())


def speed():
    print("game        deals  winnable  recursion s  solve s  ratio  median ratio  worst ratio")
    solve(golf(0, depth=1), "win")  # Imports the search.
    for deal, seeds in DEALS.items():
        plain, ours, wins = [], [], 0
        for state in map(deal, range(seeds)):
            is_won, seconds = timed(by_recursion, state)
            plain.append(seconds)
            found, seconds = timed(solve, state, "win")
            ours.append(seconds)
            assert found.verdict == ("winnable" if is_won else "unwinnable")
            wins += is_won
        ratios = [new / old for new, old in zip(ours, plain, strict=True) if old > 0.01]
        print(
            f"{deal.__name__:<11}{seeds:>6}{wins:>10}{sum(plain):>13.2f}{sum(ours):>9.2f}"
            f"{sum(ours) / sum(plain):>7.2f}{median(ratios):>14.2f}{max(ratios):>13.2f}"
        )


def growth(deal, megabytes):
    solve(deal(0), "win", Limit(nodes=100))
    before, seconds = peak_megabytes(), 0
    for seed in range(DEALS[deal]):
        found, taken = timed(solve, deal(seed), "win", Limit(memory=megabytes))
        assert found.verdict != "unknown"
        seconds += taken
    return f"with {megabytes} MB, it grew by {peak_megabytes() - before} MB, in {seconds:.1f} s"


def memory():
    """Each game gets a new process, since a peak never falls."""
    for deal in DEALS:
        with get_context("spawn").Pool(1) as process:
            print(f"{deal.__name__}: {process.apply(growth, [deal, MEGABYTES])}", flush=True)


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (speed, memory)}
    for chosen in sys.argv[1:] or PARTS:
        PARTS[chosen]()
