"""`regicide play`."""

import io
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from ...api.inputs import message_of
from ...engine.autosave import Autosave
from ...engine.game import Game
from ...solver.limit import Limit
from ..arguments import OUTPUT_FILE, game_input, game_path, limits
from ..command import command, note, say
from ..session import Session
from ..text import counted, printable


@command(
    examples="""
    regicide play --seed 42 --fair
    regicide play table.txt --save table.txt
    """,
    json=False,
)
@click.option("--fair", is_flag=True, help="Show, and hint from, only what the seat to move sees.")
@click.option("--save", type=OUTPUT_FILE, metavar="FILE", help="Keep the game here as it goes.")
@limits("those of hint")
@game_input
def play(game: Game[Any], fair: bool, save: str | None, limit: Limit) -> None:
    """Play a game in the terminal, with hint, undo and save.

    GAME is a game file. If it has unseen cards ('?'), you are asked for each card drawn.

    Every move is saved as it is made: to the file of --save, or else to a new file with
    '-played' in its name. If the file of --save holds this game already, play goes on from its
    last move. GAME itself changes only if you save to it, and then only in its moves.
    """
    if click.get_current_context().params.get("game") == "-":
        raise click.UsageError("play reads its moves from standard input; give GAME as a file")
    _prepare_input()
    autosave = Autosave(game, game_path(), save, note)
    if autosave.game != game:
        say(f"Going on with the saved game, after {counted(len(autosave.game.moves), 'move')}.")
    session = Session(autosave.game, fair, limit, autosave)
    try:
        session.run()
    finally:
        _part(session.game, autosave)


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty():
            with suppress(ImportError):
                import_module("readline")  # Gives `input` line editing and a history.


def _part(game: Game[Any], autosave: Autosave) -> None:
    try:
        path = autosave.finish(game)
    except OSError as error:
        note(f"The game could not be saved ({message_of(error)}). Its game file follows.")
        say(game.to_text())
        return
    if game.moves:
        say(f"\nMoves: {'; '.join(game.moves)}")
    if path:
        say(f"Saved to {printable(path)}, with {counted(len(game.moves), 'move')}.")
