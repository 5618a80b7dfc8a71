"""The answers for a round of Origin Story, which has a score to be sure of, as text."""

from collections.abc import Iterator
from typing import Any

from ..engine.game import Game, rules_for
from ..engine.text import counted
from ..games.origin import Choice
from ..solver.adversarial.results import GameValue, ValueBounds, ValueHint, ValueReview, bounds_text
from .text import NO_MOVES, line_of_play, wrapped

_ADVICE = {
    "hero": "Choose hero.",
    "villain": "Choose villain.",
    "either": "Either choice scores the same.",
    None: "Which to choose is not proved.",
}
_CUT_SHORT = "The search reached its limits; allow more with --nodes or --time."


def value_lines(game: Game[Any], found: GameValue[Any] | Choice) -> Iterator[str]:
    if isinstance(found, Choice):
        yield f"As a hero, seat 1 can be sure of {_amount(found.hero, 'trick')}."
        yield f"As a villain, {_villain(found.villain)}."
        yield _ADVICE[found.best]
        if found.best in ("hero", "villain") and found.best != found.alignment:
            yield f"To see how, set the alignment to {found.best}."
        is_proved, played = found.hero.optimal and found.villain.optimal, found.played
    else:
        yield f"Seat 1 can be sure of {_amount(found, 'point')}."
        is_proved, played = found.optimal, found
    yield from () if is_proved else (_CUT_SHORT,)
    if played.line:
        quality = "The best play of all seats" if played.optimal else "The safest move found"
        yield from ("", f"{quality}, with seat 1 as a {game.state.table.alignment}:")
        yield from line_of_play(rules_for(game), game.state, played.line)


def value_hint_lines(game: Game[Any], found: ValueHint[Any]) -> Iterator[str]:
    if found.move:
        yield f"{rules_for(game).mover(game.state)}{found.move}"
    yield from wrapped(found.why)
    if found.moves:
        yield from ("", "The points that seat 1 is sure of after each move:")
        yield from (f"  {rated.move:<9} {bounds_text(rated)}" for rated in found.moves)


def value_review_lines(game: Game[Any], found: ValueReview[Any]) -> Iterator[str]:
    yield f"At the start, seat 1 can be sure of {_amount(found, 'point')}."
    yield from [""] if found.moves else []
    for number, (state, step) in enumerate(zip(game.states, found.moves, strict=False), 1):
        loss = f"  gave away {counted(step.gave_away, 'point')}" if step.gave_away else ""
        loss += f"; better: {step.better}" if step.better else ""
        mover = rules_for(game).mover(state)
        yield f"{number:>4}. {mover}{step.move:<9} {bounds_text(step)}{loss}"
    yield ""
    if not found.moves:
        yield NO_MOVES
    elif not all(step.optimal for step in (found, *found.moves)):
        yield f"Some moves were not judged. {_CUT_SHORT}"
    elif found.losing_move:
        yield f"Move {found.losing_move} is the first with which seat 1 gave points away."
    else:
        yield "Seat 1 gave no points away."


def _amount(found: ValueBounds, noun: str) -> str:
    return f"{bounds_text(found)} {noun}{'s' * (found.value != 1)}"


def _villain(found: ValueBounds) -> str:
    if found.value is None:
        return "it is not settled whether seat 1 can lose every trick"
    if found.value:
        return f"seat 1 can lose every trick, for {found.value} points"
    return "seat 1 can be made to take a trick, and scores 0"
