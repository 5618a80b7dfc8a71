"""Writing files so that nothing is lost: atomically, by one writer, and over no other's work."""

import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import BinaryIO

from ..errors import OptionError
from ..text import printable

PLOT_MARK = "Drawn by regicide-solver"
# What the start of a page, a graph, a plot and a CSV file of ours holds.
_OUR_MARKS = (
    rb'(?s)\A\s*<!doctype html>.{0,500}<link rel="icon" href="data:,">'
    rb'|\Adigraph wins \{\n  node \[shape=circle\];|<key id="won" for="node" attr.name="won"'
    # The first release signed no plot, so its plots are known by their size or their words.
    rb"|IHDR\0\0\x04\xb0\0\0\x01\xc8.{0,60}Matplotlib|<!-- Positions looked at -->"
    rb"|/MediaBox \[ 0 0 720 273\.6 \]"
    rb"|\Aseed,rules,players,|" + PLOT_MARK.encode()
)
_LARGEST_PLOT = 1 << 20  # A PDF names its maker at the end.
_FAR_BYTE = 1 << 40  # Windows locks bytes even against readers, so it locks one that is not there.
_locked: set[FileIO] = set()


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file at `path`. Text is written as UTF-8 with LF line ends."""
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` once it is whole."""
    if Path(path).exists() and not Path(path).is_file():
        with open(path, "wb") as file:  # A pipe or a device must not be renamed over.
            yield file
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        if target.exists() and not os.access(target, os.W_OK):  # A rename would not ask.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        if error.errno is None or error.filename not in (None, draft, str(draft)):
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def refuse_foreign(path: str | os.PathLike[str]) -> None:
    """Refuse to replace a file, unless it is a page, graph, plot or table that we wrote."""
    if os.path.isfile(path):
        with open(path, "rb") as file:
            start = file.read(_LARGEST_PLOT)
        if start and not re.search(_OUR_MARKS, start):
            raise OptionError(
                f"{printable(os.fsdecode(path))} holds something else, which this would "
                "overwrite; give another name, or delete it first"
            )


@contextmanager
def locked(path: str | os.PathLike[str], mode: str, refusal: str) -> Iterator[FileIO]:
    """An open file that no second run can open this way. The lock ends when the process does."""
    with FileIO(path, mode) as file:
        if os.path.isfile(path) and not _take_lock(file):
            raise OptionError(refusal)
        _locked.add(file)
        try:
            yield file
        finally:
            _locked.discard(file)


@contextmanager
def locked_folder(folder: Path, refusal: str) -> Iterator[None]:
    """Like `locked`, by way of a hidden file that is removed at the end."""
    path = folder / ".regicide.lock"
    with locked(path, "ab", refusal) as file:
        # The run before may have removed the file between our opening it and locking it.
        if not (path.exists() and os.path.samestat(path.stat(), os.fstat(file.fileno()))):
            raise OptionError(refusal)
        try:
            yield
        finally:
            if sys.platform == "win32":
                file.close()  # There, an open file cannot be removed.
            with suppress(OSError):
                path.unlink()


def _take_lock(file: FileIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(_FAR_BYTE)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in (errno.EACCES, errno.EAGAIN)  # Else the disk has no locks.
    return True


def _leave_locks() -> None:
    """A forked worker must not keep a lock alive after its parent has gone."""
    while _locked:
        _locked.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_locks)
