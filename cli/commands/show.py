"""`regicide show`."""

from collections.abc import Iterator
from typing import Any

from ...api import commands
from ...engine.base import Status
from ...engine.game import Game, positions_of
from ...engine.text import counted
from ..arguments import game_input
from ..command import Reply, command
from ..text import position_lines, wrapped

_MOST_SHOWN = 100


@command(
    examples="""
    regicide show --seed 42 --players 2
    regicide show game.txt --moves "play 9D; pay 10H" --json
    """
)
@game_input
def show(game: Game[Any]) -> Reply:
    """Show a position and its legal moves.

    GAME is a game file, or - for standard input. The JSON is itself a game file.
    """
    state, data = positions_of(game)[-1], commands.show(game)
    count, legal = data["legal_count"], data.get("legal")

    def text() -> Iterator[str]:
        yield from position_lines(game)
        yield ""
        if state.status is not Status.PLAYING:
            yield f"The game is {state.status}."
        elif not count:
            yield "The seat to move has unseen cards, so its moves cannot be listed."
        elif legal and count <= _MOST_SHOWN:
            # No-break spaces keep each move on one line.
            moves = "; ".join(move.replace(" ", "\xa0") for move in legal)
            lines = wrapped(f"{counted(count, 'legal move')}: {moves}", indent=2)
            yield from (line.replace("\xa0", " ") for line in lines)
        else:
            yield f"{counted(count, 'legal move')}{'; --json lists them' if legal else ''}."

    return Reply(data, text)
