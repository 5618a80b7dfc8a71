"""What a game with an opponent must offer to be searched."""

from collections.abc import Iterable
from typing import Protocol, Self

from ..guards import has
from ..protocol import MoveT

MAX_SCORE = 10**9  # Either way from 0.


class AdversarialState(Protocol[MoveT]):
    """A position of a deterministic game with open cards, between a first side and all others.

    It never changes, and positions with the same future are equal and hash alike. The game is over
    when no move is legal. Play that never ends scores 0. Five more methods are used if they are
    there:

    - `priority(move)`: a sort key. The moves with the lowest are tried first.
    - `move_class(move)`: any hashable. Moves of one class have one value, so one is searched.
    - `value_bounds()`: the least and the most that the value can be.
    - `position_key()`: what the table stores in place of the position. Positions with equal keys
      must play alike. None keeps a position out of the table.
    - `moves_left()`: the most moves that the game can still last.
    """

    @property
    def maximizing(self) -> bool:
        """Whether the first side is to move. A side may move several times running."""

    @property
    def score(self) -> int:
        """The first side's final score, which the others keep low. Read only at the end."""

    def legal_moves(self) -> Iterable[MoveT]:
        """In the same order each time. A move is any object; `str(move)` is how it is shown."""

    def apply(self, move: MoveT, /) -> Self:
        """The position after a legal move."""


def has_opponent(state: object) -> bool:
    return has(state, "maximizing")
