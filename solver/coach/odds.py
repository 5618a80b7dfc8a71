"""Gaps between chances, and the reasons that rest on trials."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from ...engine.official.moves import Move
from ...engine.text import points
from ..fair.common_sense import rivals_of
from ..fair.player import Chances, Decision, PairedTrial
from ..solution import Goal
from .choice import Sequel
from .facts import Fact, fact
from .level_moves import as_good, avoid
from .reasons import reasons_over
from .wording import IN_REACH, NOUNS, points_of

NEGLIGIBLE = 0.015  # A smaller gap between two moves is not worth a reason.
NOTICEABLE = 0.02  # A smaller one is within the error of the estimates, so it is no mistake.
_CLEARLY_SAFER = 0.15  # Of the trials.
_MOST_DOUBTED = 2


class Gap(NamedTuple):
    measure: str
    """A field of `Chances`."""
    size: float


def measures(decision: Decision) -> tuple[str, ...]:
    """What the player is after: the medals in reach, best first, if that is its goal; and a win."""
    state = decision.stand_in
    if decision.goal is Goal.WIN:
        return ("win",)
    # The last medal that the flips allow comes with any win.
    medals = ("gold", "silver")[state.flips : max(state.options.flips, 1)]
    return *(it for it in medals if getattr(decision.prospect, it) >= IN_REACH), "win"


def gap_to(decision: Decision, other: Chances) -> Gap:
    """The most that another move gives up. Nothing, if it makes up for that elsewhere."""
    best = decision.prospect
    gaps = [Gap(it, getattr(best, it) - getattr(other, it)) for it in measures(decision)]
    widest = max(gaps, key=lambda gap: gap.size)
    is_even = decision.worth(best) - decision.worth(other) < widest.size / 20
    return Gap(widest.measure, 0.0 if is_even else round(max(widest.size, 0.0), 4))


def hint_reasons(decision: Decision) -> tuple[list[PairedTrial], tuple[Fact, ...]]:
    """Against the most tempting other move. If that is as good, against one that is not."""
    state, best = decision.stand_in, decision.best
    assert best is not None
    rivals = rivals_of(state, best, decision.ratings)
    trials = [decision.paired_trial(rivals[0])]
    if gap_to(decision, trials[0].chances).size >= NEGLIGIBLE:
        return trials, reasons_in(decision, trials[0])

    def gaps() -> dict[Move, Gap]:
        chances = decision.chances(trials)
        return {move: gap_to(decision, chances[move]) for move in rivals}

    bad = None
    for move in [it for it, gap in gaps().items() if gap.size >= NOTICEABLE][:_MOST_DOUBTED]:
        trials.append(decision.paired_trial(move))
        if gap_to(decision, trials[-1].chances).size >= NOTICEABLE:
            bad = move
            break
    found = gaps()
    level = as_good(
        state, best, [it for it in rivals if found[it].size < NEGLIGIBLE], bad, "as good"
    )
    if bad is None:
        return trials, (level,)
    cost = f"costs {points_of(found[bad].size, found[bad].measure)}"
    return trials, (level, avoid(state, best, rivals[0], bad, sequel_of(decision), cost))


def reasons_in(decision: Decision, paired: PairedTrial) -> tuple[Fact, ...]:
    """Why the best move beats the rival: what the position shows, then what the trials did."""
    assert decision.best is not None
    state, rival, gap = decision.stand_in, paired.rival, gap_to(decision, paired.chances)
    if gap.size < NEGLIGIBLE:
        return (as_good(state, decision.best, [rival], None, "as good"),)
    found = list(reasons_over(state, decision.best, rival, sequel_of(decision)))
    safer = paired.rival_stuck - paired.stuck >= max(_CLEARLY_SAFER * paired.trials, 2)
    if safer and not rival.is_flip and not found:
        ends = "soon " * (not decision.sees_all) + ("needed a flip" if state.flips_left else "lost")
        text = (
            f"In {paired.trials} trials '{rival}' {ends} {paired.rival_stuck} times, "
            f"and this move {paired.stuck}."
        )
        counts = {"trials": paired.trials, "stuck": paired.stuck, "rival_stuck": paired.rival_stuck}
        found.append(fact("safer", text, over=rival, **counts))
    text = f"Its chance of {NOUNS[gap.measure]} is {points(gap.size)} above that of '{rival}'."
    return *found, fact("better_odds", text, over=rival, measure=gap.measure, gain=gap.size)


def sequel_of(decision: Decision) -> Sequel:
    return cache(partial(tuple, _next_hints(decision)))


def _next_hints(decision: Decision) -> Iterator[Move]:
    later = decision.after(decision.best) if decision.best else None
    if later and later.best:
        yield later.best
        yield from () if later.best.is_turn else _next_hints(later)
