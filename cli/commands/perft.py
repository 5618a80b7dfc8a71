"""`regicide perft`."""

from typing import Any

import click

from ...api import commands
from ...engine.base import MAX_PERFT_DEPTH
from ...engine.game import Game
from ..arguments import WHOLE_NUMBER, game_input
from ..command import Reply, command


@command(examples="regicide perft --seed 42 --depth 6")
@click.option(
    "--depth",
    type=WHOLE_NUMBER,
    required=True,
    help=f"0 to {MAX_PERFT_DEPTH}. Each step takes several times as long as the last.",
)
@game_input
def perft(game: Game[Any], depth: int) -> Reply:
    """Count the legal sequences of exactly --depth moves.

    Two programs that agree on these counts very likely agree on the rules. GAME is a game file,
    or - for standard input.
    """
    found = commands.perft(game, depth=depth)
    return Reply(found, lambda: [str(found["nodes"])])
