"""`regicide fix`."""

from typing import Any

from ...api import commands
from ...engine.game import Game
from ..arguments import flags, game_input
from ..command import Reply, command


@command(examples="regicide fix table.txt --typed 9H --meant 9D")
@flags(commands.fix)
@game_input
def fix(game: Game[Any], **asked: str) -> Reply:
    """Fix a mistyped card in a game at a real table, and print the game.

    The card is changed where it was last drawn, turned up or dealt. GAME itself is not changed.
    """
    found = commands.fix(game, **asked)
    return Reply(found.to_dict(), lambda: found.game.to_text().splitlines())
