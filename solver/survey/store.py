"""Appending to a survey file, so that whatever stops the work, it can go on."""

import errno
import json
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO

from ...engine.formats.fields import at, place_of
from .records import (
    Outcome,
    Settings,
    SurveyFileError,
    difference,
    read_lines,
)
from .seed_ranges import range_text

_SYNC_SECONDS = 10
_SETTINGS_START = b'{"survey": '


class SurveyFile:
    """An open survey file. Each record is one write, so a crash tears at most the last line."""

    def __init__(self, file: FileIO, path: str) -> None:
        self._file = file
        self._path = path
        self._is_plain = stat.S_ISREG(os.fstat(file.fileno()).st_mode)
        self._synced_at = time.monotonic()

    def begin(
        self, settings: Settings, seeds: range, resume: bool, on_kept: Callable[[Outcome], None]
    ) -> range:
        """The seeds that are left to do. `on_kept` gets each record that is already there."""
        kept = end = 0
        if self._is_plain and os.fstat(self._file.fileno()).st_size:
            if not resume:
                raise SurveyFileError(
                    f"{self._path} exists; add --resume to go on with it, or name another file"
                )
            if not self._holds_torn_settings():
                kept, end = self._read(settings, seeds, on_kept)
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
            advice = f"{error.strerror}; put that right, then go on with --resume"
            raise OSError(error.errno, advice, self._path) from None

    def sync(self) -> None:
        if self._is_plain:
            os.fsync(self._file.fileno())
        self._synced_at = time.monotonic()

    def lock(self) -> None:
        """Keep a second survey out. Workers do not inherit this kind of lock."""
        if self._is_plain and sys.platform != "win32":
            import fcntl

            try:
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                if error.errno in (errno.EACCES, errno.EAGAIN):  # Else the disk has no locks.
                    raise SurveyFileError(f"another survey is writing to {self._path}") from None

    def _holds_torn_settings(self) -> bool:
        self._file.seek(0)
        start = self._file.read(4_096) or b""
        if not json.detect_encoding(start).startswith("utf-8"):
            raise SurveyFileError(f"{self._path} must be UTF-8 to be resumed; save it as that")
        is_ours = _SETTINGS_START.startswith(start[: len(_SETTINGS_START)])
        return is_ours and len(start.splitlines()) == 1 and not start.endswith(b"\n")

    def _read(
        self, settings: Settings, seeds: range, on_kept: Callable[[Outcome], None]
    ) -> tuple[int, int]:
        """How many records are whole, and where they end."""
        kept = end = 0
        self._file.seek(0)
        # Through the same descriptor, since closing another would give up the lock.
        with open(
            self._file.fileno(),
            encoding="utf-8",
            errors="surrogateescape",
            newline="",
            closefd=False,
        ) as text:
            for line in read_lines(text.readline, self._path):
                if problem := _misfit(line.content, not end, settings, seeds[kept:]):
                    raise SurveyFileError(at(place_of(self._path, line.number), problem))
                if not line.closed:
                    break
                if isinstance(line.content, Outcome):
                    on_kept(line.content)
                    kept += 1
                end = line.end
        if not end:
            raise SurveyFileError(f"{self._path} is not a survey file: it has no settings")
        return kept, end


@contextmanager
def opened_survey(path: str) -> Iterator[SurveyFile]:
    """Nothing in the file is changed until `begin` has accepted it."""
    is_stream = os.path.exists(path) and not os.path.isfile(path)
    with FileIO(path, "ab" if is_stream else "ab+") as file:
        survey = SurveyFile(file, path)
        survey.lock()
        try:
            yield survey
        except BaseException:
            with suppress(OSError):
                survey.sync()
            raise
        survey.sync()


def _misfit(
    content: Settings | Outcome, is_first: bool, settings: Settings, left: range
) -> str | None:
    if not isinstance(content, Outcome):
        if found := difference(content, settings, ignoring=["version"]):
            return f"the file's settings are not this command's: {found}; use the same flags"
    elif is_first:
        return "the file has no line of settings, so it cannot be resumed"
    elif not left:
        return f"seed {content.seed} is past the end of --seeds; give the same range, or a longer"
    elif content.seed != left[0]:
        return f"seed {content.seed} stands where {range_text(left)} should begin"
    return None
