"""The judge of the official rules: the compiled search."""

from collections.abc import Iterator
from dataclasses import replace

from ...engine.official.moves import Move
from ...engine.official.state import State
from ..allowance import Allowance, Exhausted
from ..analysis.solve import MAX_TURNS, solve
from ..budget import Budget
from ..interface import Claim, Judge
from ..solution import Bounds, Goal, Verdict
from .analyst import Analyst

# Near the end a player can see when a hint dawdles, and a few nodes find the quick way.
_LAST_ENEMIES, _NODES_FOR_HASTE = 3, 30_000


class OfficialJudge(Judge):
    hint_goal = Goal.MEDAL

    def __init__(self, root: State, allowance: Allowance) -> None:
        super().__init__(allowance)
        self._analyst = Analyst(root, allowance.memory)

    def flips_left(self, state: State) -> int:
        return state.flips_left

    def find(
        self, state: State, flips: int | None = None, turns: int | None = None
    ) -> tuple[Move, ...] | None:
        budget = Budget(self.allowance.limit_left(), self.allowance.stop)
        verdict, line = self._analyst.find(state, budget, flips=flips, turns=_capped(turns))
        self.allowance.record(budget.nodes)
        if verdict is Verdict.UNKNOWN:
            raise Exhausted
        return line if verdict is Verdict.WINNABLE else None

    def claims(self, state: State, goal: Goal, turns: int | None = None) -> Iterator[Claim]:
        limit, stop = self.allowance.limit_left(), self.allowance.stop
        found = solve(state, goal, limit, turns=_capped(turns), stop=stop)
        self.allowance.record(found.stats.nodes)
        claim = Claim(found.verdict, found.line, found.at_least, found.optimal)
        if goal is Goal.MEDAL and found.at_least and state.enemies <= _LAST_ENEMIES:
            claim = self._hastened(state, claim, found.flips, found.at_least)
        yield claim

    def _hastened(self, state: State, claim: Claim, flips: int, at_least: Bounds) -> Claim:
        line = claim.line
        with self.allowance.at_most(_NODES_FOR_HASTE):
            while _turns_of(line) > at_least.turns:
                if quicker := self.find(state, flips, _turns_of(line) - 1):
                    line = quicker
                else:
                    at_least = replace(at_least, turns=_turns_of(line))
        best = Bounds(sum(move.is_flip for move in line), _turns_of(line))
        return Claim(Verdict.WINNABLE, line, at_least, at_least == best)


def _turns_of(line: tuple[Move, ...]) -> int:
    return sum(move.is_turn for move in line)


def _capped(turns: int | None) -> int | None:
    """No game is as long as the cap."""
    return None if turns is None else min(turns, MAX_TURNS)
