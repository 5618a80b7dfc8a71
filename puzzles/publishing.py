"""A folder of puzzles for a static host: for each day a page and JSON, and an index."""

import datetime
import json
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from ..engine.variants import DEFAULT_RULES
from ..solver.limit import Limit
from ..solver.parallel.ordered_map import checked_workers
from .daily import puzzle_of
from .day_folder import DayFolder, days_from, foreign, start_of, stored_json
from .series import PuzzleKind, Series, day_of, series_of

INDEX = "index.html"
SERIES_MARK = b'<meta name="regicide-series" content="'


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
    pages = SinglePages(DayFolder(folder), series, line, title)
    return pages.publish(days_from(day_of(date), days), limit, workers, progress)


@dataclass(frozen=True)
class SinglePages:
    """The pages of one series."""

    folder: DayFolder
    series: Series
    line: bool = True
    title: str | None = None

    def publish(
        self,
        days: list[datetime.date],
        limit: Limit | None = None,
        workers: int | None = None,
        progress: Callable[[datetime.date], None] | None = None,
    ) -> Publication:
        """Write the days that are missing. However it ends, the index lists the whole ones."""
        from .pages.puzzles import index_page

        folder, workers = self.folder, checked_workers(workers)
        index_page(self.series, [], self.title)  # A bad title is refused before any work.
        report = progress or (lambda _: None)

        def on_whole(day: datetime.date, _: None) -> None:
            whole.add(day)
            report(day)

        with folder.writing():
            self._check_page(folder.path / INDEX)
            whole = set(filter(self._is_whole, sorted(folder.days("{}.json", "{}.html"))))
            missing = [day for day in days if day not in whole]
            for day in sorted(whole.intersection(days)):
                report(day)
            folder.tidy()
            try:
                folder.add_days(partial(self._files_of, limit), missing, workers, on_whole)
            finally:
                if whole:
                    folder.keep({INDEX: index_page(self.series, [*whole], self.title).encode()})
        written = len(missing)
        return Publication(str(folder.path / INDEX), len(days), written, len(days) - written)

    def _files_of(self, limit: Limit | None, day: datetime.date) -> tuple[dict[str, bytes], None]:
        from .pages.puzzles import puzzle_page

        puzzle = puzzle_of(self.series, limit, day)
        page = puzzle_page(puzzle, self.line, self.title, INDEX)
        record = json.dumps(puzzle.to_dict(line=self.line)) + "\n"
        return {f"{day}.html": page.encode(), f"{day}.json": record.encode()}, None

    def _is_whole(self, day: datetime.date) -> bool:
        has_record = self._check_record(self.folder.path / f"{day}.json", day)
        return self._check_page(self.folder.path / f"{day}.html") and has_record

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
