"""A fair review in plain words, led by what decided the game."""

from collections.abc import Iterator, Sequence

from ...engine.text import capitalized, counted, listed, percent
from .review_steps import FairStep, Luck, TurningPoint
from .wording import NOUNS, SOURCES

_MARKED_LUCK = 0.05
_LOSSES = {"win": "the game was lost", "silver": "silver went", "gold": "gold went"}
_SOURCES = {"draws": "the draws", "heals": "the heals", "enemies": "the order of the enemies"}


def summary_of(
    steps: Sequence[FairStep],
    outcome: str | None,
    turning_points: Sequence[TurningPoint],
    start: float | None,
    luck: Luck,
) -> str:
    said = [*_story(steps, outcome, turning_points)]
    if start is not None:
        chance = percent(start, about=True)
        said.append(f"At the start the chance of {NOUNS[luck.measure]} was {chance}.")
    if steps:
        said += [_gaps(steps), _skill(steps), _fortune(luck)]
    return " ".join(filter(None, said))


def _story(
    steps: Sequence[FairStep], outcome: str | None, points: Sequence[TurningPoint]
) -> Iterator[str]:
    if outcome == "lost" and not any(point.measure == "win" for point in points):
        is_whole = steps and all(step.judged for step in steps)
        yield f"The game was lost{', though no single move or card decided it' * bool(is_whole)}."
    elif outcome and outcome != "lost":
        yield f"The game was won{f' with {outcome}' * (outcome != 'won')}."
    for point in points:
        step, loss = steps[point.number - 1], _LOSSES[point.measure]
        if point.measure == "win" and not outcome:
            loss = "the game was as good as lost"
        fall = f"{NOUNS[point.measure]} from {percent(point.before)} to {percent(point.after)}"
        move = point.move.partition(" draw ")[0].partition(" reveal ")[0]
        if point.cause == "mistake":
            how = f": '{move}' took the chance of {fall}, and '{step.better}' was better"
        else:
            how = f", by bad luck: {SOURCES[point.cause]} after '{move}' took the chance of {fall}"
        yield f"{capitalized(loss)} at move {point.number}{how}."


def _gaps(steps: Sequence[FairStep]) -> str:
    judged = sum(step.judged for step in steps)
    if judged == len(steps):
        return ""
    unseen = sum(step.win_chance is None for step in steps)
    hurried = len(steps) - judged - unseen
    causes = [f"{unseen} came from a hand that was not seen"] * bool(unseen)
    causes += [f"for {hurried} the search was cut short"] * bool(hurried)
    return f"Judged {judged} of {counted(len(steps), 'move')}: {', and '.join(causes)}."


def _skill(steps: Sequence[FairStep]) -> str:
    mistakes = sum(bool(step.better) for step in steps)
    moves, judged = counted(mistakes, "move"), [step.judged for step in steps]
    if not any(judged):
        return f"At first sight, {moves} cost 2 points or more." if mistakes else ""
    if not mistakes:
        return f"{'No move' if all(judged) else 'None of those judged'} cost 2 points or more."
    return f"{'In all,' if all(judged) else 'At least'} {moves} cost 2 points or more."


def _fortune(luck: Luck) -> str:
    changes = {name: getattr(luck, source) for source, name in _SOURCES.items()}
    sides = {
        "for you": [name for name, change in changes.items() if change >= _MARKED_LUCK],
        "against you": [name for name, change in changes.items() if change <= -_MARKED_LUCK],
    }
    if said := [f"{listed(names)} went {side}" for side, names in sides.items() if names]:
        where = "On the whole" if luck.complete else "In the part of the luck that was measured"
        return f"{where}, {'; '.join(said)}."
    if not luck.complete:
        return "Not all of the luck was measured."
    return "Luck played little part." if not luck.swings else "Good and bad luck came and went."
