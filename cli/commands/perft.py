"""`regicide perft`."""

from typing import Any

from ...api import commands
from ...engine.game import Game
from ..arguments import flags, game_input
from ..command import Reply, command


@command(examples="regicide perft --seed 42 --depth 6")
@flags(commands.perft)
@game_input
def perft(game: Game[Any], depth: int) -> Reply:
    """Count the legal sequences of exactly --depth moves.

    Two programs that agree on these counts very likely agree on the rules. GAME is a game file,
    or - for standard input.
    """
    found = commands.perft(game, depth=depth)
    return Reply(found, lambda: [str(found["nodes"])])
