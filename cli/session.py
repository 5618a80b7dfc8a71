"""A game played in the terminal, a line at a time."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..api.inputs import message_of
from ..engine.base import Status
from ..engine.errors import InvalidMoveError, RegicideError, did_you_mean, quoted
from ..engine.formats.move_lists import split_moves, within_limit
from ..engine.game import Game, positions_of, rules_for
from ..engine.hidden.corrections import fix_card
from ..engine.hidden.real_table import RealTable
from ..engine.notation import card_words
from ..engine.text import counted, printable
from ..solver.analysis.hint import hint
from ..solver.limit import Limit
from .autosave import Autosave
from .coach_text import every_move_lines, short_chances, versus_lines
from .command import note, say
from .prompts import ask, with_what_it_uncovers
from .text import position_lines, view_lines, wrapped

HELP = """\
Type a move, such as 'play 9D' or just its cards, or one of:
  hint          the best move, and why; Enter then makes it
  hint all      every move, rated
  hint on, off  whether hints come unasked
  why           the reasons for the hint
  why not MOVE  the hint, compared with that move
  moves         the legal moves
  undo [N]      take back the last move, or the last N
  redo [N]      make them again
  fix 9H 9D     at a real table: 9H was mistyped, and should be 9D
  save [FILE]   write a game file
  show          the position again
  help, ?       this list
  quit          stop; so do Ctrl-C and the end of input"""

_MOVES_LISTED = 300


class Session:
    """`game` always holds every move that was made, however `run` ends."""

    def __init__(
        self,
        game: Game[Any],
        fair: bool,
        limit: Limit,
        autosave: Autosave,
        goal: str | None = None,
        unasked: bool = False,
    ) -> None:
        self.game = game
        self._fair = fair or game.is_real_table
        self._limit, self._goal, self._unasked = limit, goal, unasked
        self._autosave = autosave
        self._warned = False
        self._offered: str | None = None
        """The hint on the screen, which Enter takes."""
        self._undone: list[str] = []
        """The moves that `redo` makes, the next one first."""
        self._commands: dict[str, Callable[[str], None]] = {
            "hint": self._hint,
            "why": self._why,
            "redo": self._redo,
            "fix": self._fix,
            "?": lambda _: say(HELP),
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
                    self._obey(ask("> "))
                except BrokenPipeError:
                    raise
                except (RegicideError, OSError) as error:
                    note(f"Error: {printable(message_of(error))}")

    def _obey(self, line: str) -> None:
        line = line or self._offered or ""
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
            move = with_what_it_uncovers(position, move)
        self._change(self.game.play(move))
        self._undone = self._undone[1:] if self._undone[:1] == [move] else []
        say(move if self._fair else f"{move}: {rules_for(self.game).narrate(position, move)}")

    def _change(self, game: Game[Any]) -> None:
        self.game, self._offered = game, None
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
        elif self._unasked and (not self._fair or self.game.view().legal_moves()):
            advice = self._advice()
            say(f"Hint: {advice.move}{short_chances(advice)}. Enter makes it; 'why' explains.")

    def _advice(self, all_moves: bool = False, versus: str | None = None) -> Any:
        position: Any = self.game.view() if self._fair else self.game
        advice = hint(position, self._limit, all_moves=all_moves, goal=self._goal, versus=versus)
        self._offered = advice.move and str(advice.move)
        return advice

    def _hint(self, typed: str) -> None:
        if (typed := typed.lower()) in ("on", "off"):
            self._unasked = typed == "on"
            self._show()
            return
        if typed not in ("", "all"):
            raise RegicideError(f"hint takes 'all', 'on' or 'off', not {quoted(typed)}")
        self._explain(self._advice(all_moves=bool(typed)), bool(typed))

    def _why(self, typed: str) -> None:
        move = re.sub(r"(?i)^not\b", "", typed).strip(" ?")
        self._explain(self._advice(versus=move or None))

    def _explain(self, advice: Any, all_moves: bool = False) -> None:
        lines = wrapped(f"{advice.move or 'No move'}: {advice.why}", indent=2)
        lines += versus_lines(advice)
        say("\n".join([*lines, *(every_move_lines(self.game, advice) if all_moves else ())]))

    def _list_moves(self, _: str) -> None:
        position = positions_of(self.game)[-1]
        if (count := position.legal_count()) > _MOVES_LISTED:
            say(f"There are {count:,} legal moves, too many to list.")
        else:
            say("\n".join(wrapped("; ".join(position.legal_moves()) or "No move can be listed.")))

    def _undo(self, typed: str) -> None:
        moves, count = self.game.moves, _count("undo", typed)
        self._change(self.game.undo(count))
        self._undone[:0] = moves[len(moves) - count :]
        say(f"Took back {counted(count, 'move')}.")
        self._show()

    def _redo(self, typed: str) -> None:
        count = _count("redo", typed)
        if count > len(self._undone):
            raise RegicideError(
                f"that is too many: {counted(len(self._undone), 'move')} can be redone"
            )
        self._change(self.game.play(*self._undone[:count]))
        del self._undone[:count]
        say(f"Made {counted(count, 'move')} again.")
        self._show()

    def _fix(self, typed: str) -> None:
        if len(cards := card_words(typed)) != 2:
            raise RegicideError("fix takes the card that you typed and the right one: fix 9H 9D")
        found = fix_card(self.game, *cards)
        self._change(found.game)
        self._undone.clear()
        say(
            f"Move {found.move} is now: {found.game.moves[found.move - 1]}"
            if found.move
            else "The start is fixed."
        )
        self._show()

    def _save(self, typed: str) -> None:
        path = self._autosave.save(self.game, typed.strip("\"'") or None)
        say(f"Saved to {printable(path)}.")


def _count(command: str, typed: str) -> int:
    if not re.fullmatch("[0-9]{0,9}", typed):
        raise RegicideError(f"{command} takes a number of moves, not {quoted(typed)}")
    return int(typed or 1)


def _quit(_: str) -> None:
    raise EOFError
