"""`regicide discard`."""

from collections.abc import Iterator
from typing import Any

from ...api import commands
from ...engine.game import Game
from ...solver.analysis.discard import DISCARD_NODES
from ...solver.limit import Limit
from ..arguments import flags, game_input, limits
from ..command import Reply, command, interruptible
from ..text import assumption_lines, wrapped

_MOST_SHOWN = 10  # As text, unless --top says otherwise.


@command(
    examples="""
    regicide discard --seed 42 --moves "play 5C"
    regicide discard game.txt --keep "9D 10D" --top 3
    regicide discard game.txt --then "play 9C; play 10D"
    """
)
@flags(commands.discard)
@limits(f"{DISCARD_NODES:,}")
@game_input
def discard(game: Game[Any], limit: Limit, **asked: Any) -> Reply:
    """Say what to pay for the attack that is owed, best first.

    GAME is a game file, or - for standard input. With the deal known, payments that keep the game
    winnable come first; otherwise those that keep the strongest hand.
    """
    fair = asked["fair"] or game.is_real_table
    with interruptible() as stop:
        found = commands.discard(game, limit, stop, **asked)

    def text() -> Iterator[str]:
        shown = found.options[: asked["top"] or _MOST_SHOWN]
        yield from () if shown else wrapped(found.why)
        for option in shown:
            yield option.move
            yield from wrapped(f"  {option.why}", indent=2)
            yield from wrapped(f"  {'; '.join(option.line)}", indent=2) if option.line else ()
        if more := len(found.options) - len(shown):
            yield f"... and {more:,} more; --top {len(found.options)} shows them all."
        if shown and not found.complete:
            yield "A limit was reached, so there may be others."
        yield from () if fair else assumption_lines(game)

    return Reply(found.to_dict(), text)
