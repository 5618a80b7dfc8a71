"""Grading a deal by its place in a field of winnable deals at the same table."""

from collections.abc import Callable
from itertools import islice

from .found import Deals, Found, StateT

FIELD = 32
SMALLEST_FIELD = 5
PLACES = (0, 6, 16, 26, 31)  # Of each grade in a full field, from the easiest.


def pick(
    deals: Deals[StateT],
    grade: int,
    find_win: Callable[[StateT], tuple[str, ...]],
    ease: Callable[[StateT], int],
) -> Found | None:
    """The deal at the place of `grade`; None if too few of the deals can be won."""
    wins = ((seed, state, find_win(state)) for seed, state in deals)
    field = list(islice(((state, Found(seed, line)) for seed, state, line in wins if line), FIELD))
    if len(field) < SMALLEST_FIELD:
        return None
    field.sort(key=lambda entry: -ease(entry[0]))
    return field[(PLACES[grade - 1] * (len(field) - 1) + FIELD // 2) // (FIELD - 1)][1]
