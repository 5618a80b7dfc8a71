"""A game's moves, each judged by what its seat knew, with the luck told apart from the skill."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from threading import Event
from typing import Any, NamedTuple

from ...engine.base import BaseMove, Status
from ...engine.errors import OptionError, quoted
from ...engine.game import Game, positions_of, rules_for
from ...engine.hidden.observer import movers_views
from ...engine.hidden.table_moves import TableMove
from ...engine.official.effects import effects_of
from ...engine.official.moves import Move
from ...engine.official.variant import OFFICIAL
from ..fair.player import Chances, Decision
from ..limit import Limit
from ..solution import Goal, Verdict
from .odds import NOTICEABLE, gap_to, measures, reasons_in
from .review_steps import FairStep, Luck, Swing, TurningPoint
from .review_summary import summary_of
from .rules_of_thumb import broken_rule
from .wording import IN_REACH, SOURCES

MOST_LISTED = 5
_NO_LUCK = Luck()
_DECISIVE = 0.15  # A smaller fall did not decide a game.


@dataclass(frozen=True)
class FairReview:
    """A review that does not peek. It estimates, and proves only what no shuffle can change."""

    moves: tuple[FairStep, ...]
    goal: Goal = Goal.WIN
    win_chance: float | None = None
    """At the start."""
    gold_chance: float | None = None
    luck: Luck = _NO_LUCK
    verdict: Verdict = Verdict.UNKNOWN
    """Of the start."""
    silver_chance: float | None = None
    outcome: str | None = None
    """`gold`, `silver`, `bronze`, `won` or `lost`. None while the game goes on."""
    turning_points: tuple[TurningPoint, ...] = ()
    """For the game, if it was lost, and for each medal that has gone. The weightiest first."""

    @property
    def complete(self) -> bool:
        """Whether every move was judged."""
        return all(step.judged for step in self.moves)

    @property
    def mistakes(self) -> tuple[int, ...]:
        """The numbers, from 1, of the few moves that gave up most, the costliest first."""
        costs = {number: step.cost for number, step in enumerate(self.moves, 1) if step.better}
        return tuple(sorted(costs, key=lambda number: -costs[number])[:MOST_LISTED])

    @property
    def costliest_move(self) -> int | None:
        return next(iter(self.mistakes), None)

    @property
    def losing_move(self) -> int | None:
        """The number of the move that turned a sure win into a sure loss."""
        verdicts = [self.verdict, *(step.verdict for step in self.moves)]
        fall = [Verdict.WINNABLE, Verdict.UNWINNABLE]
        return next((n for n in range(1, len(verdicts)) if verdicts[n - 1 : n + 1] == fall), None)

    @property
    def summary(self) -> str:
        """What decided the game; then the start, what was not judged, the mistakes and the luck."""
        start = self.gold_chance if self.luck.measure == "gold" else self.win_chance
        return summary_of(self.moves, self.outcome, self.turning_points, start, self.luck)

    def to_dict(self) -> dict[str, object]:
        """What `regicide review --fair --json` writes."""
        moves = [
            {
                "move": str(step.move),
                "verdict": step.verdict.value,
                "better": step.better and str(step.better),
                "seat": step.seat,
                "judged": step.judged,
                "win_chance": step.win_chance,
                "best_chance": step.best_chance,
                "gold_chance": step.gold_chance,
                "best_gold_chance": step.best_gold_chance,
                "silver_chance": step.silver_chance,
                "best_silver_chance": step.best_silver_chance,
                "aim": step.aim,
                "kind": step.kind,
                "cost": step.cost,
                "measure": step.measure,
                "why": step.why,
                "reasons": [reason.to_dict() for reason in step.reasons],
            }
            for step in self.moves
        ]
        keys = ("move", "better", "cost", "measure", "why", "reasons", "kind")
        swings = [{**vars(swing), "move": str(swing.move)} for swing in self.luck.swings]
        return {
            "verdict": self.verdict.value,
            "goal": self.goal.value,
            "summary": self.summary,
            "complete": self.complete,
            "start": {
                "win_chance": self.win_chance,
                "gold_chance": self.gold_chance,
                "silver_chance": self.silver_chance,
            },
            "outcome": self.outcome,
            "turning_points": [{**vars(it), "move": str(it.move)} for it in self.turning_points],
            "mistakes": [{"number": n} | {k: moves[n - 1][k] for k in keys} for n in self.mistakes],
            "luck": {**vars(self.luck), "swings": swings},
            "moves": moves,
            "losing_move": self.losing_move,
            "costliest_move": self.costliest_move,
        }


def fair_review(
    game: Game[Any],
    limit: Limit | None = None,
    *,
    goal: str | None = None,
    known_order: bool = False,
    stop: Event | None = None,
) -> FairReview:
    """Each move against the fair hint of its moment. `limit` is for each move.

    With `known_order` the player sees every card, but no heal's order.
    """
    if not isinstance(game, Game):
        raise OptionError(f"game must be a Game, not {quoted(game)}")
    rules_for(game).require("--fair")
    positions = positions_of(game)
    moments: list[_Moment] = []
    sequel: Decision | None = None
    for place, seen in enumerate(positions if known_order else movers_views(positions)):
        decision = sequel or Decision(seen, limit, stop, goal)
        step, chances, source, sequel = dict[str, Any](), None, None, None
        if place < len(game.moves):
            step, chances, source, sequel = _judged(game.moves[place], decision)
        can_tell = decision.best is not None or seen.status is not Status.PLAYING
        prospect, searched = decision.prospect if can_tell else None, not decision.is_cut_short
        moments.append(
            _Moment(prospect, decision.verdict, can_tell and searched, step, chances, source)
        )
    pairs, end = list(pairwise(moments)), decision.stand_in
    steps = tuple(
        FairStep(**now.step, verdict=then.verdict, _is_cut_short=not now.is_searched)
        for now, then in pairs
    )
    start, solo = moments[0].prospect, end.players == 1
    for_gold = decision.goal is Goal.MEDAL and not positions[0].flips
    outcome = None
    if seen.status is not Status.PLAYING:
        outcome = "lost" if end.enemies else OFFICIAL.medal(end, 0) or "won"
    aims = ("win", "silver", "gold") if decision.goal is Goal.MEDAL else ("win",)
    missed = [it for it in aims if getattr(moments[-1].prospect, it, 1) < IN_REACH]
    found = (_turning_point(pairs, measure) for measure in missed)
    return FairReview(
        moves=steps,
        goal=decision.goal,
        win_chance=start.win if start else None,
        gold_chance=start.gold if start and solo else None,
        luck=_luck("gold" if for_gold else "win", pairs),
        verdict=moments[0].verdict,
        silver_chance=start.silver if start and solo else None,
        outcome=outcome,
        turning_points=_one_for_each_move(filter(None, found)),
    )


class _Moment(NamedTuple):
    """A position, and the move that was made in it."""

    prospect: Chances | None
    verdict: Verdict
    is_searched: bool
    step: dict[str, Any]
    """Fields of a `FairStep`."""
    chances: Chances | None
    source: str | None
    """Of any luck in the move."""


_Pairs = Sequence[tuple[_Moment, _Moment]]


def _judged(
    move: BaseMove, decision: Decision
) -> tuple[dict[str, Any], Chances | None, str | None, Decision | None]:
    """The last is the next decision, if weighing the move has made it already."""
    state, best, top = decision.stand_in, decision.best, decision.prospect
    step: dict[str, Any] = {"move": move, "seat": state.seat}
    if best is None:
        return step, None, None, None
    played = move.move if isinstance(move, TableMove) else state.parse_move(move)
    paired = None if played == best else decision.paired_trial(played, thorough=True)
    chances = paired.chances if paired else top
    gap = gap_to(decision, chances)
    step |= {"win_chance": chances.win, "best_chance": top.win, "aim": measures(decision)[0]}
    step |= {"measure": gap.measure, "_cost": gap.size}
    if state.players == 1:
        step |= {"gold_chance": chances.gold, "best_gold_chance": top.gold}
        step |= {"silver_chance": chances.silver, "best_silver_chance": top.silver}
    if paired and gap.size >= NOTICEABLE:
        reasons = reasons_in(decision, paired)
        said = [reason.text for reason in reasons if reason.code != "better_odds"]
        why = " ".join([f"Better was '{best}': it {OFFICIAL.explain(state, best)}.", *said])
        step |= {"better": best, "why": why, "reasons": reasons}
        step["kind"] = broken_rule(state, best, played)
    return step, chances, _source_of_luck(decision, played), decision.after(played)


def _source_of_luck(decision: Decision, move: Move) -> str | None:
    """A move that uncovers several things counts under the first."""
    effects = effects_of(decision.stand_in, move)
    if decision.sees_all:
        return "heals" if effects.healed else None
    if any(effects.drawn) or move.is_flip:
        return "draws"
    if effects.healed:
        return "heals"
    return "enemies" if effects.kill and effects.after.enemies % 4 != 1 else None


def _turning_point(pairs: _Pairs, measure: str) -> TurningPoint | None:
    falls = []
    for number, (now, then) in enumerate(pairs, 1):
        stages = [("mistake", now.prospect, now.chances)] * ("better" in now.step)
        stages += [(now.source, now.chances, then.prospect)] if now.source else []
        for cause, before, after in stages:
            if before and after and now.is_searched:
                chances = getattr(before, measure), getattr(after, measure)
                falls.append(TurningPoint(number, now.step["move"], measure, cause, *chances))
    # A fall that was made good later decided nothing.
    peaks = [getattr(then.prospect, measure, 0) for _, then in pairs]
    lasting = [it for it in falls if max(peaks[it.number - 1 :]) < it.before - _DECISIVE / 2]
    worst = max(lasting, key=lambda it: it.before - it.after, default=None)
    return worst if worst and worst.before - worst.after >= _DECISIVE else None


def _one_for_each_move(points: Iterable[TurningPoint]) -> tuple[TurningPoint, ...]:
    by_number: dict[int, TurningPoint] = {}
    for point in points:
        by_number.setdefault(point.number, point)
    return tuple(by_number.values())


def _swings(pairs: _Pairs, measure: str | None) -> Iterator[Swing]:
    """With no `measure`, each is in the best that was in reach."""
    for number, (now, then) in enumerate(pairs, 1):
        if now.chances and then.prospect and now.source:
            aim = measure or now.step["aim"]
            change = getattr(then.prospect, aim) - getattr(now.chances, aim)
            yield Swing(number, now.step["move"], now.source, round(change, 4), aim)


def _luck(measure: str, pairs: _Pairs) -> Luck:
    swings = list(_swings(pairs, measure))
    totals = (round(sum(s.change for s in swings if s.source == it), 4) for it in SOURCES)
    large = [swing for swing in _swings(pairs, None) if abs(swing.change) >= NOTICEABLE]
    large.sort(key=lambda swing: -abs(swing.change))
    complete = all(now.is_searched and (then.is_searched or not now.source) for now, then in pairs)
    draws, heals, enemies = totals
    return Luck(measure, draws, heals, enemies, tuple(large[:MOST_LISTED]), complete)
