"""The best line under the pool rules: the fewest turns, or else the most royals defeated."""

from collections.abc import Hashable, Iterator
from functools import reduce

from ...engine.pool.moves import PoolMove
from ...engine.pool.state import PoolState, kind_of
from ..allowance import Allowance
from ..interface import Claim, Judge
from ..solution import Bounds, Goal, Verdict
from .dfs import Tables, fewest_turns, find_line

_MOST_VERDICTS = 20_000


class PoolJudge(Judge):
    def __init__(self, allowance: Allowance) -> None:
        super().__init__(allowance)
        self._tables = Tables(allowance.memory)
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

    def claims(self, state: PoolState, goal: Goal, turns: int | None = None) -> Iterator[Claim]:
        line = self.find(state, turns=turns)
        if line is None:
            yield from self._most_defeated(state, turns)
            return
        at_least = fewest_turns(state, self._tables)
        while True:
            yield Claim(Verdict.WINNABLE, line, Bounds(0, at_least), len(line) == at_least)
            if goal is not Goal.SHORTEST or len(line) == at_least:
                return
            shorter = self.find(state, turns=len(line) - 1)
            line, at_least = (shorter, at_least) if shorter else (line, len(line))

    def _most_defeated(self, state: PoolState, turns: int | None) -> Iterator[Claim]:
        best: tuple[PoolMove, ...] = ()
        while (left := reduce(PoolState.apply, best, state).enemies) > 1:
            yield Claim(Verdict.UNWINNABLE, best)
            if not (better := self._defeat(state, state.enemies - left + 1, turns)):
                break
            best = better
        yield Claim(Verdict.UNWINNABLE, best, optimal=True)

    def _defeat(
        self, state: PoolState, kills: int, turns: int | None
    ) -> tuple[PoolMove, ...] | None:
        return find_line(state, kills, turns, self._tables, self.allowance.spend)
