"""A game's moves, each judged by what its seat knew, with the luck told apart from the skill."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Any

from ...engine.base import BaseMove, Status
from ...engine.errors import OptionError, quoted
from ...engine.game import Game, positions_of, rules_for
from ...engine.hidden.observer import movers_views
from ...engine.hidden.table_moves import TableMove
from ...engine.official.effects import effects_of
from ...engine.official.moves import Move
from ...engine.official.variant import OFFICIAL
from ...engine.text import counted, listed, percent
from ..fair.player import Chances, Decision
from ..limit import Limit
from ..solution import Goal, Verdict
from .facts import Fact
from .odds import gap_to, measures, reasons_in
from .wording import NOUNS, gave_or_took, points_of, stake

NOTICEABLE = 0.02  # Smaller gaps between two moves are within the error of the estimates.
MOST_LISTED = 5
SOURCES = ("draws", "heals", "enemies")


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


@dataclass(frozen=True)
class FairReview:
    """A review that does not peek. It estimates, and proves only what no shuffle can change."""

    moves: tuple[FairStep, ...]
    goal: Goal = Goal.WIN
    win_chance: float | None = None
    """At the start."""
    gold_chance: float | None = None
    luck: Luck = Luck()
    verdict: Verdict = Verdict.UNKNOWN
    """Of the start."""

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
        """The start, what was not judged, the moves and the luck, in a sentence each."""
        return " ".join(filter(None, (self._start(), self._gaps(), self._skill(), self._fortune())))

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
                "cost": step.cost,
                "measure": step.measure,
                "why": step.why,
                "reasons": [reason.to_dict() for reason in step.reasons],
            }
            for step in self.moves
        ]
        keys = ("move", "better", "cost", "measure", "why", "reasons")
        swings = [{**vars(swing), "move": str(swing.move)} for swing in self.luck.swings]
        return {
            "verdict": self.verdict.value,
            "goal": self.goal.value,
            "summary": self.summary,
            "complete": self.complete,
            "start": {"win_chance": self.win_chance, "gold_chance": self.gold_chance},
            "mistakes": [{"number": n} | {k: moves[n - 1][k] for k in keys} for n in self.mistakes],
            "luck": {**vars(self.luck), "swings": swings},
            "moves": moves,
            "losing_move": self.losing_move,
            "costliest_move": self.costliest_move,
        }

    def _start(self) -> str:
        chance = self.gold_chance if self.luck.measure == "gold" else self.win_chance
        if chance is None:
            return ""
        noun = NOUNS[self.luck.measure]
        return f"At the start the chance of {noun} was {percent(chance, about=True)}."

    def _gaps(self) -> str:
        if self.complete:
            return ""
        judged = sum(step.judged for step in self.moves)
        unseen = sum(step.win_chance is None for step in self.moves)
        hurried = len(self.moves) - judged - unseen
        causes = [f"{unseen} came from a hand that was not seen"] * bool(unseen)
        causes += [f"for {hurried} the search was cut short"] * bool(hurried)
        return f"Judged {judged} of {counted(len(self.moves), 'move')}: {', and '.join(causes)}."

    def _skill(self) -> str:
        costs = {
            it: sum(step.cost for step in self.moves if step.better and step.measure == it)
            for it in NOUNS
        }
        said = [points_of(cost, measure) for measure, cost in costs.items() if cost]
        if not any(step.judged for step in self.moves):
            return f"At first sight, mistakes cost {listed(said)}." if said else ""
        if said:
            return f"{'Mistakes' if self.complete else 'The mistakes found'} cost {listed(said)}."
        return f"{'No move' if self.complete else 'None of those judged'} cost 2 points or more."

    def _fortune(self) -> str:
        names = ("the draws", "the heals", "the order of the enemies")
        said = [
            f"{name} {gave_or_took(change)}"
            for name, source in zip(names, SOURCES, strict=True)
            if abs(change := getattr(self.luck, source)) >= 0.005
        ]
        if said:
            where = "In luck" if self.luck.complete else "In the part of the luck that was measured"
            return f"{where}, {listed(said)} of {stake(self.luck.measure)}."
        if not self.luck.complete:
            return "Not all of the luck was measured." if self.moves else ""
        if self.luck.swings:
            return "Good and bad luck evened out."
        return "Luck made no difference." if self.moves else ""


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
    prospects: list[Chances | None] = []
    verdicts, judged, searched = [], [], []
    measure = "win"
    for place, seen in enumerate(positions if known_order else movers_views(positions)):
        decision = Decision(seen, limit, stop, goal)
        can_tell = decision.best is not None or seen.status is not Status.PLAYING
        prospects.append(decision.prospect if can_tell else None)
        verdicts.append(decision.verdict)
        if not place and measures(decision)[0] == "gold":
            measure = "gold"
        if place < len(game.moves):
            judged.append(_judged(game.moves[place], decision))
        searched.append(can_tell and not decision.is_cut_short)
    steps = tuple(
        FairStep(**step, verdict=verdicts[place + 1], _is_cut_short=not searched[place])
        for place, (step, _, _) in enumerate(judged)
    )
    has_all_luck = all(
        searched[place] and (searched[place + 1] or not source)
        for place, (_, _, source) in enumerate(judged)
    )
    start, solo = prospects[0], decision.stand_in.players == 1
    return FairReview(
        moves=steps,
        goal=decision.goal,
        win_chance=start.win if start else None,
        gold_chance=start.gold if start and solo else None,
        luck=_luck(measure, list(_swings(measure, judged, prospects[1:])), has_all_luck),
        verdict=verdicts[0],
    )


_Judged = tuple[dict[str, Any], Chances | None, str | None]
"""The fields of a step, its chances, and the source of any luck in it."""


def _judged(move: BaseMove, decision: Decision) -> _Judged:
    state, best = decision.stand_in, decision.best
    step: dict[str, Any] = {"move": move, "seat": state.seat}
    if best is None:
        return step, None, None
    played = move.move if isinstance(move, TableMove) else state.parse_move(move)
    paired = None if played == best else decision.paired_trial(played)
    chances = paired.chances if paired else decision.prospect
    gap = gap_to(decision, chances)
    step |= {"win_chance": chances.win, "best_chance": decision.prospect.win}
    step |= {"measure": gap.measure, "_cost": gap.size}
    if state.players == 1:
        step |= {"gold_chance": chances.gold, "best_gold_chance": decision.prospect.gold}
    if paired and gap.size >= NOTICEABLE:
        reasons = reasons_in(decision, paired)
        said = [reason.text for reason in reasons if reason.code != "better_odds"]
        why = " ".join([f"Better was '{best}': it {OFFICIAL.explain(state, best)}.", *said])
        step |= {"better": best, "why": why, "reasons": reasons}
    return step, chances, _source_of_luck(decision, played)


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


def _swings(
    measure: str, judged: Sequence[_Judged], afterwards: Sequence[Chances | None]
) -> Iterator[Swing]:
    for number, ((step, before, source), after) in enumerate(
        zip(judged, afterwards, strict=True), 1
    ):
        if before and after and source:
            change = getattr(after, measure) - getattr(before, measure)
            yield Swing(number, step["move"], source, round(change, 4))


def _luck(measure: str, swings: Sequence[Swing], complete: bool) -> Luck:
    totals = (round(sum(s.change for s in swings if s.source == it), 4) for it in SOURCES)
    large = sorted((s for s in swings if abs(s.change) >= NOTICEABLE), key=lambda s: -abs(s.change))
    draws, heals, enemies = totals
    return Luck(measure, draws, heals, enemies, tuple(large[:MOST_LISTED]), complete)
