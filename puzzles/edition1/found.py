"""What a search for a puzzle is given, and what it gives back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

StateT = TypeVar("StateT")
Deals = Iterator[tuple[int, StateT]]
"""The seeds to try for one puzzle, in order, each with its deal."""


@dataclass(frozen=True)
class Found:
    """An accepted puzzle: the position that `lead_in` reaches from a seed's deal, and a win."""

    seed: int
    line: tuple[str, ...]
    lead_in: tuple[str, ...] = ()
