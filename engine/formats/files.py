"""Writing files so that nothing is lost: atomically, by one writer, and over no other's work."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    draft = _draft_in(target.parent)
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
def locked(lock_file: Path, refusal: str) -> Iterator[None]:
    """Refuse to start while another run holds this file. A lock ends when its process does."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file, blocking=False)
    try:
        lock.acquire()
        if not lock_file.exists():  # The run before removed it just as we came.
            lock.release()
            raise Timeout(str(lock_file))
    except Timeout:
        raise OptionError(refusal) from None
    except PermissionError as error:
        # A folder that takes no new file may still hold one that can grow.
        if lock_file.exists() or _takes_new_files(lock_file.parent):
            cause = f"{printable(str(lock_file))}: {error.strerror}"
            raise OptionError(f"{refusal}, or its lock cannot be taken ({cause})") from None
    try:
        yield
    finally:
        if lock.is_locked:
            with suppress(OSError):
                lock_file.unlink()
            lock.release()


def _takes_new_files(folder: Path) -> bool:
    """By trying, since `os.access` does not know Windows' permissions."""
    try:
        (draft := _draft_in(folder)).touch(exist_ok=False)
    except PermissionError:
        return False
    draft.unlink()
    return True


def _draft_in(folder: Path) -> Path:
    return folder / f".{os.urandom(6).hex()}.part"
