"""The `Solver` of the pool rules: the fewest turns, or else the most royals defeated."""

from collections.abc import Hashable, Iterator
from functools import reduce

from ...engine.pool.moves import PoolMove
from ...engine.pool.state import PoolState, kind_of
from ...engine.pool.variant import POOL
from ..budget import Budget
from ..interface import Solver
from ..solution import Bounds, Goal, Solution, Verdict
from .dfs import Tables, fewest_turns, find_line

_MOST_VERDICTS = 20_000


class PoolSolver(Solver):
    rules = POOL
    nodes_a_move = 50

    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self._tables = Tables(budget.memory)
        self._verdicts: dict[Hashable, bool] = {}

    def find(
        self, state: PoolState, flips: int | None = None, turns: int | None = None
    ) -> tuple[PoolMove, ...] | None:
        key = kind_of(state), turns
        if self._verdicts.get(key) is False:
            return None
        line = self._defeat(state, state.enemies, turns)
        if len(self._verdicts) >= _MOST_VERDICTS:
            self._verdicts.clear()
        self._verdicts[key] = line is not None
        return line

    def can_win(self, state: PoolState, flips: int | None = None, turns: int | None = None) -> bool:
        return self._verdicts.get((kind_of(state), turns)) or super().can_win(state, flips, turns)

    def improve(
        self, state: PoolState, goal: Goal, turns: int | None
    ) -> Iterator[Solution[PoolMove]]:
        line = self.find(state, turns=turns)
        if line is None:
            yield from self._most_defeated(state, turns)
            return
        at_least = fewest_turns(state, self._tables)
        while True:
            yield self.solution(state, Verdict.WINNABLE, line, Bounds(0, at_least))
            if goal is not Goal.SHORTEST or len(line) == at_least:
                return
            shorter = self.find(state, turns=len(line) - 1)
            line, at_least = (shorter, at_least) if shorter else (line, len(line))

    def _most_defeated(self, state: PoolState, turns: int | None) -> Iterator[Solution[PoolMove]]:
        best: tuple[PoolMove, ...] = ()
        while (left := reduce(PoolState.apply, best, state).enemies) > 1:
            yield self.solution(state, Verdict.UNWINNABLE, best)
            if not (better := self._defeat(state, state.enemies - left + 1, turns)):
                break
            best = better
        yield self.solution(state, Verdict.UNWINNABLE, best, most_defeated=True)

    def _defeat(
        self, state: PoolState, kills: int, turns: int | None
    ) -> tuple[PoolMove, ...] | None:
        return find_line(state, kills, turns, self._tables, self.budget)
