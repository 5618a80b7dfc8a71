"""What the positions and moves of every set of rules have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from typing import ClassVar, Self

FORMAT = 1  # Of game files.
MAX_PERFT_DEPTH = 40


class Status(StrEnum):
    """Whether a game goes on, or how it ended."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Scored(StrEnum):
    """The status of a game that has ended with a score, and so is neither won nor lost."""

    OVER = "over"


class BaseMove(str):
    """A move. It is the string that its rules write for it."""

    @property
    def is_turn(self) -> bool:
        return True

    @property
    def is_flip(self) -> bool:
        return False


class BaseState(ABC):
    """A position under some set of rules: immutable, hashable and picklable."""

    __slots__ = ()

    rules: ClassVar[str]
    """The value of `rules` in a game file."""

    @property
    @abstractmethod
    def status(self) -> Status: ...

    @property
    @abstractmethod
    def enemies(self) -> int:
        """How many are still to be defeated."""

    @abstractmethod
    def legal_moves(self) -> Sequence[BaseMove]: ...

    def legal_count(self) -> int:
        """How many moves are legal."""
        return len(self.legal_moves())

    @abstractmethod
    def parse_move(self, text: str) -> BaseMove:
        """Read a move as people type it, legal or not. Raises InvalidMoveError."""

    @abstractmethod
    def apply(self, move: str) -> Self:
        """The position after a move, given as an object or as text. Raises IllegalMoveError."""

    @abstractmethod
    def perft(self, depth: int) -> int:
        """The number of legal sequences of exactly `depth` moves."""

    @abstractmethod
    def to_dict(self) -> dict[str, object]:
        """The position as a game file, with every position key."""
