"""The speed of `--goal win`, on seeds from 0 up.

    python -m benchmarks.verdicts PART... [--baseline PYTHON] [--seeds N]

PYTHON is an interpreter that has an earlier release. It then does the same work, in turns with this
one, so that both meet the same load. `survey` means something only when two cores are idle.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from statistics import median

TABLES = {
    "solo": {},
    "gold": {"jesters": 0},
    "2 players": {"players": 2},
    "3 players": {"players": 3},
    "4 players": {"players": 4},
}
SEEDS_A_TURN = 100
MOST_SECONDS = 3  # For a deal. Only one of the hardest thousandth may need more.
SOLVING = f"""
import json, sys, time
from regicide import Game, Limit, solve
for table, seeds in map(json.loads, sys.stdin):
    found, limit = [], Limit(time={MOST_SECONDS})
    for seed in seeds:
        started = time.process_time()
        solution = solve(Game.from_seed(seed, **table), "win", limit)
        found.append((time.process_time() - started, solution.verdict, solution.defeated))
    print(json.dumps(found), flush=True)
"""


def ask(process, table, seeds):
    print(json.dumps([table, list(seeds)]), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def figures(runs):
    """The median in milliseconds, and the seconds of all but the hardest thousandth."""
    times = sorted(seconds for seconds, *_ in runs)[: len(runs) - len(runs) // 1000]
    assert times[-1] < MOST_SECONDS
    return 1000 * median(seconds for seconds, *_ in runs), sum(times)


def deals(pythons, seeds):
    """Each is dealt and solved. The times are processor time."""
    print("table      median ms  99.9% s  unwinnable  | baseline ms        s  | times as fast")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        solvers = [
            stack.enter_context(subprocess.Popen([*p, "-c", SOLVING], **pipes)) for p in pythons
        ]
        for name, table in TABLES.items():
            runs = [[] for _ in solvers]
            for start in range(0, seeds, SEEDS_A_TURN):
                for solver, found in zip(solvers, runs, strict=True):
                    found += ask(solver, table, range(start, min(start + SEEDS_A_TURN, seeds)))
            ours, lost = figures(runs[0]), sum(run[1] == "unwinnable" for run in runs[0])
            print(f"{name:<10}{ours[0]:>10.3f}{ours[1]:>9.2f}{lost:>12}", end="")
            for earlier in runs[1:]:
                decided = (
                    it for it in zip(runs[0], earlier, strict=True) if max(it)[0] < MOST_SECONDS / 2
                )
                assert all(new[1:] == old[1:] for new, old in decided)
                theirs = figures(earlier)
                print(f"  |{theirs[0]:>12.3f}{theirs[1]:>9.2f}  |", end="")
                print(f"{theirs[0] / ours[0]:>6.1f}{theirs[1] / ours[1]:>6.1f}", end="")
            print(flush=True)


def survey(pythons, seeds):
    """The whole command, on the clock, with two workers and a file that has the lines."""
    for name, table in TABLES.items():
        flags = [f"--{key}={value}" for key, value in table.items()]
        flags += [f"--seeds=0..{seeds - 1}", "--workers=2", f"--time={MOST_SECONDS}"]
        rates = []
        for python in pythons:
            with tempfile.TemporaryDirectory() as folder:
                line = [*python, "-m", "regicide", "survey", *flags, f"--out={folder}/out.jsonl"]
                started = time.perf_counter()
                subprocess.run(line, stdout=subprocess.DEVNULL, check=True)
                rates.append(f"{60 * seeds / (time.perf_counter() - started):,.0f}")
        print(f"{name}: deals a minute:", ", and the baseline ".join(rates), flush=True)


def main():
    parts = {part.__name__: part for part in (deals, survey)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--baseline", metavar="PYTHON")
    parser.add_argument("--seeds", type=int, default=10_000, help="how many")
    given = parser.parse_args()
    pythons = [[sys.executable], *([[given.baseline, "-E"]] if given.baseline else [])]
    for name in given.parts:
        parts[name](pythons, given.seeds)


if __name__ == "__main__":
    main()
