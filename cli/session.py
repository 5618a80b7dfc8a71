"""A game played in the terminal, a line at a time."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ..api.inputs import message_of
from ..engine.base import Status
from ..engine.errors import InvalidMoveError, RegicideError, did_you_mean, quoted
from ..engine.formats.move_lists import split_moves, within_limit
from ..engine.game import Game, positions_of, rules_for
from ..engine.hidden.corrections import Correction, fix_card, fix_move, uncovering_alike
from ..engine.hidden.real_table import RealTable
from ..engine.notation import card_words
from ..engine.text import counted, printable
from ..solver.analysis.hint import hint
from ..solver.coach.wording import ending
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
  history       the moves so far, with their numbers
  fix N MOVE    change move N, and keep the later ones
  insert N MOVE put a move before move N
  remove N [M]  take out move N, or N to M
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
            "insert": partial(self._put, insert=True),
            "remove": self._remove,
            "history": self._list_history,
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
        if (end := positions_of(self.game)[-1]).status is not Status.PLAYING:
            said = ending(end) if end.rules == "official" else f"The game is {end.status}."
            say("\n".join(wrapped(f"{said} You can undo, save or quit.")))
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

    def _list_history(self, _: str) -> None:
        lines = [f"{number}. {move}" for number, move in enumerate(self.game.moves, 1)]
        say("\n".join(lines) or "No move has been made.")

    def _fix(self, typed: str) -> None:
        cards = card_words(typed)
        if len(cards) > 1 and (cards[0].isdecimal() or cards[0].lower() == "move"):
            self._put(typed)
        elif len(cards) == 2:
            self._take(fix_card(self.game, *cards))
        else:
            raise RegicideError(
                "fix takes a move's number and the right move, as in 'fix 4 pay 9C', "
                "or the card that you typed and the right one, as in 'fix 9H 9D'"
            )

    def _put(self, typed: str, insert: bool = False) -> None:
        if not (found := re.fullmatch(r"(?i)(?:move +)?([0-9]{1,9})[.:]? +(.+)", typed)):
            raise RegicideError("give a move's number and then the move; history lists the numbers")
        number, meant, positions = int(found[1]), found[2], positions_of(self.game)
        is_one = len(within_limit(split_moves(meant))) == 1
        if self.game.is_real_table and is_one and 0 < number < len(positions) + insert:
            table, replaced = positions[number - 1], self.game.moves[number - 1 : number - insert]
            meant = with_what_it_uncovers(table, uncovering_alike(table, meant, replaced))
        self._take(fix_move(self.game, number, meant, insert=insert))

    def _remove(self, typed: str) -> None:
        pattern = r"(?i)(?:moves? +)?([0-9]{1,9})(?:(?:[ .-]+| to )([0-9]{1,9}))?"
        if not (found := re.fullmatch(pattern, typed)):
            raise RegicideError("remove takes a move's number, or two; history lists the numbers")
        self._take(fix_move(self.game, int(found[1]), None, through=int(found[2] or found[1])))

    def _take(self, fixed: Correction) -> None:
        gone = len(self.game.moves) - len(fixed.game.moves)
        self._change(fixed.game)
        if gone > 0:
            say(f"The game now has {counted(gone, 'move')} fewer.")
        elif fixed.move:
            say(f"Move {fixed.move} is now: {fixed.game.moves[fixed.move - 1]}")
        else:
            say("The start is fixed.")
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
