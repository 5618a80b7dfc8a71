"""Gaps between chances, and the reasons that rest on trials."""

from typing import NamedTuple

from ...engine.text import points
from ..fair.player import Chances, Decision, PairedTrial
from ..solution import Goal
from .facts import Fact, fact
from .reasons import reasons_over
from .wording import NOUNS

NEGLIGIBLE = 0.005  # A smaller gap between two moves is not worth a reason.
_CLEARLY_SAFER = 0.15  # Of the trials.


class Gap(NamedTuple):
    measure: str
    """A field of `Chances`."""
    size: float


def measures(decision: Decision) -> tuple[str, ...]:
    """What the player is after: the best medal that is left, if that is its goal, and the win."""
    state = decision.stand_in
    if decision.goal is Goal.WIN or (state.flips and not state.flips_left):
        return ("win",)
    return ("gold", "silver")[state.flips], "win"


def gap_to(decision: Decision, other: Chances) -> Gap:
    """The most that another move gives up. Nothing, if it makes up for that elsewhere."""
    best = decision.prospect
    gaps = [Gap(it, getattr(best, it) - getattr(other, it)) for it in measures(decision)]
    widest = max(gaps, key=lambda gap: gap.size)
    is_even = decision.worth(best) - decision.worth(other) < widest.size / 10
    return Gap(widest.measure, 0.0 if is_even else round(max(widest.size, 0.0), 4))


def reasons_in(decision: Decision, paired: PairedTrial) -> tuple[Fact, ...]:
    """Why the best move beats the rival: what the position shows, then what the trials did."""
    assert decision.best is not None
    rival, gap = paired.rival, gap_to(decision, paired.chances)
    if gap.size < NEGLIGIBLE:
        text = f"It hardly matters: '{rival}' is about as good."
        return (fact("no_difference", text, over=rival),)
    found = list(reasons_over(decision.stand_in, decision.best, rival))
    safer = paired.rival_stuck - paired.stuck >= max(_CLEARLY_SAFER * paired.trials, 2)
    if safer and not rival.is_flip and len(found) < 2:
        ends = "needed a flip" if decision.stand_in.flips_left else "lost"
        text = (
            f"In {paired.trials} trials '{rival}' soon {ends} {paired.rival_stuck} times, "
            f"and this move {paired.stuck}."
        )
        counts = {"trials": paired.trials, "stuck": paired.stuck, "rival_stuck": paired.rival_stuck}
        found.append(fact("safer", text, over=rival, **counts))
    text = f"Its chance of {NOUNS[gap.measure]} is {points(gap.size)} above that of '{rival}'."
    if gap.size < 0.01:
        text = f"Its chance of {NOUNS[gap.measure]} is a little above that of '{rival}'."
    return *found, fact("better_odds", text, over=rival, measure=gap.measure, gain=gap.size)
