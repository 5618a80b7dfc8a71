"""A folder of puzzles for a static host: for each day a page and JSON, and an index."""

import datetime
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from ..engine.errors import OptionError, quoted, whole_number
from ..engine.formats.files import write_atomically
from ..solver.limit import Limit
from ..solver.parallel.ordered_map import checked_workers, ordered_map
from .daily import puzzle_of
from .series import Series

MAX_DAYS = 3_660
INDEX = "index.html"
_LARGEST_JSON = 1 << 20
_PAGE_HEAD = 1_000  # The bytes of a page within which it names its series.


def days_from(first: datetime.date, count: int) -> list[datetime.date]:
    count = whole_number("days", count, 1, MAX_DAYS)
    if count - 1 > (datetime.date.max - first).days:
        raise OptionError(
            f"{count:,} days from {first} run past the last date, {datetime.date.max}"
        )
    return [first + datetime.timedelta(offset) for offset in range(count)]


class Site:
    """A folder that holds one series. Opening it writes nothing, and refuses any other series."""

    def __init__(
        self, folder: str | os.PathLike[str], series: Series, line: bool, title: str | None
    ) -> None:
        if not os.fspath(folder):
            raise OptionError("out must name a folder")
        self.folder, self.series, self.line, self.title = Path(folder), series, line, title
        self._check_page(self.folder / INDEX)
        self.days = {day for day in self._dated_files() if self._is_whole(day)}

    def publish(
        self,
        days: list[datetime.date],
        limit: Limit | None = None,
        workers: int | None = None,
        progress: Callable[[datetime.date], None] | None = None,
    ) -> None:
        """Write the days that are missing. However it ends, the index lists the whole ones."""
        from .pages.puzzles import index_page

        workers = checked_workers(workers)
        index_page(self.series, [], self.title)  # A bad title is refused before any work.
        missing = [day for day in days if day not in self.days]
        self.folder.mkdir(parents=True, exist_ok=True)
        self._remove_drafts()
        make = partial(_files_of, self.series, limit, self.line, self.title)
        try:
            with closing(ordered_map(make, missing, workers)) as made:
                for day, (page, record) in zip(missing, made, strict=True):
                    write_atomically(self.folder / f"{day}.html", page)
                    write_atomically(self.folder / f"{day}.json", record)
                    self.days.add(day)
                    if progress:
                        progress(day)
        finally:
            if self.days:
                index = index_page(self.series, sorted(self.days), self.title)
                write_atomically(self.folder / INDEX, index)

    def _dated_files(self) -> Iterator[datetime.date]:
        for path in sorted(self.folder.iterdir()) if self.folder.exists() else ():
            if re.fullmatch(r"\d{4}-\d\d-\d\d\.(json|html)", path.name):
                with suppress(ValueError):
                    yield datetime.date.fromisoformat(path.stem)

    def _is_whole(self, day: datetime.date) -> bool:
        has_record = self._check_record(self.folder / f"{day}.json", day)
        return self._check_page(self.folder / f"{day}.html") and has_record

    def _check_record(self, path: Path, day: datetime.date) -> bool:
        """Whether the file is there. Raises OptionError if these settings did not make it."""
        if not path.exists():
            return False
        record = None
        with suppress(ValueError, RecursionError):
            record = json.loads(_start_of(path, _LARGEST_JSON))
        if not isinstance(record, dict) or record.get("date") != day.isoformat():
            raise _foreign(path, "is not that day's puzzle")
        if record.get("series") != self.series.name:
            raise _foreign(path, "was made with another kind, table, salt or edition")
        if record.get("difficulty") != self.series.grade_on(day):
            raise _foreign(path, "was made with another difficulty")
        if ("line" in record) != self.line:
            raise _foreign(path, f"was made {'with' if self.line else 'without'} --no-line")
        return True

    def _check_page(self, path: Path) -> bool:
        mark = f'name="regicide-series" content="{self.series.name}"'.encode()
        if path.exists() and mark not in _start_of(path, _PAGE_HEAD):
            raise _foreign(path, "was not made with this kind, table, salt and edition")
        return path.exists()

    def _remove_drafts(self) -> None:
        """Those that a killed run left."""
        for draft in self.folder.glob(f".{'[0-9a-f]' * 12}.part"):
            draft.unlink(missing_ok=True)


def _files_of(
    series: Series, limit: Limit | None, line: bool, title: str | None, day: datetime.date
) -> tuple[str, str]:
    puzzle = puzzle_of(series, limit, day)
    return puzzle.to_html(line=line, title=title), json.dumps(puzzle.to_dict(line=line)) + "\n"


def _start_of(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def _foreign(path: Path, fault: str) -> OptionError:
    return OptionError(
        f"{quoted(path.name)} in {quoted(str(path.parent))} {fault}; nothing was changed. "
        "Use the settings that made it, move it away, or choose another folder"
    )
