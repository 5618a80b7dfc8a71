"""`regicide play`."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from importlib import import_module
from typing import Any

import click

from ...api import commands
from ...api.inputs import message_of, take_table
from ...engine.game import Game
from ...engine.text import counted, printable
from ...engine.variants import DEFAULT_RULES
from ...solver.dispatch import heals_are_unknown
from ...solver.fair.player import checked_goal
from ...solver.limit import Limit
from ..arguments import OUTPUT_FILE, flags, game_input, game_path, limits
from ..autosave import Autosave
from ..command import command, note, say
from ..prompts import ask_for_a_new_game
from ..session import Session


def _game_input_or_prompts(callback: Callable[..., None]) -> Callable[..., None]:
    """With neither GAME nor --seed, the player is asked for the cards on the table."""
    from_input = game_input(callback)

    @wraps(from_input)
    def either(game: str | None, seed: str | None, moves: Any, **others: Any) -> None:
        if game == "-":
            raise click.UsageError("play reads its moves from standard input; give GAME as a file")
        _prepare_input()
        if game is not None or seed is not None:
            return from_input(game=game, seed=seed, moves=moves, **others)
        table, save = take_table(others), others["save"]
        if table.pop("rules", DEFAULT_RULES) != DEFAULT_RULES:
            raise click.UsageError("under these rules, give a game file or --seed")
        checked_goal(others["goal"], table.get("players", 1))
        try:
            goes_on = save and os.path.isfile(save) and os.path.getsize(save)
            start = Game.load(save) if goes_on else ask_for_a_new_game(table)
        except EOFError:
            raise click.UsageError(
                "type your hand and the enemy, or give a game file or --seed"
            ) from None
        return callback(game=start.play(*moves), **others | {"hints": others["hints"] is not False})

    return either


@command(
    examples="""
    regicide play
    regicide play --seed 42 --fair --hints
    regicide play table.txt --save table.txt
    """,
    json=False,
)
@click.option("--fair", is_flag=True, help="Show, and hint from, only what the seat to move sees.")
@flags(commands.hint, "goal")
@click.option(
    "--hints/--no-hints",
    default=None,
    help="Give a hint at every move, unasked.  [default: only with no GAME or --seed]",
)
@click.option("--save", type=OUTPUT_FILE, metavar="FILE", help="Keep the game here as it goes.")
@limits("those of hint")
@_game_input_or_prompts
def play(
    game: Game[Any],
    fair: bool,
    goal: str | None,
    hints: bool | None,
    save: str | None,
    limit: Limit,
) -> None:
    """Play a game in the terminal, with hints, undo and save.

    With no GAME or --seed, it plays along with real cards: it asks for your hand and the enemy,
    and then for each card drawn. So it does for a game file that has unseen cards ('?').

    Every move is saved as it is made: to the file of --save, or else to a new file with
    '-played' in its name. If the file of --save holds this game already, play goes on from its
    last move. GAME itself changes only if you save to it, and then only in its moves.
    """
    if goal is not None:
        position = game.view() if fair or game.is_real_table else game.state
        heals_are_unknown(position, fair or game.is_real_table, goal, None)
        checked_goal(goal, position.players)
    autosave = Autosave(game, game_path(), save, note)
    if autosave.game != game:
        say(f"Going on with the saved game, after {counted(len(autosave.game.moves), 'move')}.")
    session = Session(autosave.game, fair, limit, autosave, goal, bool(hints))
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
