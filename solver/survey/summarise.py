"""Reading the files of surveys and of self-play back."""

import io
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import Any, BinaryIO, TextIO

from ...engine.base import Status
from ...engine.errors import OptionError, RegicideError, quoted
from ...engine.formats.fields import at, place_of
from ...engine.game import Game
from ...engine.official.state import State
from ...engine.text import printable
from .plot import check_plot, plot_score, plot_summary
from .records import (
    FileName,
    Outcome,
    Settings,
    SurveyFileError,
    difference,
    read_lines,
    survey_line,
)
from .rows import Row, csv_rows
from .score import Score
from .summary import NOT_OF_THE_QUESTION, Summary


def summarise(
    *files: FileName | BinaryIO, csv: FileName | TextIO | None = None, plot: FileName | None = None
) -> Summary | Score:
    """The Summary of survey files, or the Score of self-play files.

    Files are given by name, or open for reading bytes. They must have the same settings, and no
    seed in common. `csv` gets a row for each deal, and `plot` names a .png, .svg or .pdf file.
    """
    if not files:
        raise OptionError("name at least one file to summarise")
    if plot is not None:
        check_plot(plot)
    reader, torn = _Reader(), list[str]()
    with csv_rows(csv) as write:
        for name, readline in _opened(files):
            lines = 0
            for lines, line in enumerate(read_lines(readline, name, _content, torn.append), 1):
                try:
                    reader.take(line.content, name, lines == 1, write)
                except RegicideError as error:
                    raise SurveyFileError(at(place_of(name, line.number), str(error))) from None
            if not lines:
                raise SurveyFileError(f"{name} is empty, so it is not a survey file")
    found = reader.score or reader.summary
    found.torn = torn
    if plot is not None:
        plot_score(found, plot) if isinstance(found, Score) else plot_summary(found, plot)
    return found


class _Reader:
    def __init__(self) -> None:
        self.summary = Summary()
        self.score: Score | None = None
        self._origin: str | None = None

    def take(
        self, content: Any, name: str, is_first: bool, write: Callable[[Row], None] | None
    ) -> None:
        if self._origin and isinstance(content, Game) != bool(self.score):
            raise SurveyFileError(
                f"a survey and self-play do not add up, as here and in {self._origin}"
            )
        if isinstance(content, Game):
            self._play(content, write)
        elif not isinstance(content, Outcome):
            self._adopt(content)
        else:
            if is_first:
                self._adopt(None)
            self.summary.add(content)
            if write:
                write(self.summary.row(content))
        self._origin = self._origin or name

    def _play(self, game: Game[State], write: Callable[[Row], None] | None) -> None:
        table = game.state.options.to_dict()
        score = self.score = self.score or Score(game.state.players == 1, table=table)
        if found := difference(score.table, table, ()):
            raise SurveyFileError(f"this table differs from that of {self._origin}: {found}")
        score.add(game.state, game.seed)
        if write:
            write(score.row(game))

    def _adopt(self, settings: Settings | None) -> None:
        ours, origin = self.summary.settings, self._origin
        if origin is None:
            self.summary.settings = settings
        elif settings is None or ours is None:
            raise SurveyFileError(
                f"this cannot be compared with {origin}, since one has no line of settings; "
                "write surveys with --out"
            )
        elif found := difference(ours, settings, NOT_OF_THE_QUESTION):
            raise SurveyFileError(f"these settings differ from those of {origin}: {found}")


def _content(data: object) -> object:
    """A game of self-play is replayed: its moves say how it ended, whatever else it says."""
    if not isinstance(data, dict) or "moves" not in data or "verdict" in data:
        return survey_line(data)
    game = Game.from_dict(data)
    if (
        game.seed is None
        or not isinstance(game.state, State)
        or game.state.status is Status.PLAYING
    ):
        raise SurveyFileError("this is a game, but not a finished game of self-play")
    return game


def _opened(files: Iterable[Any]) -> Iterator[tuple[str, Callable[[int], str]]]:
    for given in files:
        is_named = isinstance(given, str | os.PathLike)
        if not is_named and not isinstance(given, io.BufferedIOBase):
            raise OptionError(
                f"a file is a name, or is open for reading bytes, not {quoted(given)}"
            )
        with open(given, "rb") if is_named else nullcontext(given) as file:
            reader = io.BufferedReader(file)
            text = io.TextIOWrapper(reader, json.detect_encoding(reader.peek(4)), errors="replace")
            name = str(getattr(file, "name", "the input")).replace("<stdin>", "standard input")
            try:
                yield printable(name), text.readline
            finally:
                text.detach().detach()  # The caller's file stays open.
