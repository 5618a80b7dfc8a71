"""The parts of a fair review: its moves, its luck, and the moments that decided the game."""

from dataclasses import dataclass
from typing import Any

from ...engine.base import BaseMove
from ...engine.official.moves import Move
from ..solution import Verdict
from .facts import Fact


@dataclass(frozen=True)
class FairStep:
    """One move. Its chances are None if it came from a hand that a real table's file hides."""

    move: BaseMove
    seat: int
    win_chance: float | None = None
    """With the move played, before the cards that it uncovered were seen."""
    best_chance: float | None = None
    better: Move | None = None
    """The best move, if its chance was at least 2 points higher."""
    gold_chance: float | None = None
    best_gold_chance: float | None = None
    measure: str = "win"
    """What `cost` is a chance of: `gold`, `silver` or `win`."""
    why: str = ""
    """With `better`: what made that move better."""
    reasons: tuple[Fact, ...] = ()
    verdict: Verdict = Verdict.UNKNOWN
    """With the heals unknown: what is proved after the move, for every later shuffle."""
    _cost: float | None = None
    _is_cut_short: bool = False
    silver_chance: float | None = None
    best_silver_chance: float | None = None
    aim: str = "win"
    """The best that was still in reach before the move: `gold`, `silver` or `win`."""
    kind: str | None = None
    """With `better`: the code of the rule of thumb that the move broke, or `other`."""

    @property
    def judged(self) -> bool:
        """Whether a search weighed it: its hand was seen, and the search was not cut short."""
        return self.win_chance is not None and not self._is_cut_short

    @property
    def cost(self) -> float:
        """The chance that the move gave up."""
        if self._cost is None:
            return (self.best_chance or 0) - (self.win_chance or 0)
        return self._cost


@dataclass(frozen=True)
class Swing:
    """What the cards that a move uncovered did to the chance."""

    number: int
    move: BaseMove
    source: str
    """`draws`, `heals` or `enemies`."""
    change: float
    measure: str = "win"
    """What it is the chance of: the best that was still in reach."""


@dataclass(frozen=True)
class Luck:
    """What each source of luck gave in all, as a change in the chance of `measure`."""

    measure: str = "win"
    draws: float = 0
    heals: float = 0
    enemies: float = 0
    """The order of the castle."""
    swings: tuple[Swing, ...] = ()
    """The few largest, of 2 points or more."""
    complete: bool = True
    """Whether the luck of every move was measured."""

    def __setstate__(self, stored: dict[str, Any]) -> None:
        """A swing that was stored with no measure is in that of the whole."""
        vars(self).update(stored)
        for swing in self.swings:
            vars(swing).setdefault("measure", self.measure)


@dataclass(frozen=True)
class TurningPoint:
    """The largest single fall in the chance of something that the game went on to miss."""

    number: int
    move: BaseMove
    measure: str
    """`gold`, `silver` or `win`."""
    cause: str
    """`mistake`, or a source of luck."""
    before: float
    after: float
