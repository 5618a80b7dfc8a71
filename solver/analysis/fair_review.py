"""A game's moves, each judged by what its seat could see when it was made."""

from dataclasses import dataclass
from threading import Event
from typing import Any

from ...engine.base import BaseMove
from ...engine.errors import OptionError, quoted
from ...engine.game import Game, positions_of, rules_for
from ...engine.hidden.observer import movers_views
from ...engine.hidden.table_moves import TableMove
from ...engine.hidden.view import View
from ...engine.official.moves import Move
from ..limit import Limit
from ..solution import Verdict
from .fair_hint import move_chances

NOTICEABLE = 0.02  # Smaller gaps between two moves are within the error of the estimates.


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

    @property
    def cost(self) -> float:
        """The chance of winning that the move gave up."""
        return (self.best_chance or 0) - (self.win_chance or 0)


@dataclass(frozen=True)
class FairReview:
    """A review that does not peek. It estimates, so its verdicts in JSON are all `unknown`."""

    moves: tuple[FairStep, ...]

    @property
    def costliest_move(self) -> int | None:
        """The number, from 1, of the move that gave up most, if any move has a `better`."""
        costs = {number: step.cost for number, step in enumerate(self.moves, 1) if step.better}
        return max(costs, key=costs.__getitem__, default=None)

    def to_dict(self) -> dict[str, object]:
        """What `regicide review --fair --json` writes."""
        moves = [
            {
                "move": str(step.move),
                "verdict": str(Verdict.UNKNOWN),
                "better": step.better and str(step.better),
                "seat": step.seat,
                "win_chance": step.win_chance,
                "best_chance": step.best_chance,
            }
            for step in self.moves
        ]
        return {
            "verdict": str(Verdict.UNKNOWN),
            "moves": moves,
            "losing_move": None,
            "costliest_move": self.costliest_move,
        }


def fair_review(
    game: Game[Any], limit: Limit | None = None, *, stop: Event | None = None
) -> FairReview:
    """Each move against the fair hint of its moment. `limit` is for each move."""
    if not isinstance(game, Game):
        raise OptionError(f"game must be a Game, not {quoted(game)}")
    rules_for(game).require("--fair")
    played = zip(game.moves, movers_views(positions_of(game)), strict=False)
    return FairReview(tuple(_judged(move, view, limit, stop) for move, view in played))


def _judged(move: BaseMove, view: View, limit: Limit | None, stop: Event | None) -> FairStep:
    ranked = move_chances(view, limit, stop)
    if not ranked:
        return FairStep(move, view.to_move)
    bare = move.move if isinstance(move, TableMove) else move
    best, chance = ranked[0], next(m.win_chance for m in ranked if m.move == bare)
    better = best.move if best.win_chance - chance >= NOTICEABLE else None
    return FairStep(move, view.to_move, chance, best.win_chance, better)
