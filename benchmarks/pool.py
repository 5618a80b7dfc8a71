"""How fast deals of the pool rules are decided and solved, and how many can be won.

python -m benchmarks.pool [--deals 1000] [--census]
"""

import argparse
from collections import Counter
from time import process_time

from regicide import Game, Verdict, solve
from regicide.solver.shares import Share

TABLES = [
    {},
    {"health": 20},
    {"shuffled_court": True},
    {"health": 35, "shuffled_court": True},
    {"health": 20, "shuffled_court": True},
]


def solutions(table, deals, goal):
    """With the CPU seconds that they took, dealing included."""
    started = process_time()
    found = [
        solve(Game.from_seed(seed, rules="pool", **table).state, goal) for seed in range(deals)
    ]
    return found, process_time() - started


def speed(deals):
    print(f"{'':<34}win: seconds decided   shortest: seconds proved  mean turns  most nodes")
    for table in TABLES:
        decided, quick = solutions(table, deals, "win")
        best, slow = solutions(table, deals, "shortest")
        turns = [solution.turns for solution in best if solution.verdict is Verdict.WINNABLE]
        name = ", ".join(f"{key} {value}" for key, value in table.items()) or "standard"
        print(
            f"{name:<34}{quick:>12.1f}{sum(s.verdict != 'unknown' for s in decided):>8}"
            f"{slow:>20.1f}{sum(s.optimal for s in best):>7}{sum(turns) / len(turns):>12.2f}"
            f"{max(s.stats.nodes for s in best):>12,}",
            flush=True,
        )


def census(deals):
    print("health  court     winnable  95% interval     undecided")
    for shuffled in (False, True):
        for health in range(20, 71, 10):
            found, _ = solutions({"health": health, "shuffled_court": shuffled}, deals, "win")
            tally = Counter(solution.verdict for solution in found)
            share = Share(tally[Verdict.WINNABLE], tally[Verdict.UNKNOWN], deals)
            low, high = share.interval
            court = "shuffled" if shuffled else "in order"
            print(
                f"{health:>6}  {court:<8}{share.sure / deals:>10.2%}"
                f"  {low:.2%} to {high:.2%}{share.unsure:>6}",
                flush=True,
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=1000, help="seeds from 0, for each table")
    parser.add_argument("--census", action="store_true", help="the winnable share by health")
    given = parser.parse_args()
    (census if given.census else speed)(given.deals)


if __name__ == "__main__":
    main()
