"""Keeping a game on disk as it is played, without losing anything that a file held."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count, takewhile
from operator import eq
from pathlib import Path
from typing import Any

from ..engine.errors import GameFileError, RegicideError, warnings_to
from ..engine.formats import game_json, game_text
from ..engine.formats.decoding import decoded, encoded_like, read_limited
from ..engine.formats.files import write_atomically
from ..engine.game import Game, positions_of
from ..engine.text import printable


class Autosave:
    """Writes the game after every change: to `chosen`, or else to a new file beside `source`.

    `game` is the one to play: if `chosen` holds a later stage of the same game, it is that one.
    `notify` is told when the game moves to another file.
    """

    def __init__(
        self, game: Game[Any], source: str | None, chosen: str | None, notify: Callable[[str], None]
    ) -> None:
        self._source = source
        self._notify = notify
        self._is_chosen = chosen is not None
        self._files: dict[str, _GameFile] = {}
        self._running = None if chosen is None else self._opened(chosen, game)
        if source is not None and os.path.isfile(source):
            with suppress(GameFileError):  # Said again if the player saves to it.
                self._opened(source, game).is_read = True
        if file := self._running:
            if file.game and _leads_to(game, file.game):
                game, file.is_read = file.game, True
            file.write(game)
        self.game = self._saved_by_hand = game

    def keep(self, game: Game[Any]) -> str:
        """Returns the file. Raises OSError."""
        if (file := self._running) and file.can_hold(game) and not file.was_changed():
            file.write(game)
            return file.path
        self._running = self._new_file(game)
        if file:
            del self._files[os.path.realpath(file.path)]
            old, new = printable(file.path), printable(self._running.path)
            cause = (
                f"Something else has changed {old}"
                if file.can_hold(game)
                else f"{old} starts differently"
            )
            self._notify(f"{cause}, so this game is now kept in {new}.")
        return self._running.path

    def save(self, game: Game[Any], path: str | None) -> str:
        """A copy that the player asked for. With no `path`, the running copy is it."""
        file = None if path is None else self._opened(os.path.expanduser(path), game)
        if file is None or file is self._running:
            self._is_chosen = True
            return self.keep(game)
        if file.was_changed():
            del self._files[os.path.realpath(file.path)]
            file = self._opened(file.path, game)
        file.write(game)
        self._saved_by_hand = game
        return file.path

    def finish(self, game: Game[Any]) -> str | None:
        """The file that holds the game, or None if there was nothing new to keep."""
        if self._is_chosen or game != self._saved_by_hand:
            return self.keep(game)
        if self._running and not self._running.was_changed():
            Path(self._running.path).unlink(missing_ok=True)
        return None

    def _opened(self, path: str, game: Game[Any]) -> "_GameFile":
        if "\0" in path:
            raise GameFileError("a file name cannot hold a null character")
        if (real := os.path.realpath(path)) not in self._files:
            self._files[real] = _GameFile(path, game)
        return self._files[real]

    def _new_file(self, game: Game[Any]) -> "_GameFile":
        source = Path(self._running.path if self._running else self._source or "")
        beside = source if source.is_file() else Path("regicide")
        stem = beside.stem.partition("-played")[0]
        for number in count(1):
            name = f"{stem}-played{'' if number == 1 else f'-{number}'}{beside.suffix or '.txt'}"
            with suppress(FileExistsError):
                (path := beside.with_name(name)).touch(exist_ok=False)
                break
        file = _GameFile(str(path), game)
        try:
            file.write(game)
        except BaseException:
            path.unlink()
            raise
        self._files[os.path.realpath(path)] = file
        return file


class _GameFile:
    """A file that is new, or that holds a game from the same start. Only its moves are changed."""

    def __init__(self, path: str, game: Game[Any]) -> None:
        self.path = path
        self._first = self._latest = self._content()
        self.game: Game[Any] | None = None
        self.is_read = False
        """Whether the player has had its moves, and so may take them back."""
        if self._first:
            with suppress(RegicideError), warnings_to(lambda _: None):
                self.game = Game.parse(self._first)
            if not self.game or not self.can_hold(game):
                raise self._refusal("something other than this game")

    def can_hold(self, game: Game[Any]) -> bool:
        return self.game is None or positions_of(self.game)[0] == positions_of(game)[0]

    def was_changed(self) -> bool:
        return self._content() not in (self._latest, b"")

    def write(self, game: Game[Any]) -> None:
        if self.game is None:
            game.save(self.path)
        elif not self.can_hold(game):
            raise self._refusal("a game that starts differently")
        elif not self.is_read and not _leads_to(self.game, game):
            raise self._refusal("other moves of this deal (to go on with those, give it as GAME)")
        elif (content := self._with_moves(self.game, game)) != self._content():
            write_atomically(self.path, content)
        self._latest, self.is_read = self._content(), True

    def _with_moves(self, held: Game[Any], game: Game[Any]) -> bytes:
        if held.moves == game.moves:
            return self._first
        text = decoded(self._first)
        kept = sum(takewhile(bool, map(eq, held.moves, game.moves)))
        if game_json.looks_like_json(text):
            text = game_json.with_moves(text, game.moves)
        else:
            text = game_text.with_moves(text, kept, game.moves[kept:])
        return encoded_like(text, self._first)

    def _content(self) -> bytes:
        if not os.path.isfile(self.path):
            return b""
        with open(self.path, "rb") as file:
            return read_limited(file)

    def _refusal(self, held: str) -> GameFileError:
        return GameFileError(f"{printable(self.path)} holds {held}; give another name")


def _leads_to(earlier: Game[Any], later: Game[Any]) -> bool:
    return later.moves[: len(earlier.moves)] == earlier.moves
