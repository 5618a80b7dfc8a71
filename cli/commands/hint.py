"""`regicide hint`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from ...api import commands
from ...engine.game import Game, rules_for
from ...solver.adversarial.results import ValueHint
from ...solver.analysis.hint import HINT_NODES, Hint
from ...solver.limit import Limit
from ..arguments import game_input, limits
from ..command import Reply, command, interruptible
from ..text import assumption_lines, wrapped
from ..value_text import value_hint_lines

if TYPE_CHECKING:
    from ...solver.analysis.fair_hint import FairHint

_MOST_SHOWN = 200


@command(
    examples="""
    regicide hint --seed 42
    regicide hint game.txt --moves "play 9D" --all
    regicide hint game.txt --fair
    """
)
@click.option("--all", is_flag=True, help="Rate every legal move.")
@click.option("--fair", is_flag=True, help="Use only what the seat to move can see.")
@limits(str(HINT_NODES))
@game_input
def hint(game: Game[Any], limit: Limit, **asked: Any) -> Reply:
    """Give the best move, and why.

    GAME is a game file, or - for standard input. The hint looks at every card, hidden or not,
    unless --fair is given or the game is at a real table.
    """
    with interruptible() as stop:
        found = commands.hint(game, limit, stop, **asked)
    if isinstance(found, ValueHint):
        return Reply(found.to_dict(), lambda: value_hint_lines(game, found))
    if isinstance(found, Hint):
        return Reply(found.to_dict(), lambda: _open_lines(game, found, asked["all"]))
    return Reply(found.to_dict(), lambda: _fair_lines(found, asked["all"]))


def _open_lines(game: Game[Any], found: Hint[Any], all_moves: bool) -> Iterator[str]:
    rules = rules_for(game)
    if found.move:
        yield f"{rules.mover(game.state)}{found.move}"
    yield from wrapped(found.why)
    if all_moves:
        rows = []
        for rated in found.moves[:_MOST_SHOWN]:
            medal = None if rated.flips is None else rules.medal(game.state, rated.flips)
            rows.append((rated.move, f"{rated.verdict}{f' with {medal}' if medal else ''}"))
        yield from _table(rows)
        if more := len(found.moves) - len(rows):
            yield f"  ... and {more:,} more; --json lists them all."
    yield from assumption_lines(game)


def _fair_lines(found: "FairHint", all_moves: bool) -> Iterator[str]:
    if found.move:
        yield found.move
    yield from wrapped(found.why)
    if all_moves:
        yield from _table([(rated.move, f"{rated.win_chance:4.0%}") for rated in found.moves])


def _table(rows: list[tuple[Any, str]]) -> Iterator[str]:
    if rows:
        yield ""
        width = max(len(move) for move, _ in rows)
        yield from (f"  {move:<{width}}  {rating}" for move, rating in rows)
