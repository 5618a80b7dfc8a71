"""What a game must offer to be searched."""

from collections.abc import Iterable
from typing import Protocol, Self, TypeVar

from ..engine.errors import RegicideError

MoveT = TypeVar("MoveT")


class GameState(Protocol[MoveT]):
    """A position of a deterministic game for one player or one team.

    It never changes, and positions with the same future are equal and hash alike: a frozen
    dataclass or a NamedTuple will do. Three more methods are used if they are there:

    - `cost(move)`: the turns that a move takes, a whole number from 0. By default 1.
    - `lower_bound()`: a cost that no win from here is below; `math.inf` if there is no win.
    - `priority(move)`: a sort key. The moves with the lowest are tried first.
    """

    @property
    def status(self) -> str:
        """`Status.PLAYING`, `WON` or `LOST`, or that as text. With no move left a game is lost."""

    def legal_moves(self) -> Iterable[MoveT]:
        """In the same order each time. A move is any object; `str(move)` is how it is shown."""

    def apply(self, move: MoveT, /) -> Self:
        """The position after a legal move."""


class GameProtocolError(RegicideError):
    """A game of your own raised an exception, which is the `__cause__`, or broke `GameState`."""
