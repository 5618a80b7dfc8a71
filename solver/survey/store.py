"""Running into a survey file, so that whatever stops the work, it can go on."""

import json
import os
import stat
import time
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from io import FileIO
from pathlib import Path
from threading import Event
from typing import Any, TypeVar

from ...engine.errors import OptionError
from ...engine.formats.fields import at, place_of
from ...engine.formats.files import locked
from ...engine.text import printable
from .records import (
    FileName,
    Line,
    Parser,
    Settings,
    SurveyFileError,
    difference,
    read_lines,
)
from .seed_ranges import range_text

_SYNC_SECONDS = 10
_Result = TypeVar("_Result")


class SurveyFile:
    """An open survey file. Each record is one write, so a crash tears at most the last line."""

    def __init__(self, file: FileIO, path: str) -> None:
        self._file = file
        self._path = path
        self._advice = ""
        self._is_plain = stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        self._synced_at = time.monotonic()

    def begin(
        self,
        settings: Settings,
        seeds: range,
        resume: bool,
        parse: Parser,
        on_kept: Callable[[Any], None],
    ) -> range:
        """The seeds that are left to do, if the records are in order, as all but proofs are.

        `on_kept` gets each record that is already there.
        """
        self._advice = "; put that right, then go on with --resume"
        kept = end = 0
        if self._is_plain and os.fstat(self._file.fileno()).st_size:
            if not resume:
                advice = "add --resume to go on with it, or name another file"
                raise SurveyFileError(f"{printable(self._path)} exists; {advice}")
            if not self._holds_torn(settings):
                kept, end = self._read(settings, seeds, parse, on_kept)
            self._file.truncate(end)
        if not end:
            self.append(json.dumps(settings))
        return seeds[kept:]

    def append(self, line: str) -> None:
        data = f"{line}\n".encode()
        try:
            while data:
                data = data[os.write(self._file.fileno(), data) :]
            if time.monotonic() > self._synced_at + _SYNC_SECONDS:
                self.sync()
        except OSError as error:
            advice = f"{error.strerror}{self._advice}"
            raise OSError(error.errno, advice, self._path) from None

    def sync(self) -> None:
        if self._is_plain:
            os.fsync(self._file.fileno())
        self._synced_at = time.monotonic()

    def lines(self, parse: Parser) -> Iterator[Line]:
        """Those that the file holds already."""
        if self._is_plain:
            self._file.seek(0)
            options: dict[str, Any] = {"errors": "surrogateescape", "newline": "", "closefd": False}
            with open(self._file.fileno(), encoding="utf-8", **options) as text:
                yield from read_lines(text.readline, self._path, parse)

    def holds_only(self, length: int) -> bool:
        """Whether all that follows the first `length` bytes is a torn line, if anything."""
        if not self._is_plain:
            return True
        self._file.seek(length)
        rest = self._file.read(1 << 20) or b""
        return not rest or (length > 0 and rest.startswith(b"{") and b"\n" not in rest)

    def empty(self) -> None:
        if self._is_plain:
            self._file.truncate(0)

    def _holds_torn(self, settings: Settings) -> bool:
        self._file.seek(0)
        start = self._file.read(4_096) or b""
        if not json.detect_encoding(start).startswith("utf-8"):
            raise SurveyFileError(
                f"{printable(self._path)} must be UTF-8 to be resumed; save it as that"
            )
        opening = json.dumps(settings).partition(" ")[0].encode()
        is_ours = opening.startswith(start[: len(opening)])
        return is_ours and len(start.splitlines()) == 1 and not start.endswith(b"\n")

    def _read(
        self, settings: Settings, seeds: range, parse: Parser, on_kept: Callable[[Any], None]
    ) -> tuple[int, int]:
        """How many records are whole, and where they end."""
        kept = end = 0
        for line in self.lines(parse):
            if problem := _misfit(line.content, not end, settings, seeds, kept):
                raise SurveyFileError(at(place_of(self._path, line.number), problem))
            if not line.closed:
                break
            if not isinstance(line.content, dict):
                on_kept(line.content)
                kept += 1
            end = line.end
        if not end:
            raise SurveyFileError(
                f"{printable(self._path)} is not a survey file: it has no settings"
            )
        return kept, end


def run_into(
    out: FileName | None,
    kind: str,
    start: Callable[[SurveyFile], Generator[_Result, None, None]],
    line_of: Callable[[_Result], str],
    on_written: Callable[[_Result], None],
    stop: Event | None = None,
) -> None:
    """Run a survey, a comparison or self-play, and write each result before it counts.

    `start` accepts what the file holds, or refuses it unchanged, and gives the results to come.
    """
    with _opened(os.devnull if out is None else out, kind) as file, closing(start(file)) as results:
        for result in results:
            if out is not None:  # Making a line can cost a replay of its game.
                file.append(line_of(result))
            on_written(result)
            if stop and stop.is_set():
                break


def check_resume(resume: bool, out: FileName | None) -> None:
    if resume and out is None:
        raise OptionError("--resume needs --out FILE, the file to go on with")


@contextmanager
def _opened(path: FileName, kind: str) -> Iterator[SurveyFile]:
    name, target = os.fsdecode(path), Path(os.path.realpath(path))
    is_plain = os.path.isfile(path) or not (os.path.exists(path) or name == os.devnull)
    refusal = f"another {kind} is writing to {printable(name)}"
    # A name with a hash in it is never too long.
    lock_file = target.parent / f".{zlib.crc32(os.fsencode(target.name)):08x}.lock"
    with (
        FileIO(path, "ab+" if is_plain else "ab") as file,
        locked(lock_file, refusal) if is_plain else nullcontext(),
    ):
        survey = SurveyFile(file, name)
        try:
            yield survey
        except BaseException:
            with suppress(OSError):
                survey.sync()
            raise
        survey.sync()


def _misfit(
    content: Any, is_first: bool, settings: Settings, seeds: range, kept: int
) -> str | None:
    left = seeds[kept:]
    if isinstance(content, dict):
        if found := difference(content, settings, ignoring=["version"]):
            return f"the file's settings are not this command's: {found}; use the same flags"
    elif is_first:
        return "the file has no line of settings, so it cannot be resumed"
    elif settings.get("prove"):
        if content.seed not in seeds:
            return f"seed {content.seed} is outside --seeds; give the same range, or a longer"
    elif not left:
        return f"seed {content.seed} is past the end of --seeds; give the same range, or a longer"
    elif content.seed != left[0]:
        return f"seed {content.seed} stands where {range_text(left)} should begin"
    return None
