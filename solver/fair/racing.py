"""Racing, or successive elimination: plans are tried on the same deals until one is left."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import mul, sub
from typing import NamedTuple, Protocol

from ..budget import Budget
from .rollout import SURE

Plan = tuple[int, ...]
"""The codes of moves that can be made in a row, whatever the hidden cards are."""
Value = tuple[int, ...]
"""From 0 to SURE: the ratings of a win with at most 0, 1 and 2 flips in the whole game."""

WHOLE = 1_000  # What the weights of a value add up to.


class Rollouts(Protocol):
    """What a race runs on. Its answers depend on nothing that the player may not see."""

    @property
    def nodes(self) -> int: ...

    def plans(self, moves: list[int]) -> list[tuple[Plan, Value]]:
        """At least one plan that starts with each move, and the net's opinion of it."""

    def trials(self, plans: list[Plan], deals: int) -> list[list[Value]]:
        """For each plan, where it led on each of the same new deals."""

    def appraise(self, plan: Plan, deals: int, briefly: bool = False) -> list[Value]:
        """Where it leads on deals that are the same at every call, and that no race has used."""


class RaceSettings(NamedTuple):
    """How a race spends its trials."""

    candidates: int
    batch: int
    prior_weight: int
    """The net's own opinion counts as this many trials."""
    negligible: int
    far_behind: int | None
    """A plan whose odds the net puts this many times lower gets no trial."""
    most_trials: int = 2_048
    caution: int = 15
    """In tenths of a standard error: how far behind a plan must be to drop out."""


@dataclass
class Entrant:
    plan: Plan
    totals: list[int]
    """Of each part of the value, over the prior and the trials."""
    count: int
    utility: int
    trials: list[int] = field(default_factory=list)
    """The utility of each."""

    @property
    def value(self) -> Value:
        # A trial less its luck may fall out of range.
        return tuple(max(0, min(total // self.count, SURE)) for total in self.totals)


class Race:
    def __init__(
        self, rollouts: Rollouts, weights: Sequence[int], settings: RaceSettings, budget: Budget
    ) -> None:
        self._rollouts, self._weights = rollouts, weights
        self._settings, self._budget = settings, budget
        self._charged = 0
        self.has_tried = False

    def utility(self, value: Sequence[int]) -> int:
        return int(sum(map(mul, self._weights, value))) // WHOLE

    def run(self, moves: list[int]) -> dict[Plan, Value]:
        """The best plan that starts with each move, best first."""
        entrants = [self._entrant(*found) for found in self._rollouts.plans(moves)]
        dropped: list[tuple[Plan, Value, Value]] = []
        while True:
            leader, *others = sorted(entrants, key=lambda entrant: -entrant.utility)
            over = not self._may_go_on() or len(leader.trials) >= self._settings.most_trials
            entrants, ahead = [leader], leader.value
            for entrant in others:
                is_full = len(entrants) == self._settings.candidates
                if over or is_full or self._is_out(entrant, leader):
                    dropped.append((entrant.plan, entrant.value, ahead))
                else:
                    entrants.append(entrant)
            if over or (leader.trials and all(e.plan[0] == leader.plan[0] for e in entrants)):
                break
            if not leader.trials and all(e.plan[0] == leader.plan[0] for e in entrants):
                del entrants[1:]
            self._try_out(entrants)
        best = {leader.plan[0]: (leader.plan, ahead)}
        rest = [(plan, scaled(own, then, ahead)) for plan, own, then in dropped]
        for plan, value in sorted(rest, key=lambda pair: -self.utility(pair[1])):
            best.setdefault(plan[0], (plan, value))
        return dict(best.values())

    def _entrant(self, plan: Plan, prior: Value) -> Entrant:
        weight = self._settings.prior_weight
        return Entrant(plan, [weight * part for part in prior], weight, self.utility(prior))

    def _may_go_on(self) -> bool:
        spent, self._charged = self._rollouts.nodes - self._charged, self._rollouts.nodes
        return self._budget.charge(spent)

    def _try_out(self, entrants: Sequence[Entrant]) -> None:
        """One more batch of trials."""
        results = self._rollouts.trials(
            [entrant.plan for entrant in entrants], self._settings.batch
        )
        gold, silver, win = self._weights
        self.has_tried = True
        for entrant, found in zip(entrants, results, strict=True):
            entrant.trials += [(gold * a + silver * b + win * c) // WHOLE for a, b, c in found]
            entrant.totals = list(map(sum, zip(entrant.totals, *found, strict=True)))
            entrant.count += len(found)
            entrant.utility = self.utility(entrant.totals) // entrant.count

    def _is_out(self, entrant: Entrant, leader: Entrant) -> bool:
        """Whether more trials are unlikely to show that it is better by much."""
        best, own, settings = leader.utility, entrant.utility, self._settings
        if not entrant.trials:
            if settings.far_behind is None:
                return False
            return best * (SURE - own) > settings.far_behind * own * (SURE - best)
        # Out when so many standard errors would not take it noticeably ahead.
        margin = best - own + settings.negligible
        return 100 * margin**2 * entrant.count > settings.caution**2 * variance_between(
            leader, entrant
        )


def variance_between(one: Entrant, other: Entrant) -> int:
    gaps = list(map(sub, one.trials, other.trials))
    return int(sum(map(mul, gaps, gaps)) - sum(gaps) ** 2 // len(gaps)) // len(gaps)


def scaled(own: Value, leader_then: Value, leader_now: Value) -> Value:
    """A plan that dropped out keeps the share of the leader's value that it had then."""
    return tuple(
        min(part * now // then, SURE - (part < SURE)) if then else part
        for part, then, now in zip(own, leader_then, leader_now, strict=True)
    )
