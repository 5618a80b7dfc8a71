"""Platt scaling: from a move's rating to its chance.

A net learns the chances of its greedy policy. The fair player also searches, so it wins more.
"""

import math
from typing import NamedTuple

# What a team's net is taught that a loss is worth, times the share of enemies beaten.
SHAPING_REWARD = 0.02

_ENEMIES = 12
_LEAST = 1e-3
_LEAST_UNSHAPED = 1e-5


class Forecast(NamedTuple):
    """A rating from 0 to 1, and what else its chance depends on."""

    curve: str
    rating: float
    enemies: int


class Curve(NamedTuple):
    """The weights of `terms` in the log odds of a win."""

    slope: float
    shift: float
    shift_for_castle: float
    bend: float
    """Ratings in the middle tell more than those near 0 or 1, so the curve is steeper there."""
    shaping: float = 0

    def chance(self, rating: float, enemies: int) -> float:
        """It never falls as `rating` rises, so no choice of a move depends on these floats."""
        if rating in (0, 1):
            return rating
        given = terms(rating, enemies, self.shaping)
        odds = sum(weight * term for weight, term in zip(self[:-1], given, strict=True))
        return 1 / (1 + math.exp(-odds))


def terms(rating: float, enemies: int, shaping: float) -> tuple[float, ...]:
    to_go = enemies / _ENEMIES
    earned = max(rating - shaping * (1 - to_go), _LEAST if shaping else _LEAST_UNSHAPED)
    return math.log(earned / (1 - rating)), 1, to_go, max(rating, _LEAST_UNSHAPED)
