"""The speed and reach of the official solver, on one core. Times are processor time.

python -m benchmarks.search [perft] [payments] [memory]
"""

import sys
from multiprocessing import get_context
from pathlib import Path
from statistics import mean
from time import process_time

from regicide import Game, Limit, solve
from tests.reference import reference


def timed(function, *arguments, **keywords):
    started = process_time()
    return function(*arguments, **keywords), process_time() - started


def perft():
    leaves, seconds = timed(Game.from_seed(42).state.perft, 8)
    print(f"perft 8 of seed 42: {leaves:,} in {seconds:.2f} s")


def endings(enemies):
    """Where each reference line first has so many enemies left."""
    for case in reference("shortest"):
        states = Game.from_seed(case["seed"], jesters=0).play(*case["line"]).states
        yield next(state for state in states if state.enemies == enemies)


def payments():
    solve(next(endings(1)), payments="cp-sat")  # Imports OR-Tools.
    deals = [Game.from_seed(seed).state for seed in range(5)]
    for name, states, goal in [
        ("a win of a whole deal", deals, "win"),
        ("the optimum with 3 enemies", list(endings(3))[:5], "shortest"),
    ]:
        native, model = (
            mean(timed(solve, state, goal, payments=method)[1] for state in states)
            for method in ("native", "cp-sat")
        )
        print(f"{name}: native {native:.4f} s, cp-sat {model:.2f} s, {model / native:.0f}x")


def peak_megabytes():
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def growth(megabytes):
    """Over the widest beams, then the hardest refutation of the census."""
    asked = [(Game.from_seed(42), "shortest"), (Game.from_seed(82463, players=3), "win")]
    for game, goal in asked:
        solve(game, goal, Limit(nodes=20_000))  # Loads the nets.
    before = peak_megabytes()
    for game, goal in asked:
        solve(game, goal, Limit(nodes=150_000_000, memory=megabytes))
    return f"the search grew by {peak_megabytes() - before} MB, to {peak_megabytes()} MB in all"


def memory():
    """It needs Linux. Each limit gets a new process, since a peak never falls."""
    for megabytes in (64, None):
        with get_context("spawn").Pool(1) as process:
            print(f"memory {megabytes or 'default'}: {process.apply(growth, [megabytes])}")


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (perft, payments, memory)}
    for chosen in sys.argv[1:] or PARTS:
        PARTS[chosen]()
