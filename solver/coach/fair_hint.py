"""The move with the best chance, from one seat's view or with the heals unknown, and why."""

from dataclasses import dataclass
from threading import Event

from ...engine.base import Status
from ...engine.errors import OptionError, quoted
from ...engine.hidden.view import View
from ...engine.official.moves import Move
from ...engine.official.state import State
from ...engine.official.variant import OFFICIAL
from ...engine.text import percent, with_medal
from ..fair.common_sense import most_obvious
from ..fair.player import Decision, PairedTrial
from ..limit import Limit
from ..solution import Goal, Verdict
from .facts import Fact, effects_as_facts, fact
from .odds import measures, reasons_in
from .wording import NOUNS


@dataclass(frozen=True)
class MoveChance:
    """A legal move, and the estimated chances if the fair player goes on from it."""

    move: Move
    win_chance: float
    gold_chance: float | None = None
    """Of a win with no flip, if the player goes for that. None for a team."""


@dataclass(frozen=True)
class FairHint:
    """Advice that does not peek. Its chances are estimates, never proofs."""

    move: Move | None
    """None only when the game is over."""
    why: str
    win_chance: float
    moves: tuple[MoveChance, ...] = ()
    """Every legal move, best first."""
    gold_chance: float | None = None
    goal: Goal = Goal.WIN
    effects: tuple[Fact, ...] = ()
    reasons: tuple[Fact, ...] = ()
    verdict: Verdict | None = None
    """With the heals unknown: what is proved for every shuffle. From a view, None."""
    line: tuple[Move, ...] = ()
    """With the verdict `winnable`: a win that no shuffle can spoil."""

    def to_dict(self) -> dict[str, object]:
        """What `regicide hint --fair --json` writes."""
        answer: dict[str, object] = {
            "move": self.move and str(self.move),
            "why": self.why,
            "goal": self.goal.value,
            "win_chance": self.win_chance,
            "gold_chance": self.gold_chance,
            "effects": [effect.to_dict() for effect in self.effects],
            "reasons": [reason.to_dict() for reason in self.reasons],
            "moves": [{**vars(rated), "move": str(rated.move)} for rated in self.moves],
        }
        if self.verdict is not None:
            answer |= {"verdict": self.verdict.value, "line": list(map(str, self.line))}
        return answer


def fair_hint(
    view: View, limit: Limit | None = None, *, goal: str | None = None, stop: Event | None = None
) -> FairHint:
    """The best move of the seat whose view this is. Equal views get equal hints."""
    if not isinstance(view, View):
        raise OptionError(f"a fair hint takes a View, such as game.view(), not {quoted(view)}")
    decision = Decision(view, limit, stop, goal)
    if decision.best is None and view.status is Status.PLAYING:
        raise OptionError(
            f"seat {view.to_move} is to move, and seat {view.seat} cannot see that hand; "
            "add its move, then ask again"
        )
    return _hint_of(decision, view.status)


def known_order_hint(
    state: State, limit: Limit | None = None, *, goal: str | None = None, stop: Event | None = None
) -> FairHint:
    """The best move of a player who sees every card, but no heal's order."""
    return _hint_of(Decision(state, limit, stop, goal), state.status)


def _hint_of(decision: Decision, status: Status) -> FairHint:
    state, best, prospect = decision.stand_in, decision.best, decision.prospect
    solo = state.players == 1
    paired, effects, reasons = None, tuple[Fact, ...](), tuple[Fact, ...]()
    why = f"The game is {status}."
    if best is not None:
        effects, (paired, reasons) = effects_as_facts(state, best), _reasons(decision, best)
        said = [f"It {OFFICIAL.explain(state, best)}.", *(reason.text for reason in reasons)]
        said.append(_outlook(decision))
        if decision.is_cut_short and not decision.line:
            said.append("The search was cut short, so this is only a first impression.")
        why = " ".join(filter(None, said))
    return FairHint(
        move=best,
        why=why,
        win_chance=prospect.win,
        moves=tuple(
            MoveChance(move, chances.win, chances.gold if solo else None)
            for move, chances in decision.chances(paired).items()
        ),
        gold_chance=prospect.gold if solo else None,
        goal=decision.goal,
        effects=effects,
        reasons=reasons,
        verdict=decision.verdict if decision.sees_all else None,
        line=decision.line,
    )


def _reasons(decision: Decision, best: Move) -> tuple[PairedTrial | None, tuple[Fact, ...]]:
    """The rival is the move that a person would reach for or, if that is the best, the second."""
    state = decision.stand_in
    if not state.apply(best).enemies:
        return None, (fact("wins", "That wins the game.", over=None),)
    if len(decision.ratings) == 1:
        return None, (fact("only_move", "It is the only move.", over=None),)
    rival = most_obvious(state, decision.ratings)
    if rival == best:
        rival = next(move for move in decision.ratings if move != best)
    paired = decision.paired_trial(rival)
    return paired, reasons_in(decision, paired)


def _outlook(decision: Decision) -> str:
    state, prospect = decision.stand_in, decision.prospect
    if decision.best is None or not state.apply(decision.best).enemies:
        return ""
    if decision.verdict is Verdict.WINNABLE:
        medal = OFFICIAL.medal(state, sum(move.is_flip for move in decision.line))
        return f"It leads to {with_medal('a win', medal)}, however the heals fall."
    if decision.verdict is Verdict.UNWINNABLE:
        return "No line wins from here, however the heals fall."
    medal, *win = measures(decision)
    first = f"The chance of {NOUNS[medal]} is {percent(getattr(prospect, medal), about=True)}"
    return (
        f"{first}, and of a win {percent(prospect.win, about=True)}."
        if win and state.flips_left
        else f"{first}."
    )
