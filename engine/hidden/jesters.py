"""Real Jesters look alike, so a record that names them has several readings."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import Any, TypeVar

from ..cards import JESTERS, to_mask
from ..errors import IllegalMoveError
from ..game import Game, positions_of
from .information_set import DISCARD
from .real_table import RealTable

_JESTER = re.compile(r"\bX[12]\b")
_BOTH = to_mask(JESTERS)
_Way = TypeVar("_Way")
_Found = TypeVar("_Found")


def spellings(move: str) -> list[str]:
    """A move in notation, and then the same with any other names for its Jesters."""
    parts = _JESTER.split(move, maxsplit=2 * len(JESTERS))
    others = (
        "".join(part + name for part, name in zip(parts, (*names, ""), strict=True))
        for names in product(JESTERS, repeat=len(parts) - 1)
    )
    return list(dict.fromkeys([move, *others]))


def each_reading(
    ways: Iterable[_Way], text: str, attempt: Callable[[_Way, str], _Found]
) -> list[_Found]:
    """What `attempt` makes of each way and spelling that it allows; if none, its first error."""
    found, errors = [], []
    for way, spelling in product(ways, spellings(text)):
        try:
            found.append(attempt(way, spelling))
        except IllegalMoveError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    return found


def readings_after(readings: Sequence[Game[Any]], move: str) -> tuple[Game[Any], ...]:
    """Each game at a real table that `move` can lead to. Raises IllegalMoveError if none.

    It can matter which Jester was seen: one may have come by a heal, and the other by the deal.
    """
    found: dict[object, Game[Any]] = {}
    for after in each_reading(readings, move, Game.play):
        found.setdefault(frozenset(_with_either_names(positions_of(after)[-1])), after)
    return tuple(found.values())


def _with_either_names(table: RealTable) -> Iterator[object]:
    """What is known, and what would be if the Jesters swapped their names."""
    knowledge = table.knowledge
    piles = [*map(knowledge.pile, range(len(knowledge.sizes))), (knowledge.table,)]
    swapped = [[m ^ _BOTH if (m & _BOTH).bit_count() == 1 else m for m in pile] for pile in piles]
    for each in (piles, swapped):
        yield tuple(tuple(pile if at < DISCARD else sorted(pile)) for at, pile in enumerate(each))
