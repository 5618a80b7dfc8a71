"""Appraisal: a plan's value by trials of its own.

A race stops once it has a winner, and flatters that one. Appraisals all use the same deals, so a
plan gets the same value before and after a move that uncovers nothing.
"""

from collections.abc import Iterable, Sequence
from operator import sub
from typing import NamedTuple

from .racing import Plan, Rollouts, Value, scaled
from .rollout import SURE

_NODES_A_TRIAL = 300
_CLOSE_ENOUGH = SURE // 60  # A standard error.


class Trials(NamedTuple):
    brief: int
    full: int
    most: int
    """For a risky plan."""


class Appraiser:
    def __init__(self, rollouts: Rollouts, trials: Trials, nodes: int) -> None:
        """A low limit on `nodes` makes for fewer trials."""
        affordable = max(nodes // _NODES_A_TRIAL // 8 * 8, 8)
        self._rollouts, self._trials = rollouts, Trials(*(min(n, affordable) for n in trials))
        self.results: dict[Plan, list[Value]] = {}

    def value(self, plan: Plan) -> Value:
        if self.is_risky(plan) and len(self.results[plan]) < self._trials.most:
            self.results[plan] = self._rollouts.appraise(plan, self._trials.most)
        return _mean(self.results[plan])

    def is_risky(self, plan: Plan) -> bool:
        """Whether its first trials differ widely."""
        if plan not in self.results:
            self.results[plan] = self._rollouts.appraise(plan, self._trials.full)
        return _is_rough(self.results[plan][: self._trials.full])

    def values_beside(self, plans: Iterable[Plan], best: Plan, nodes: int) -> dict[Plan, Value]:
        """Of as many as `nodes` allow, by how they do against the best plan on a few deals.

        What is left then goes to those whose trials disagree.
        """
        top, end = self.value(best), self._rollouts.nodes + nodes
        found, doubted = {}, []
        for plan in plans:
            own = self._rollouts.appraise(plan, self._trials.brief, briefly=True)
            others = self.results[best][: len(own)]
            found[plan] = scaled(_mean(own), _mean(others), top)
            gaps = [list(map(sub, *pair)) for pair in zip(own, others, strict=True)]
            doubted += [plan] * (self._trials.most > self._trials.full and _is_rough(gaps))
            if self._rollouts.nodes > end:
                break
        for plan in doubted:
            if self._rollouts.nodes <= end:
                found[plan] = _mean(self._rollouts.appraise(plan, self._trials.full))
        return found


def _mean(values: Sequence[Value]) -> Value:
    return tuple(sum(parts) // len(values) for parts in zip(*values, strict=True))


def _is_rough(values: Sequence[Sequence[int]]) -> bool:
    size = len(values)
    return any(
        size * sum(part * part for part in parts) - sum(parts) ** 2 > _CLOSE_ENOUGH**2 * size**3
        for parts in zip(*values, strict=True)
    )
