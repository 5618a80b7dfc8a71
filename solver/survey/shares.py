"""A share of deals, and its confidence interval."""

import math
from typing import NamedTuple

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


def _lower_bound(hits: int, trials: int) -> float:
    if not hits:
        return 0.0
    spread = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return (hits + _Z**2 / 2 - spread) / (trials + _Z**2)
