"""A folder that gains some files for each day, as the single pages and the site both do."""

import datetime
import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from ..engine.errors import OptionError, quoted, whole_number
from ..engine.formats.files import locked, write_atomically
from ..engine.text import printable
from ..solver.parallel.ordered_map import ordered_map

MAX_DAYS = 3_660
_OPENING = b'{"date":'  # Of a puzzle's JSON.
_LARGEST_JSON = 1 << 24
_HEAD = 10_000  # The bytes within which a page names its series and its title.
_Found = TypeVar("_Found")


class DayFolder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not os.fspath(path):
            raise OptionError("out must name a folder")
        self.path = Path(path)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """For one run at a time."""
        self.path.mkdir(parents=True, exist_ok=True)
        refusal = f"another run is writing to {printable(str(self.path))}"
        with locked(self.path / ".regicide.lock", refusal):
            yield

    def days(self, *patterns: str) -> set[datetime.date]:
        """Those that name a file. A pattern has {} for the day, as in `deal/{}.json`."""
        days = set()
        for pattern in patterns:
            for path in self.path.glob(pattern.format("????-??-??")):
                with suppress(ValueError):
                    days.add(datetime.date.fromisoformat(path.stem))
        return days

    def tidy(self, *folders: str) -> None:
        """Make these folders, and remove the drafts that a killed run left here and in them."""
        for name in ("", *folders):
            (self.path / name).mkdir(exist_ok=True)
            for draft in (self.path / name).glob(f".{'[0-9a-f]' * 12}.part"):
                draft.unlink(missing_ok=True)

    def keep(self, files: Mapping[str, bytes]) -> None:
        """A file that has not changed keeps its date, so no one uploads or fetches it again."""
        for name, content in files.items():
            if not (path := self.path / name).exists() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, content)

    def add_days(
        self,
        make: Callable[[datetime.date], tuple[Mapping[str, bytes], _Found]],
        days: Sequence[datetime.date],
        workers: int,
        on_whole: Callable[[datetime.date, _Found], None],
    ) -> None:
        """`make` runs in a worker. It gives a day's files, and whatever `on_whole` needs."""
        with closing(ordered_map(make, days, workers)) as made:
            for day, (files, found) in zip(days, made, strict=True):
                self.keep(files)
                on_whole(day, found)


def days_from(first: datetime.date, count: int) -> list[datetime.date]:
    count = whole_number("days", count, 1, MAX_DAYS)
    if count - 1 > (datetime.date.max - first).days:
        raise OptionError(
            f"{count:,} days from {first} run past the last date, {datetime.date.max}"
        )
    return [first + datetime.timedelta(offset) for offset in range(count)]


def stored_json(path: Path) -> dict[str, Any] | None:
    """None if the file is missing or a torn puzzle, and empty if it is any other broken JSON."""
    content = start_of(path, _LARGEST_JSON)
    try:
        found = json.loads(content)
    except (ValueError, RecursionError):
        # A copy that was cut off leaves the start of a file, and a crash may leave zeros.
        return None if _OPENING.startswith(content.rstrip(b"\0")[: len(_OPENING)]) else {}
    return found if isinstance(found, dict) else {}


def start_of(path: Path, size: int = _HEAD) -> bytes:
    """By default, enough of a file to know it by. Empty if it is not there."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(size)


def foreign(path: Path, fault: str) -> OptionError:
    place = f" in {quoted(str(path.parent))}" if path.parent.name else ""
    return OptionError(
        f"{quoted(path.name or str(path))}{place} {fault}, and was left as it is. "
        "Use the settings that made it, move it away, or choose another folder"
    )
