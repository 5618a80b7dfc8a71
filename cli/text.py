"""Games and lines of play, as text that a player can follow with cards in hand."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ..engine.base import BaseMove, BaseState
from ..engine.game import Game, assumption_of, positions_of, rules_for
from ..engine.official.text import describe
from ..engine.text import counted, printable
from ..engine.variants import RuleSet, table_text

if TYPE_CHECKING:
    from ..engine.hidden.view import View

NO_MOVES = "There are no moves to review; list them under 'moves:', or give --moves."

_WIDTH = 100
_MOVE_COLUMN = 20


def position_lines(game: Game[Any], any_shuffle: bool = False) -> Iterator[str]:
    """The game's name, its position, and anything that was assumed about it."""
    rules = rules_for(game)
    heading = [] if game.seed is None else [f"Seed {printable(game.seed)}"]
    heading.append(table_text(rules.name, rules.table_of(positions_of(game)[0])))
    heading += [f"after {counted(len(game.moves), 'move')}"] if game.moves else []
    if game.title:
        yield printable(game.title)
    yield ", ".join(heading)
    yield ""
    for line in rules.describe(positions_of(game)[-1]):
        yield from wrapped(line, indent=9)
    yield from () if any_shuffle else assumption_lines(game)


def view_lines(view: "View") -> Iterator[str]:
    """A position as one seat sees it."""
    for line in describe(view):
        yield from wrapped(line, indent=9)


def assumption_lines(game: Game[Any]) -> Iterator[str]:
    if assumption := assumption_of(game):
        yield ""
        yield from wrapped(assumption)


def line_of_play(rules: RuleSet[Any], state: BaseState, line: Iterable[BaseMove]) -> Iterator[str]:
    """Numbered by turns, under a heading for each enemy, with what each move does."""
    stage, turn = None, 0
    for move in line:
        if stage != (stage := rules.stage(state)):
            yield from ("", stage) if stage else ("",)
        turn += move.is_turn
        number = f"{turn}." if move.is_turn else ""
        written = f"{rules.mover(state)}{move:<{_MOVE_COLUMN}}"
        yield f"{number:>5} {written}  {rules.narrate(state, move)}"
        state = state.apply(move)


def wrapped(text: str, indent: int = 0) -> list[str]:
    return textwrap.wrap(text, _WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)
