"""`regicide fix`."""

from typing import Any

from ...api import commands
from ...engine.formats.fields import WrittenMove
from ...engine.game import Game
from ..arguments import flags, unplayed_game_input
from ..command import Reply, command


@command(
    examples="""
    regicide fix table.txt --typed 9H --meant 9D
    regicide fix table.txt --move 4 --meant "pay 9C"
    regicide fix table.txt --move 5 --insert --meant "play 3S; pay 7H"
    regicide fix table.txt --move 5 --through 6 --remove
    """
)
@flags(commands.fix)
@unplayed_game_input
def fix(start: Game[Any], moves: tuple[WrittenMove, ...], **asked: Any) -> Reply:
    """Fix a wrong move or a mistyped card, keep the later moves, and print the game.

    A card, which only a game at a real table has to fix, is changed where it was last drawn,
    turned up or dealt. If a later move no longer fits, the error names the first.
    GAME itself is not changed.
    """
    found = commands.fix(start, moves, **asked)
    return Reply(found.to_dict(), lambda: found.game.to_text().splitlines())
