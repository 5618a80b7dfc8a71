"""`solve` for a game that shuffles each heal anew: a verdict for every shuffle, or a share."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...engine.core.board import Generator
from ...engine.official.moves import Move
from ...engine.official.state import State, board_of, replaced
from ..budget import Budget
from ..fair.every_shuffle import EveryShuffle
from ..official.solver import OfficialSolver
from ..prover.problem import Problem
from ..solution import Bounds, Goal, Solution, Stats, Tally, Verdict
from .root_moves import flips_in

SAMPLES = 100
_FIRST_SAMPLES = 3  # One that can be won saves the attempt at a refutation.
_MOST_FOR_A_WIN = 200_000  # Nodes. A sure win is mostly found at once, or there is none.


class UnknownHeals:
    """One budget serves the whole answer. The key and any listed heal orders are never read."""

    def __init__(self, state: State, budget: Budget, defeat: int | None, turns: int | None) -> None:
        self._state = replaced(state, key=0, heals=0, heal_orders={})
        self._budget, self._defeat, self._turns = budget, defeat, turns
        self._target = 0 if defeat is None else state.enemies - defeat
        self._search = EveryShuffle(self._state, budget, self._target)
        self._keys = iter(Generator(0).next, None)
        self._verdicts: Counter[bool] = Counter()
        self._undecided: list[State] = []

    def solve(self, goal: Goal, samples: int | None) -> Solution[Move]:
        """Unless `samples` are asked for, none is needed once there is a verdict."""
        wanted, flips = SAMPLES if samples is None else samples, self._state.flips_left
        first = min(wanted, _FIRST_SAMPLES)
        with self._budget.share(0.2):
            self._sample(first)
        found = Solution[Move](Verdict.UNKNOWN, (), 0, 0, 0, None, False, False, Stats(0, 0))
        if not self._verdicts[False] and (won := self._best_sure_win(goal)):
            found = won
        elif not self._verdicts[True] and self._refutes(flips, self._turns, 0.5):
            found = replace(found, verdict=Verdict.UNWINNABLE)
        tally = None
        if found.verdict is Verdict.UNKNOWN or samples is not None:
            self._sample(wanted - first)
            wins, losses = self._verdicts[True], self._verdicts[False]
            tally = Tally(wins, losses, wanted - wins - losses)
        stats = Stats(self._budget.nodes, self._budget.seconds)
        return replace(found, reshuffles=tally, heals="unknown", stats=stats)

    def _sample(self, more: int) -> None:
        """In rounds of ever more nodes, so that a hard shuffle does not starve the easy ones."""
        keys, nodes = islice(self._keys, more), 50_000
        waiting: Iterator[State] = (replaced(self._state, key=key) for key in keys)
        while not self._budget.exhausted:
            earlier, self._undecided = self._undecided, []
            for state in _until_exhausted(self._budget, iter(earlier), waiting):
                self._undecided.append(state)
                with self._budget.at_most(nodes):
                    solver = OfficialSolver(state, self._budget, defeat=self._defeat)
                    self._verdicts[self._can_win(solver, state)] += 1
                    self._undecided.pop()
            if not self._undecided:
                return
            nodes *= 8

    def _can_win(self, solver: OfficialSolver, state: State) -> bool:
        if not state.legal_count():
            return state.enemies <= self._target
        return solver.can_win(state, turns=self._turns)

    def _refutes(self, flips: int, turns: int | None, share: float) -> bool:
        with self._budget.share(share):
            return self._search.refutes(flips, turns)
        return False

    def _sure_win(self, flips: int, turns: int | None) -> tuple[Move, ...] | None:
        with self._budget.at_most(min(self._budget.nodes_left // 4, _MOST_FOR_A_WIN) + 1):
            return self._search.sure_win(flips, turns)
        return None

    def _best_sure_win(self, goal: Goal) -> Solution[Move] | None:
        """Its bounds hold for every shuffle too, so they come from refutations."""
        line = self._sure_win(self._state.flips_left, self._turns)
        if line is None:
            return None
        fewest_flips = 0
        while goal is not Goal.WIN and flips_in(line):
            if (fewer := self._sure_win(flips_in(line) - 1, self._turns)) is None:
                break
            line = fewer
        flips = flips_in(line)
        while goal is not Goal.WIN and fewest_flips < flips:
            if not self._refutes(fewest_flips, self._turns, 0.2):
                break
            fewest_flips += 1
        fewest_turns = Problem(board_of(self._state), flips, self._target).fewest_turns
        while goal is Goal.SHORTEST and _turns(line) > fewest_turns:
            if (quicker := self._sure_win(flips, _turns(line) - 1)) is None:
                break
            line = quicker
        while goal is Goal.SHORTEST and fewest_turns < _turns(line):
            if not self._refutes(flips, fewest_turns, 0.2):
                break
            fewest_turns += 1
        solver = OfficialSolver(self._state, self._budget)
        bounds = Bounds(fewest_flips, fewest_turns if line else 0)
        return replace(
            solver.solution(self._state, Verdict.WINNABLE, line, bounds), heal_proof=True
        )


def _until_exhausted(budget: Budget, *queues: Iterator[State]) -> Iterator[State]:
    for queue in queues:
        while not budget.exhausted and (state := next(queue, None)):
            yield state


def _turns(line: tuple[Move, ...]) -> int:
    return sum(move.is_turn for move in line)
