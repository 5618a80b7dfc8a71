"""What `solve`, `hint` and `review` answer for a game with an opponent."""

from dataclasses import dataclass
from typing import Generic

from ..solution import MoveT_co, Stats


@dataclass(frozen=True)
class ValueBounds:
    """What is proved of a value: the score that the first side can be sure of."""

    at_least: int | None
    """None if no bound is proved."""
    at_most: int | None

    @property
    def optimal(self) -> bool:
        """Whether the bounds meet."""
        return self.at_least is not None and self.at_least == self.at_most

    @property
    def value(self) -> int | None:
        """None unless the bounds meet."""
        return self.at_least if self.optimal else None

    def to_dict(self) -> dict[str, object]:
        """The answer as the command writes it with `--json`."""
        bounds = {"at_least": self.at_least, "at_most": self.at_most}
        return {"value": self.value, **bounds, "optimal": self.optimal}


@dataclass(frozen=True)
class GameValue(ValueBounds, Generic[MoveT_co]):
    """The answer of `solve`."""

    line: tuple[MoveT_co, ...]
    """The principal line: the best play of all sides, to the end or to the first repeated position.
    Where a limit cut it short, the moves that are proved to keep their side's bound."""
    stats: Stats

    def to_dict(self) -> dict[str, object]:
        stats = {"nodes": self.stats.nodes, "seconds": round(self.stats.seconds, 6)}
        return {**super().to_dict(), "line": [str(move) for move in self.line], "stats": stats}


@dataclass(frozen=True)
class MoveValue(ValueBounds, Generic[MoveT_co]):
    """A move, and the value of the position after it."""

    move: MoveT_co

    def to_dict(self) -> dict[str, object]:
        return {"move": str(self.move), **super().to_dict()}


@dataclass(frozen=True)
class ValueHint(ValueBounds, Generic[MoveT_co]):
    """The answer of `hint`. Its own bounds are those of the position that was asked about."""

    move: MoveT_co | None
    """None only when the game is over."""
    why: str
    moves: tuple[MoveValue[MoveT_co], ...]
    """Every legal move, the best for the side to move first."""

    def to_dict(self) -> dict[str, object]:
        best = {"move": str(self.move) if self.moves else None, "why": self.why}
        return {**best, **super().to_dict(), "moves": [rated.to_dict() for rated in self.moves]}


@dataclass(frozen=True)
class ValueStep(MoveValue[MoveT_co]):
    """A move that was played."""

    maximizing: bool
    """Whether the first side played it."""
    gave_away: int
    """The points that it is proved to have cost its own side."""
    better: MoveT_co | None
    """If it gave points away, a move that is proved to keep them."""

    def to_dict(self) -> dict[str, object]:
        better = str(self.better) if self.gave_away else None
        cost = {"maximizing": self.maximizing, "gave_away": self.gave_away, "better": better}
        return {**super().to_dict(), **cost}


@dataclass(frozen=True)
class ValueReview(ValueBounds, Generic[MoveT_co]):
    """The answer of `review`. Its own bounds are those of the starting position."""

    moves: tuple[ValueStep[MoveT_co], ...]

    @property
    def losing_move(self) -> int | None:
        """The number, from 1, of the first move with which the first side gave points away."""
        steps = enumerate(self.moves, 1)
        return next((n for n, step in steps if step.maximizing and step.gave_away), None)

    def to_dict(self) -> dict[str, object]:
        moves = [step.to_dict() for step in self.moves]
        return {**super().to_dict(), "moves": moves, "losing_move": self.losing_move}


def bounds_text(bounds: ValueBounds) -> str:
    """Such as `3`, `2 to 4` or `at least 2`."""
    low, high = bounds.at_least, bounds.at_most
    if low is None:
        return "unknown" if high is None else f"at most {high}"
    return f"at least {low}" if high is None else str(low) if low == high else f"{low} to {high}"
