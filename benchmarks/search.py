"""The speed and reach of the official solver, on one core. Times are processor time.

python -m benchmarks.search [perft] [verdicts] [shortest] [endgames] [payments] [memory]
"""

import sys
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median
from time import process_time

from regicide import Game, Limit, solve
from tests.reference import reference


def timed(function, *arguments, **keywords):
    started = process_time()
    return function(*arguments, **keywords), process_time() - started


def perft():
    leaves, seconds = timed(Game.from_seed(42).state.perft, 8)
    print(f"perft 8 of seed 42: {leaves:,} in {seconds:.2f} s")


def verdicts():
    print("class    seconds  median ms  slowest ms  unwinnable  unknown")
    for name, known in reference("verdicts").items():
        table = {"players": known["players"], "jesters": known["jesters"]}
        runs = [timed(solve, Game.from_seed(seed, **table).state, "win") for seed in range(1000)]
        found, times = [run[0].verdict for run in runs], [run[1] for run in runs]
        print(
            f"{name:<8}{sum(times):>8.2f}{1000 * median(times):>11.2f}{1000 * max(times):>12.0f}"
            f"{found.count('unwinnable'):>12}{found.count('unknown'):>9}"
        )


def shortest():
    gold = [case["seed"] for case in reference("shortest")]
    print("table      deals  turns  at least  seconds")
    for name, table, seeds in [
        ("gold", {"jesters": 0}, gold),
        *((f"{players} players", {"players": players}, range(5)) for players in (2, 3, 4)),
    ]:
        runs = [timed(solve, Game.from_seed(seed, **table).state) for seed in seeds]
        print(
            f"{name:<10}{len(runs):>6}{mean(run[0].turns for run in runs):>7.2f}"
            f"{mean(run[0].at_least.turns for run in runs):>10.2f}"
            f"{mean(run[1] for run in runs):>9.2f}"
        )


def endings(enemies):
    """Where each reference line first has so many enemies left."""
    for case in reference("shortest"):
        states = Game.from_seed(case["seed"], jesters=0).play(*case["line"]).states
        yield next(state for state in states if state.enemies == enemies)


def endgames():
    print("enemies  positions  proved  median s  mean gap")
    for enemies in (2, 3, 4, 5, 6):
        runs = [timed(solve, state, limit=Limit(time=10)) for state in endings(enemies)]
        print(
            f"{enemies:>7}{len(runs):>11}{sum(run[0].optimal for run in runs):>8}"
            f"{median(run[1] for run in runs):>10.3f}"
            f"{mean(run[0].turns - run[0].at_least.turns for run in runs):>10.2f}",
            flush=True,
        )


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
    states = Game.from_seed(42).state, Game.from_seed(8841, players=4).state
    for state in states:
        solve(state, limit=Limit(nodes=20_000))  # Loads the nets.
    before = peak_megabytes()
    for state in states:
        solve(state, limit=Limit(nodes=150_000_000, memory=megabytes))
    return f"the search grew by {peak_megabytes() - before} MB, to {peak_megabytes()} MB in all"


def memory():
    """It needs Linux. Each limit gets a new process, since a peak never falls."""
    for megabytes in (64, None):
        with get_context("spawn").Pool(1) as process:
            print(f"memory {megabytes or 'default'}: {process.apply(growth, [megabytes])}")


if __name__ == "__main__":
    PARTS = {
        part.__name__: part for part in (perft, verdicts, shortest, endgames, payments, memory)
    }
    for chosen in sys.argv[1:] or PARTS:
        PARTS[chosen]()
