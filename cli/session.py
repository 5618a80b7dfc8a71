"""A game played in the terminal, a line at a time."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..api.inputs import message_of
from ..engine.autosave import Autosave
from ..engine.base import Status
from ..engine.cards import Card
from ..engine.errors import InvalidMoveError, RegicideError, did_you_mean, quoted
from ..engine.formats.move_lists import split_moves, within_limit
from ..engine.game import Game, positions_of, rules_for
from ..engine.hidden.real_table import RealTable
from ..engine.hidden.table_moves import TableMove
from ..solver.analysis.hint import hint
from ..solver.limit import Limit
from .command import note, say
from .text import counted, position_lines, printable, view_lines, wrapped

HELP = """\
Type a move, such as 'play 9D' or just its cards, or one of:
  hint          the best move, and why
  moves         the legal moves
  undo [N]      take back the last move, or the last N
  save [FILE]   write a game file
  show          the position again
  quit          stop; so do Ctrl-C and the end of input"""

_LONGEST_LINE = 100_000
_MOVES_LISTED = 300
_CANCEL = ("undo", "cancel")


class Session:
    """`game` always holds every move that was made, however `run` ends."""

    def __init__(self, game: Game[Any], fair: bool, limit: Limit, autosave: Autosave) -> None:
        self.game = game
        self._fair = fair or game.is_real_table
        self._limit = limit
        self._autosave = autosave
        self._warned = False
        self._commands: dict[str, Callable[[str], None]] = {
            "hint": self._hint,
            "moves": self._list_moves,
            "undo": self._undo,
            "save": self._save,
            "show": self._show,
            "help": lambda _: say(HELP),
            "quit": _quit,
            "exit": _quit,
        }

    def run(self) -> None:
        """Until `quit` or the end of input. A finished game stays open, for `undo` and `save`."""
        self._show()
        say("Type a move, or help.")
        with suppress(EOFError):
            while True:
                try:
                    self._obey(_ask("> "))
                except BrokenPipeError:
                    raise
                except (RegicideError, OSError) as error:
                    note(f"Error: {printable(message_of(error))}")

    def _obey(self, line: str) -> None:
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        if command := self._commands.get(word.lower()):
            command(rest)
            return
        before = self.game
        try:
            for move in within_limit(split_moves(line)):
                self._play(move.text)
        except InvalidMoveError:
            if suggestion := did_you_mean(word, self._commands):
                raise InvalidMoveError(f"{quoted(word)} is not a move{suggestion}") from None
            raise
        finally:
            if self.game is not before:
                self._show()

    def _play(self, text: str) -> None:
        position = positions_of(self.game)[-1]
        move = position.parse_move(text)
        if isinstance(position, RealTable):
            move = _with_what_it_uncovers(position, move)
        self._change(self.game.play(move))
        say(move if self._fair else f"{move}: {rules_for(self.game).narrate(position, move)}")

    def _change(self, game: Game[Any]) -> None:
        self.game = game
        try:
            self._autosave.keep(game)
        except OSError as error:
            if not self._warned:
                note(f"Moves are not being saved ({message_of(error)}); try 'save FILE'.")
            self._warned = True

    def _show(self, _: str = "") -> None:
        lines = view_lines(self.game.view()) if self._fair else position_lines(self.game)
        say("\n".join(["", *lines, ""]))
        if (status := positions_of(self.game)[-1].status) is not Status.PLAYING:
            say(f"The game is {status}. You can undo, save or quit.")

    def _hint(self, _: str) -> None:
        advice = hint(self.game.view() if self._fair else self.game.state, self._limit)
        say("\n".join(wrapped(f"{advice.move or 'No move'}: {advice.why}", indent=2)))

    def _list_moves(self, _: str) -> None:
        position = positions_of(self.game)[-1]
        if (count := position.legal_count()) > _MOVES_LISTED:
            say(f"There are {count:,} legal moves, too many to list.")
        else:
            say("\n".join(wrapped("; ".join(position.legal_moves()) or "No move can be listed.")))

    def _undo(self, typed: str) -> None:
        if not re.fullmatch("[0-9]{0,9}", typed):
            raise RegicideError(f"undo takes a number of moves, not {quoted(typed)}")
        self._change(self.game.undo(int(typed or 1)))
        say(f"Took back {counted(int(typed or 1), 'move')}.")
        self._show()

    def _save(self, typed: str) -> None:
        path = self._autosave.save(self.game, typed.strip("\"'") or None)
        say(f"Saved to {printable(path)}.")


def _with_what_it_uncovers(table: RealTable, typed: TableMove) -> TableMove:
    """Ask for each card that the move turns over and does not name."""
    uncovering = table.uncovering(typed.move)
    drawn = list(typed.drawn)
    seats = [] if drawn else uncovering.draws_to_name
    known = uncovering.known_draws
    if seats and known:
        say(f"It draws {' '.join(known)}, and {counted(len(seats), 'other card')}.")

    def add_draws(move: TableMove) -> None:
        cards = [*drawn, *(card for card in move.drawn if card not in known)]
        table.uncovering(typed.move).draw(cards, complete=len(cards) >= len(seats))
        drawn[:] = cards

    while len(drawn) < len(seats):
        whose = f" by seat {seats[len(drawn)]}" if len(table.open_seats) > 1 else ""
        question = f"Card {len(drawn) + 1} of {len(seats)} drawn{whose}: "
        _insist(question, lambda text: add_draws(table.parse_move(f"{typed.move} draw {text}")))
    uncovering.draw(drawn)

    revealed: list[Card | None] = [typed.revealed]

    def set_enemy(text: str) -> None:
        revealed[0] = table.parse_move(f"{typed.move} reveal {text}").revealed
        uncovering.reveal(revealed[0])

    if typed.revealed is None and uncovering.must_reveal:
        _insist("Next enemy: ", set_enemy)
    return TableMove(typed.move, drawn, revealed[0])


def _insist(question: str, accept: Callable[[str], None]) -> None:
    while (answer := _ask(question)).lower() not in _CANCEL:
        if answer.lower() in ("quit", "exit"):
            raise EOFError
        try:
            return accept(re.sub(r"(?i)^(draw|reveal)s?\b", "", answer))
        except RegicideError as error:
            note(f"Error: {error}. Type the card, or cancel.")
    raise RegicideError("the move was not made")


def _ask(prompt: str) -> str:
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        return input(prompt).strip()
    print(prompt, end="", flush=True)
    line = sys.stdin.readline(_LONGEST_LINE)
    say(printable(line.strip()))  # As a terminal would echo it.
    if not line:
        raise EOFError
    return line.strip().lstrip("\ufeff")


def _quit(_: str) -> None:
    raise EOFError
