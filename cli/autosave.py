"""Keeps the moves of `play` on disk, without writing over anything else."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from ..engine.errors import GameFileError, RegicideError
from ..engine.game import Game, positions_of


class Autosave:
    """Writes the game after every change: to `chosen`, or else to a new file beside `source`."""

    def __init__(self, game: Game[Any], source: str | None, chosen: str | None) -> None:
        self._source = source
        self._is_chosen = chosen is not None
        self.path = chosen
        self._saved_by_hand = game
        if chosen is not None:
            _save_over_same_deal(game, chosen)

    def keep(self, game: Game[Any]) -> str:
        """Returns the file. Raises OSError."""
        if self.path is None:
            self.path = self._new_file()
        game.save(self.path)
        return self.path

    def save(self, game: Game[Any], path: str | None) -> str:
        """A copy that the player asked for. With no `path`, the running copy is it."""
        if path is None:
            self._is_chosen = True
            return self.keep(game)
        path = os.path.expanduser(path)
        _save_over_same_deal(game, path)
        self._saved_by_hand = game
        self._is_chosen |= (
            self.path is not None and Path(path).resolve() == Path(self.path).resolve()
        )
        return path

    def finish(self, game: Game[Any]) -> str | None:
        """The file that holds the game, or None if there was nothing new to keep."""
        if self._is_chosen or game != self._saved_by_hand:
            return self.keep(game)
        if self.path is not None:
            Path(self.path).unlink(missing_ok=True)
        return None

    def _new_file(self) -> str:
        source = Path(self._source or "")
        beside = source if source.is_file() else Path("regicide")
        stem = beside.stem.partition("-played")[0]
        for number in count(1):
            name = f"{stem}-played{'' if number == 1 else f'-{number}'}{beside.suffix or '.txt'}"
            with suppress(FileExistsError):
                beside.with_name(name).touch(exist_ok=False)
                break
        return str(beside.with_name(name))


def _save_over_same_deal(game: Game[Any], path: str) -> None:
    if "\0" in path:
        raise GameFileError("a file name cannot hold a null character")
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            same = positions_of(Game.load(path))[0] == positions_of(game)[0]
        except RegicideError:
            same = False
        if not same:
            raise GameFileError(f"{path} holds something other than this game; give another name")
    game.save(path)
