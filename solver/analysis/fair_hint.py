"""The move with the best chance, from one seat's view alone."""

from dataclasses import dataclass
from threading import Event

from ...engine.base import Status
from ...engine.errors import OptionError, quoted
from ...engine.hidden.view import View, determinized
from ...engine.official.moves import Move
from ...engine.official.variant import OFFICIAL
from ..fair.racing import ranked_moves
from ..limit import Limit

DIGITS = 4


@dataclass(frozen=True)
class MoveChance:
    """A legal move, and the estimated chance of winning if the fair player goes on from it."""

    move: Move
    win_chance: float


@dataclass(frozen=True)
class FairHint:
    """Advice that does not peek. Its chances are estimates, never proofs."""

    move: Move | None
    """None only when the game is over."""
    why: str
    win_chance: float
    moves: tuple[MoveChance, ...] = ()
    """Every legal move, best first."""

    def to_dict(self) -> dict[str, object]:
        """What `regicide hint --fair --json` writes."""
        return {
            "move": self.move and str(self.move),
            "why": self.why,
            "win_chance": self.win_chance,
            "moves": [{"move": str(m.move), "win_chance": m.win_chance} for m in self.moves],
        }


def fair_hint(view: View, limit: Limit | None = None, *, stop: Event | None = None) -> FairHint:
    """The best move of the seat whose view this is. Equal views get equal hints."""
    if not isinstance(view, View):
        raise OptionError(f"a fair hint takes a View, such as game.view(), not {quoted(view)}")
    moves = move_chances(view, limit, stop)
    if moves:
        return FairHint(moves[0].move, _why(view, moves), moves[0].win_chance, moves)
    if view.status is Status.PLAYING:
        raise OptionError(
            f"seat {view.to_move} is to move, and seat {view.seat} cannot see that hand; "
            "add its move, then ask again"
        )
    return FairHint(None, f"The game is {view.status}.", float(view.status is Status.WON))


def move_chances(view: View, limit: Limit | None, stop: Event | None) -> tuple[MoveChance, ...]:
    ranked = ranked_moves(view, limit, stop)
    return tuple(MoveChance(move, round(chance, DIGITS)) for move, chance in ranked)


def _percent(chance: float) -> str:
    """An estimate is never rounded to a certainty."""
    if 0.005 < chance < 0.995:
        return f"about {chance:.0%}"
    return "over 99%" if chance > 0.5 else "under 1%"


def _why(view: View, moves: tuple[MoveChance, ...]) -> str:
    best, stand_in = moves[0], determinized(view)
    does = f"It {OFFICIAL.explain(stand_in, best.move)}."
    if stand_in.apply(best.move).status is Status.WON:
        return f"{does} That wins the game."
    chance = _percent(best.win_chance)
    if len(moves) == 1:
        return f"{does} It is the only move, and the chance of a win is {chance}."
    second = _percent(moves[1].win_chance)
    rival = "is nearly as good" if second == chance else f"gives {second}"
    return f"{does} The chance of a win is {chance}; '{moves[1].move}' {rival}."
