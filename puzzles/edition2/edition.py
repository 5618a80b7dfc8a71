"""From a day's settings to what is asked of its puzzle."""

import hashlib
import json
from collections.abc import Sequence
from datetime import date
from typing import TypeVar

from ...engine.cards import Card, to_mask
from ...engine.core.board import Generator
from .endgames import Brief

_Item = TypeVar("_Item")
# The first enemy's rank, by grade. Long endgames against Jacks are the rarest, so Jacks come more
# often early in the week.
RANKS = ((0, 0, 1, 2), (0, 0, 1, 2), (0, 1, 2), (0, 1, 1, 2, 2), (0, 1, 1, 2, 2))
COMMON_THEMES = {"royal recruit": 1, "quiet draw": 2}  # These stand in last.
# Most endgames would end with one of these, so each may do so on one day in so many.
FINISHERS = {"AC": 2, "5C": 2, "10C": 2, "JC": 4, "QC": 5, "KC": 3}


def series_digest(kind: str, table: dict[str, object], salt: str, theme: str | None) -> bytes:
    """`table` has `players` and the options that differ from their defaults; `salt` is in NFC."""
    return hashlib.sha256(
        json.dumps([2, kind, table, salt, theme], sort_keys=True).encode()
    ).digest()


def brief_for(series: bytes, day: date, grade: int, themes: Sequence[str]) -> Brief:
    """Each of `themes` has its day, and the others stand in for it in an order of that day's."""
    number = day.toordinal()
    theme = _in_rotation(series, "theme", number, themes)
    others = _generator(series, f"others {number}").shuffled(sorted(set(themes) - {theme}))
    others.sort(key=lambda other: COMMON_THEMES.get(other, 0))
    rank = _in_rotation(series, f"rank {number % 7}", number // 7, RANKS[grade - 1])
    resting = (
        Card(card)
        for card, days in FINISHERS.items()
        if _in_rotation(series, card, number, range(days))
    )
    return Brief(grade, rank, [theme, *others], to_mask(resting))


def _in_rotation(series: bytes, name: str, number: int, items: Sequence[_Item]) -> _Item:
    """Each item comes once in a round, and each round has an order of its own."""
    turn, place = divmod(number, len(items))
    return _generator(series, f"{name} {turn}").shuffled(items)[place]


def _generator(series: bytes, purpose: str) -> Generator:
    return Generator(int.from_bytes(hashlib.sha256(series + purpose.encode()).digest()[:8]))
