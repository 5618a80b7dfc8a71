"""From a day's settings to its puzzle."""

import hashlib
import json
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

from ...engine.core.board import Generator
from ._deals import find_deal
from ._pool_deals import find_pool_deal
from .endgames import find_endgame
from .found import Deals, Found

WEEK = (1, 2, 2, 3, 4, 4, 5)  # The grades from Monday to Sunday.

# For each set of rules and kind: the search, and how many deals it tries.
FINDERS: dict[tuple[str, str], tuple[Callable[[Deals[Any], int], Found | None], int]] = {
    ("official", "deal"): (find_deal, 1_000),
    ("official", "endgame"): (find_endgame, 800),
    ("pool", "deal"): (find_pool_deal, 400),
}


def series_digest(rules: str, kind: str, table: dict[str, object], salt: str) -> bytes:
    """`table` has `players` and the options that differ from their defaults; `salt` is in NFC."""
    return hashlib.sha256(
        json.dumps([1, rules, kind, table, salt], sort_keys=True).encode()
    ).digest()


def seeds(series: bytes, day: date, grade: int) -> Iterator[int]:
    """Of 48 bits: short enough to type, and too many for a repeat."""
    digest = hashlib.sha256(series + f"{day.isoformat()} {grade}".encode()).digest()
    generator = Generator(int.from_bytes(digest[:8]))
    while True:
        yield generator.next() >> 16
