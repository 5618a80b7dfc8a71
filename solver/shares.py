"""A share of deals, and a difference between two shares, with confidence intervals."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

_Z = 1.959963984540054  # The normal distribution holds 95% within this many deviations.


class Share(NamedTuple):
    """`sure` deals are known to be of some kind, and `unsure` more may be."""

    sure: int
    unsure: int
    deals: int

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% bounds, with the unsure deals counted against each end."""
        against = self.deals - self.sure - self.unsure
        return _lower_bound(self.sure, self.deals), 1 - _lower_bound(against, self.deals)


class Difference(NamedTuple):
    """One share less another of the same deals. `gained` and `lost` deals are known to differ."""

    share: float
    interval: tuple[float, float]
    """Bonett and Price's 95% bounds for paired shares, with undecided deals against each end."""
    gained: int
    lost: int

    @staticmethod
    def of(pairs: Mapping[tuple[Any, Any], int]) -> "Difference":
        """`pairs` counts deals by (before, after), each True, False or None for undecided."""
        deals = sum(pairs.values())

        def count(before: tuple[bool | None, ...], after: tuple[bool | None, ...]) -> int:
            return sum(n for (was, now), n in pairs.items() if was in before and now in after)

        gained, lost = count((False,), (True,)), count((True,), (False,))
        low = _least_gain(gained, count((True, None), (False, None)), deals)
        high = -_least_gain(lost, count((False, None), (True, None)), deals)
        change = count((False, None), (True,)) - count((True,), (False, None))
        return Difference(change / deals, (low, high), gained, lost)


def _least_gain(gained: int, lost: int, deals: int) -> float:
    up, down = (gained + 1) / (deals + 2), (lost + 1) / (deals + 2)
    return max(-1.0, up - down - _Z * math.sqrt((up + down - (up - down) ** 2) / (deals + 2)))


def _lower_bound(hits: int, trials: int) -> float:
    if not hits:
        return 0.0
    spread = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return (hits + _Z**2 / 2 - spread) / (trials + _Z**2)
