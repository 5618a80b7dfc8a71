"""A folder of puzzles for a static host: for each day a page and JSON, and an index."""

import datetime
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..engine.errors import OptionError, quoted, whole_number
from ..engine.formats.files import locked_folder, write_atomically
from ..engine.text import printable
from ..engine.variants import DEFAULT_RULES
from ..solver.limit import Limit
from ..solver.parallel.ordered_map import checked_workers, ordered_map
from .daily import puzzle_of
from .series import PuzzleKind, Series, day_of, series_of

MAX_DAYS = 3_660
INDEX = "index.html"
SERIES_MARK = b'<meta name="regicide-series" content="'
_OPENING = b'{"date":'  # Of a puzzle's JSON.
_LARGEST_JSON = 1 << 24
_HEAD = 10_000  # The bytes within which a page names its series and its title.


def days_from(first: datetime.date, count: int) -> list[datetime.date]:
    count = whole_number("days", count, 1, MAX_DAYS)
    if count - 1 > (datetime.date.max - first).days:
        raise OptionError(
            f"{count:,} days from {first} run past the last date, {datetime.date.max}"
        )
    return [first + datetime.timedelta(offset) for offset in range(count)]


@dataclass(frozen=True)
class Publication:
    """What `publish` did: of the `days` asked for, it wrote some and kept the others."""

    index: str
    """The path of the page that lists every day."""
    days: int
    written: int
    kept: int

    def to_dict(self) -> dict[str, object]:
        """As the command writes it with `--json`."""
        return asdict(self)


def publish(
    folder: str | os.PathLike[str],
    date: datetime.date | str | None = None,
    days: int = 1,
    kind: PuzzleKind | str = PuzzleKind.DEAL,
    *,
    players: int = 1,
    difficulty: int | None = None,
    salt: str = "",
    edition: int = 1,
    theme: str | None = None,
    rules: str = DEFAULT_RULES,
    line: bool = True,
    title: str | None = None,
    limit: Limit | None = None,
    workers: int | None = None,
    progress: Callable[[datetime.date], None] | None = None,
    **options: object,
) -> Publication:
    """Write the puzzles of `days` days from `date` on: a page and JSON for each, and an index.

    Days that are there already are kept, and a folder of another series is refused. Without
    `line`, solutions are left out. `progress` gets each day that is done. See also `daily`.
    """
    table = {"players": players, **options}
    series = series_of(kind, difficulty, salt, edition, rules, table, theme)
    site = Site(folder, series, line, title)
    return site.publish(days_from(day_of(date), days), limit, workers, progress)


class Site:
    """A folder that holds one series."""

    def __init__(
        self, folder: str | os.PathLike[str], series: Series, line: bool, title: str | None
    ) -> None:
        if not os.fspath(folder):
            raise OptionError("out must name a folder")
        self.folder, self.series, self.line, self.title = Path(folder), series, line, title

    def publish(
        self,
        days: list[datetime.date],
        limit: Limit | None = None,
        workers: int | None = None,
        progress: Callable[[datetime.date], None] | None = None,
    ) -> Publication:
        """Write the days that are missing. However it ends, the index lists the whole ones."""
        from .pages.puzzles import index_page

        workers = checked_workers(workers)
        index_page(self.series, [], self.title)  # A bad title is refused before any work.
        self.folder.mkdir(parents=True, exist_ok=True)
        make = partial(_files_of, self.series, limit, self.line, self.title)
        report = progress or (lambda _: None)
        with locked_folder(self.folder, f"another run is writing to {printable(str(self.folder))}"):
            self._check_page(self.folder / INDEX)
            whole = {day for day in self._dated_files() if self._is_whole(day)}
            missing = [day for day in days if day not in whole]
            for day in sorted(whole.intersection(days)):
                report(day)
            self._remove_drafts()
            try:
                with closing(ordered_map(make, missing, workers)) as made:
                    for day, (page, record) in zip(missing, made, strict=True):
                        write_atomically(self.folder / f"{day}.html", page)
                        write_atomically(self.folder / f"{day}.json", record)
                        whole.add(day)
                        report(day)
            finally:
                if whole:
                    index = index_page(self.series, sorted(whole), self.title)
                    write_atomically(self.folder / INDEX, index)
        written = len(missing)
        return Publication(str(self.folder / INDEX), len(days), written, len(days) - written)

    def _dated_files(self) -> Iterator[datetime.date]:
        for path in sorted(self.folder.iterdir()):
            if re.fullmatch(r"\d{4}-\d\d-\d\d\.(json|html)", path.name):
                with suppress(ValueError):
                    yield datetime.date.fromisoformat(path.stem)

    def _is_whole(self, day: datetime.date) -> bool:
        has_record = self._check_record(self.folder / f"{day}.json", day)
        return self._check_page(self.folder / f"{day}.html") and has_record

    def _check_record(self, path: Path, day: datetime.date) -> bool:
        """Whether the file is whole. Raises OptionError if these settings did not make it."""
        if (record := stored_json(path)) is None:
            return False
        if record.get("date") != day.isoformat():
            raise foreign(path, "is not that day's puzzle")
        if record.get("series") != self.series.name:
            raise foreign(path, "was made with another kind, table, salt, theme or edition")
        if record.get("difficulty") != self.series.grade_on(day):
            raise foreign(path, "was made with another difficulty")
        if ("line" in record) != self.line:
            raise foreign(path, f"was made {'with' if self.line else 'without'} --no-line")
        return True

    def _check_page(self, path: Path) -> bool:
        """Like `_check_record`."""
        if not (start := start_of(path).rstrip(b"\0")):
            return False
        if SERIES_MARK + f'{self.series.name}"'.encode() not in start:
            raise foreign(path, "was not made with this kind, table, salt, theme and edition")
        return b"</html>" in path.read_bytes()

    def _remove_drafts(self) -> None:
        """Those that a killed run left."""
        for draft in self.folder.glob(f".{'[0-9a-f]' * 12}.part"):
            draft.unlink(missing_ok=True)


def _files_of(
    series: Series, limit: Limit | None, line: bool, title: str | None, day: datetime.date
) -> tuple[str, str]:
    puzzle = puzzle_of(series, limit, day)
    return puzzle.to_html(line=line, title=title), json.dumps(puzzle.to_dict(line=line)) + "\n"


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
