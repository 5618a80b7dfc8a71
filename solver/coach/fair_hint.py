"""The move with the best chance, from one seat's view or with the heals unknown, and why."""

from dataclasses import dataclass
from threading import Event

from ...engine.base import Status
from ...engine.errors import OptionError, quoted
from ...engine.hidden.table_moves import TableMove
from ...engine.hidden.view import View
from ...engine.official.moves import Move
from ...engine.official.state import State
from ...engine.official.variant import OFFICIAL
from ...engine.text import percent, with_medal
from ..fair.player import Chances, Decision, PairedTrial
from ..guards import legal_move
from ..limit import Limit
from ..solution import Goal, Verdict
from .dead_ends import sampled_dead_end
from .facts import Fact, effects_as_facts, fact
from .odds import NEGLIGIBLE, gap_to, hint_reasons, measures, reasons_in
from .versus import Versus
from .wording import NOUNS


@dataclass(frozen=True)
class MoveChance:
    """A legal move, and the estimated chances if the fair player goes on from it."""

    move: Move
    win_chance: float
    gold_chance: float | None = None
    """Of a win with no flip, if the player goes for that. None for a team."""
    silver_chance: float | None = None
    """Of a win with at most one flip in the whole game. None for a team."""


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
    silver_chance: float | None = None
    versus: Versus[Move | TableMove] | None = None
    """The move that it was asked to compare with."""

    def to_dict(self) -> dict[str, object]:
        """What `regicide hint --fair --json` writes."""
        answer: dict[str, object] = {
            "move": self.move and str(self.move),
            "why": self.why,
            "goal": self.goal.value,
            "win_chance": self.win_chance,
            "gold_chance": self.gold_chance,
            "silver_chance": self.silver_chance,
            "effects": [effect.to_dict() for effect in self.effects],
            "reasons": [reason.to_dict() for reason in self.reasons],
            "moves": [{**vars(rated), "move": str(rated.move)} for rated in self.moves],
        }
        if self.verdict is not None:
            answer |= {"verdict": self.verdict.value, "line": list(map(str, self.line))}
        return answer | ({"versus": self.versus.to_dict()} if self.versus else {})


def fair_hint(
    view: View,
    limit: Limit | None = None,
    *,
    goal: str | None = None,
    all_moves: bool = False,
    versus: str | None = None,
    stop: Event | None = None,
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
    return _hint_of(decision, view, all_moves, versus)


def known_order_hint(
    state: State,
    limit: Limit | None = None,
    *,
    goal: str | None = None,
    all_moves: bool = False,
    versus: str | None = None,
    stop: Event | None = None,
) -> FairHint:
    """The best move of a player who sees every card, but no heal's order."""
    return _hint_of(Decision(state, limit, stop, goal), state, all_moves, versus)


def _hint_of(
    decision: Decision, position: View | State, all_moves: bool, versus: str | None
) -> FairHint:
    state, best, prospect = decision.stand_in, decision.best, decision.prospect
    rival = None if versus is None else legal_move(state, versus)
    trials, effects, reasons = list[PairedTrial](), tuple[Fact, ...](), tuple[Fact, ...]()
    why, other = f"The game is {position.status}.", None
    if best is not None:
        if all_moves:
            decision.weigh_all()
        effects, (trials, reasons) = effects_as_facts(state, best), _reasons(decision, best, rival)
        said = [f"It {OFFICIAL.explain(state, best)}.", *(reason.text for reason in reasons)]
        said.append(_outlook(decision))
        other = rival and _compared(decision, position, best, rival)
        if decision.is_cut_short and not decision.line:
            said.append("The search was cut short, so this is only a first impression.")
        why = " ".join(filter(None, said))
    gold, silver = _medal_chances(state, prospect)
    return FairHint(
        move=best,
        why=why,
        win_chance=prospect.win,
        moves=tuple(
            MoveChance(move, chances.win, *_medal_chances(state, chances))
            for move, chances in decision.chances(trials).items()
        ),
        gold_chance=gold,
        goal=decision.goal,
        effects=effects,
        reasons=reasons,
        verdict=decision.verdict if decision.sees_all else None,
        line=decision.line,
        silver_chance=silver,
        versus=other or None,
    )


def _medal_chances(state: State, chances: Chances) -> tuple[float | None, float | None]:
    return (chances.gold, chances.silver) if state.players == 1 else (None, None)


def _reasons(
    decision: Decision, best: Move, rival: Move | None
) -> tuple[list[PairedTrial], tuple[Fact, ...]]:
    trials = [decision.paired_trial(rival, thorough=True)] if rival and rival != best else []
    if not decision.stand_in.apply(best).enemies:
        return trials, (fact("wins", "That wins the game.", over=None),)
    if len(decision.ratings) == 1:
        return trials, (fact("only_move", "It is the only move.", over=None),)
    if decision.verdict is Verdict.UNWINNABLE:
        return trials, ()
    return (trials, reasons_in(decision, trials[0])) if trials else hint_reasons(decision)


def _compared(
    decision: Decision, position: View | State, best: Move, rival: Move
) -> Versus[Move | TableMove]:
    if rival == best:
        return Versus(
            rival, False, f"'{rival}' is the hint.", measure=measures(decision)[0], cost=0
        )
    state, chances = decision.stand_in, decision.paired_trial(rival, thorough=True).chances
    measure, cost = gap_to(decision, chances)
    said, line = [f"Your '{rival}' {OFFICIAL.explain(state, rival)}."], tuple[TableMove, ...]()
    chance, top = (percent(getattr(it, measure)) for it in (chances, decision.prospect))
    if cost < NEGLIGIBLE:
        said.append(f"It is as good as the hint: its chance of {NOUNS[measure]} is {chance}.")
    else:
        said.append(f"Its chance of {NOUNS[measure]} is {chance}, against {top} with the hint.")
    if cost >= NEGLIGIBLE and not rival.is_flip and not decision.is_cut_short:
        line, ending = sampled_dead_end(position, best, rival, decision.goal)
        if len(line) > 1 or (line and str(line[0]) != rival):
            deal = "one shuffle" if decision.sees_all else "a deal that fits what you have seen"
            said.append(f"This is how it can go wrong, on {deal}.")
        said.append(ending or "Nothing went wrong at once in trials: the cost comes later.")
    is_worse = None if decision.is_cut_short else cost >= NEGLIGIBLE
    return Versus(rival, is_worse, " ".join(said), line, measure=measure, cost=cost)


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
    chance, any_win = (percent(getattr(prospect, it), about=True) for it in (medal, "win"))
    also = f", and of a win {any_win}" if win and state.flips_left and any_win != chance else ""
    return f"The chance of {NOUNS[medal]} is {chance}{also}."
