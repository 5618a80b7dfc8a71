"""How much of the fewest turns is proved, and how fast, mostly in processor time.

    python -m benchmarks.proofs PART... [--every N] [--baseline PYTHON]

PYTHON is an interpreter that has an earlier release, which for `bounds` must be 38ee3b4. It then
runs the same part, for comparison.
"""

import argparse
import subprocess
import threading
import time
from statistics import mean, median

from benchmarks.search import endings, timed
from regicide import Game, Limit, solve
from tests.reference import reference

OLD_SEARCH_ALONE = """
import sys, time, regicide
from regicide.engine._state import board_of
from regicide.solver._budget import Budget
from regicide.solver.official._question import Question
from regicide.solver.official._search import Search
from regicide.solver.official._workshop import Workshop
board = board_of(regicide.Game.from_seed(sys.argv[1], jesters=0).state)
shared, budget, started = Workshop(1, 200), Budget(regicide.Limit()), time.process_time()
assert Search(Question(board, 0), shared.table, shared.haste, budget).run(int(sys.argv[2])) is False
print(time.process_time() - started)
"""


def gold(seed):
    return Game.from_seed(seed, jesters=0).state


def reach(case, threads=1):
    """`solve`, until it has the bound of a case."""
    stop = threading.Event()

    def watch(best):
        if best.at_least and best.at_least.turns >= case["at_least"]:
            stop.set()

    found = solve(gold(case["seed"]), prove=True, threads=threads, progress=watch, stop=stop)
    assert case["at_least"] <= found.at_least.turns <= case["turns"]


def bounds(given):
    """The time to each bound of tests/data/proofs.json, against the old depth-first search."""
    ours, theirs = [], []
    for case in reference("proofs")[:: given.every]:
        ours.append(timed(reach, case)[1])
        if given.baseline:
            asked = [str(case["seed"]), str(case["at_least"] - 1)]
            line = [given.baseline, "-E", "-c", OLD_SEARCH_ALONE, *asked]
            theirs.append(float(subprocess.check_output(line)))
        print(case["seed"], *(f"{times[-1]:.3f}" for times in (ours, theirs) if times), flush=True)
    print(f"{len(ours)} bounds in {sum(ours):.1f} s")
    if theirs:
        ratio = median(old / new for old, new in zip(theirs, ours, strict=True))
        print(f"38ee3b4: {sum(theirs):.1f} s; {sum(theirs) / sum(ours):.1f}x, median {ratio:.0f}x")


def report(name, runs):
    runs = [run for run in runs if run[0].at_least]
    turns, least = mean(s.turns for s, _ in runs), mean(s.at_least.turns for s, _ in runs)
    proved, seconds = sum(s.optimal for s, _ in runs), mean(seconds for _, seconds in runs)
    print(
        f"{name}: {len(runs)} won, {turns:.2f} turns, at least {least:.2f}, "
        f"gap {turns - least:.2f}, {proved} proved, {seconds:.2f} s each",
        flush=True,
    )


def gold_deals(given, **asked):
    seeds = [s for s in range(100) if solve(gold(s), "win").at_least][:: given.every]
    return [timed(solve, gold(seed), **asked) for seed in seeds]


def default(given):
    report("gold, default limits", gold_deals(given))


def long(given):
    report("gold, 30 s on two threads", gold_deals(given, limit=Limit(None, 30, 2000), threads=2))


def teams(given):
    for players in (2, 3, 4):
        deals = (Game.from_seed(seed, players).state for seed in range(0, 20, given.every))
        report(f"{players} players", [timed(solve, state) for state in deals])


def pairs(given):
    deals = (Game.from_seed(seed, 2).state for seed in range(0, 20, given.every))
    report("2 players, 30 s", [timed(solve, state, limit=Limit(time=30)) for state in deals])


class ProcessorTime:
    """A stop event that other work on the machine does not bring forward."""

    def __init__(self, seconds):
        self.end = time.process_time() + seconds

    def is_set(self):
        return time.process_time() > self.end


def endgames(given):
    for enemies in (4, 6, 8):
        states = list(endings(enemies))[:: given.every]
        runs = [timed(solve, s, limit=Limit(10**12), stop=ProcessorTime(10)) for s in states]
        report(f"{enemies} enemies", runs)


def threads(given):
    """On the clock, so both cores must be idle. These are the cases that take longest."""
    cases = [case for case in reference("proofs") if case["seed"] in (190, 475, 558, 570, 921)]
    seconds = []
    for count in (1, 2):
        started = time.perf_counter()
        for case in cases[:: given.every]:
            reach(case, count)
        seconds.append(time.perf_counter() - started)
    print("one thread {:.1f} s, two {:.1f} s:".format(*seconds), f"{seconds[0] / seconds[1]:.2f}x")


def hardest(_):
    for seed in (8841, 67638):
        found, seconds = timed(solve, Game.from_seed(seed, 4).state, "win")
        print(seed, found.verdict, found.optimal, f"{found.stats.nodes:,} nodes, {seconds:.0f} s")


def plans(given):
    """CP-SAT chooses the payments again, for lines that the prover finds and a beam misses."""
    from regicide.engine.official.moves import is_turn
    from regicide.engine.official.state import board_of
    from regicide.solver.budget import Budget, OutOfBudget
    from regicide.solver.cpsat.search_hook import CpSatPayments
    from regicide.solver.official.beam import BeamSearch
    from regicide.solver.official.worker import Shared, Worker
    from regicide.solver.prover.problem import Problem

    for seed in range(0, 100, given.every):
        problem = Problem(board_of(gold(seed)), 0)
        worker = Worker(Shared(1, 200), Budget(Limit(10_000_000)))
        beam = BeamSearch(problem, worker.length_picker, worker.budget, 1_000)
        turns = sum(map(is_turn, beam.line)) - 1 if beam.run() else 0
        search = worker.new_search(problem, turns)
        found, searching = timed(search.run, turns)
        if found:
            try:
                model = CpSatPayments(gold(seed), Budget(Limit(), ProcessorTime(10)))
                line, seconds = timed(model.complete, search.line)
                assert line
                answer = f"pays for its plays in {seconds:.2f} s"
            except OutOfBudget:
                answer = "has no answer in 10 s"
            print(f"{seed}: the search finds a line in {searching:.2f} s; CP-SAT {answer}")


def main():
    public = (default, long, teams, pairs, endgames, hardest)  # What the baseline can run too.
    parts = {part.__name__: part for part in (*public, bounds, threads, plans)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--every", type=int, default=1, help="take one case in so many")
    parser.add_argument("--baseline", metavar="PYTHON")
    given = parser.parse_args()
    for name in given.parts:
        parts[name](given)
        if given.baseline and parts[name] in public:
            print("The baseline:", flush=True)
            line = [given.baseline, "-E", "-m", "benchmarks.proofs", name, f"--every={given.every}"]
            subprocess.run(line, check=True)


if __name__ == "__main__":
    main()
