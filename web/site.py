"""A static site: each day's deal and endgame, the pages that play them, and the solver."""

import datetime
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from ..engine.errors import OptionError, quoted
from ..engine.variants import DEFAULT_RULES
from ..puzzles.day_folder import DayFolder, days_from, stored_json
from ..puzzles.series import PuzzleKind, Series, checked_text, day_of
from ..solver.limit import Limit
from ..solver.parallel.ordered_map import checked_workers
from .bundle import package_files
from .custom import given_files, kept_files
from .days import as_json, day_files, drawing, is_whole, stored_days
from .manifest import MANIFEST, TODAY, is_sound, settled
from .runtime import runtime_files
from .shell import shell_files
from .written import write_shell


def write_site(
    out: str | os.PathLike[str],
    date: datetime.date | str | None = None,
    days: int = 1,
    *,
    salt: str = "",
    title: str | None = None,
    today: str | None = None,
    edition: int | None = None,
    runtime: str | os.PathLike[str] | None = None,
    limit: Limit | None = None,
    workers: int | None = None,
    progress: Callable[[datetime.date], None] | None = None,
    url: str | None = None,
    custom: str | os.PathLike[str] | None = None,
    rules: str = DEFAULT_RULES,
    **options: object,
) -> dict[str, Any]:
    """Write a site with `days` puzzles of each kind from `date`, or add them to the one in `out`.

    `today` is `local` or `utc`, `url` is the site's address, and `custom` a folder with your own
    style. They, `title` and `edition` default to what the site has. `options` are `players` and
    table options. Returns what `regicide site --json` writes.
    """
    folder = DayFolder(out)
    if rules != DEFAULT_RULES:
        raise OptionError(f"a site plays the official rules only, not {quoted(rules)}")
    if today not in (None, *TODAY):
        raise OptionError(f"today must be one of {', '.join(TODAY)}, not {quoted(today)}")
    wanted, workers = days_from(day_of(date), days), checked_workers(workers)
    title = None if title is None else checked_text("title", title)
    settle = partial(settled, folder.path, salt, title, today, url, edition, options)
    settle()  # Bad settings are refused before anything is fetched or made.
    given, ignored = (None, []) if custom is None else given_files(custom)
    package, is_compiled = package_files(runtime_files(runtime))
    with folder.writing():
        manifest, both = settle()
        is_listed = is_sound(stored_json(folder.path / MANIFEST))
        is_rebuilt = bool(stored_days(folder.path)) and not is_listed
        own = kept_files(folder.path) if given is None else given
        shell = shell_files(manifest["title"], manifest["url"], own, package)
        folder.keep({MANIFEST: as_json(manifest)})  # First, so that a rerun knows the folder.
        folder.tidy("app", "solver", "days", *PuzzleKind)
        replaced, edited = write_shell(folder, shell)
        report = progress or (lambda _: None)
        written, mended = _add_days(folder, manifest, both, wanted, limit, workers, report)
    return {
        "index": str(folder.path / "index.html"),
        "days": len(wanted),
        "written": written,
        "kept": len(wanted) - written,
        "mended": mended,
        "rebuilt": is_rebuilt,
        "edition": manifest["edition"],
        "bytecode": is_compiled,
        "replaced": replaced,
        "edited": edited,
        "custom": sorted(own),
        "ignored": ignored,
    }


def _add_days(
    folder: DayFolder,
    manifest: dict[str, Any],
    both: list[Series],
    wanted: list[datetime.date],
    limit: Limit | None,
    workers: int,
    progress: Callable[[datetime.date], None],
) -> tuple[int, int]:
    """However it ends, the manifest lists the days that are whole.

    Returns how many of the wanted days were written, and how many of any were damaged.
    """
    stored = stored_days(folder.path)
    whole = {day for day in stored if is_whole(folder.path, both, day)}
    listed = {str(day): manifest["days"][str(day)] for day in whole if str(day) in manifest["days"]}
    drawn = {day for day in whole if str(day) in listed and manifest["drawing"] == drawing()}
    for day in drawn.intersection(wanted):
        progress(day)
    due = sorted(stored.union(wanted) - drawn)

    def on_whole(day: datetime.date, grades: list[int]) -> None:
        listed[str(day)] = grades
        if day in wanted:
            progress(day)

    try:
        folder.add_days(partial(day_files, folder.path, both, limit), due, workers, on_whole)
        manifest["drawing"] = drawing()
    finally:
        folder.keep({MANIFEST: as_json(manifest | {"days": dict(sorted(listed.items()))})})
    return len(set(wanted) - whole), len(stored - whole)
