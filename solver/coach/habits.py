"""A player's commonest kinds of mistake, over several reviewed games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ...engine.errors import OptionError, quoted
from ...engine.text import counted
from .rules_of_thumb import OTHER, RULES


@dataclass(frozen=True)
class Habit:
    """A rule of thumb that was broken, at a cost."""

    kind: str
    mistakes: int
    games: int
    """Those with at least one such mistake."""
    fault: str
    """Such as `paying with a Diamond`."""
    advice: str


def habits(reviews: Iterable[Any]) -> tuple[Habit, ...]:
    """The kinds of mistake in some reviews, the commonest first. Those of no kind are left out."""
    try:
        return habits_in([[step.kind for step in review.moves] for review in reviews])
    except (AttributeError, TypeError):
        raise OptionError(f"habits takes a list of reviews, not {quoted(reviews)}") from None


def habits_in(games: Sequence[Sequence[str | None]]) -> tuple[Habit, ...]:
    """Of the kind of each move of each game."""
    counts = Counter(kind for kinds in games for kind in kinds)
    found = (
        Habit(code, counts[code], sum(code in kinds for kinds in games), rule.fault, rule.advice)
        for rule in RULES
        if counts[code := rule.code]
    )
    return tuple(sorted(found, key=lambda habit: -habit.mistakes))


def habit_text(games: Sequence[Sequence[str | None]]) -> str:
    over = f"Over {counted(len(games), 'reviewed game')}"
    if not (found := habits_in(games)):
        others = any(OTHER in kinds for kinds in games)
        return f"{over}, no mistake {'broke a rule of thumb' if others else 'was found'}."
    top = found[0]
    often = f"{counted(top.mistakes, 'time')}, in {counted(top.games, 'game')}"
    return f"{over}, your commonest mistake is {top.fault}: {often}. {top.advice}"
