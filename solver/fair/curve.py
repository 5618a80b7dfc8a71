"""From a move's rating to its chance of winning.

A net learns the chances of play by instinct. The fair player also searches, so it wins more.
"""

import math
from typing import NamedTuple

SHAPING_REWARD = (
    0.02  # What a net is taught that a loss is worth, times the share of enemies beaten.
)

_ENEMIES = 12
_LEAST = 1e-3


class Curve(NamedTuple):
    """The weights of `terms` in the log odds of a win."""

    slope: float
    shift: float
    shift_for_castle: float

    def chance(self, rating: float, enemies: int) -> float:
        """It never falls as `rating` rises, so no choice of a move depends on these floats."""
        if rating in (0, 1):
            return rating
        odds = sum(weight * term for weight, term in zip(self, terms(rating, enemies), strict=True))
        return 1 / (1 + math.exp(-odds))


def terms(rating: float, enemies: int) -> tuple[float, float, float]:
    to_go = enemies / _ENEMIES
    earned = max(rating - SHAPING_REWARD * (1 - to_go), _LEAST)
    return math.log(earned / (1 - rating)), 1, to_go
