"""A static site: each day's deal and endgame, the pages that play them, and the solver.

site.json lists the days. deal/ and endgame/ have each puzzle's JSON, which is never written again.
days/ has what the pages draw, which is made from those and follows the release.
"""

import datetime
import hashlib
import json
import os
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..engine.errors import OptionError, quoted
from ..engine.formats.files import locked_folder, write_atomically
from ..engine.text import printable
from ..engine.variants import DEFAULT_RULES
from ..puzzles.daily import puzzle_of
from ..puzzles.pages.endgames import endgame_data
from ..puzzles.pages.scenes import table_facts
from ..puzzles.publishing import days_from
from ..puzzles.puzzle import PuzzleKind
from ..puzzles.series import NEWEST_EDITION, Series, checked_text, day_of, series_of
from ..solver.limit import Limit
from ..solver.parallel.ordered_map import checked_workers, ordered_map
from .bundle import package_files
from .playing import scene
from .runtime import runtime_files
from .shell import shell_files

FORMAT = 1
MANIFEST = "site.json"
TITLE = "Regicide"
TODAY = ("local", "utc")
_OWN_NAMES = ("index.html", "offline.js", "icon.svg", "app", "solver", "days", *PuzzleKind)
_DRAWN_BY = ("puzzles/pages/*.py", "engine/official/html.py", "web/playing.py", "web/site.py")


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
    rules: str = DEFAULT_RULES,
    **options: object,
) -> dict[str, Any]:
    """Write a site with `days` puzzles of each kind from `date`, or add them to the one in `out`.

    `today` is `local` or `utc`. It, `title` and `edition` default to what the folder has.
    `options` are `players` and table options. Returns what `regicide site --json` writes.
    """
    if not os.fspath(out):
        raise OptionError("out must name a folder")
    if rules != DEFAULT_RULES:
        raise OptionError(f"a site plays the official rules only, not {quoted(rules)}")
    if today not in (None, *TODAY):
        raise OptionError(f"today must be one of {', '.join(TODAY)}, not {quoted(today)}")
    folder, wanted, workers = Path(out), days_from(day_of(date), days), checked_workers(workers)
    title = None if title is None else checked_text("title", title)
    settle = partial(_settled, folder, salt, title, today, edition, options)
    settle()  # Bad settings are refused before anything is fetched or made.
    package, is_compiled = package_files(runtime_files(runtime))
    folder.mkdir(parents=True, exist_ok=True)
    with locked_folder(folder, f"another run is writing to {printable(str(folder))}"):
        manifest, both = settle()
        _keep(folder / MANIFEST, _json(manifest))  # First, so that a rerun knows the folder.
        for name in ("app", "solver", "days", *PuzzleKind):
            (folder / name).mkdir(exist_ok=True)
            for draft in (folder / name).glob(".*.part"):  # Left by a run that was killed.
                draft.unlink()
        for name, content in shell_files(manifest["title"], package).items():
            _keep(folder / name, content)
        report = progress or (lambda _: None)
        written = _add_days(folder, manifest, both, wanted, limit, workers, report)
    return {
        "index": str(folder / "index.html"),
        "days": len(wanted),
        "written": written,
        "kept": len(wanted) - written,
        "edition": manifest["edition"],
        "bytecode": is_compiled,
    }


def _settled(
    folder: Path,
    salt: str,
    title: str | None,
    today: str | None,
    edition: int | None,
    options: Mapping[str, object],
) -> tuple[dict[str, Any], list[Series]]:
    """The manifest under these settings, and the series of each kind."""
    old = _manifest_in(folder)
    edition = old.get("edition", NEWEST_EDITION) if edition is None else edition
    table = {"players": 1, **options}
    both = [series_of(kind, None, salt, edition, DEFAULT_RULES, table) for kind in PuzzleKind]
    names = {series.kind.value: series.name for series in both}
    if old and old["series"] != names:
        raise _foreign(folder, MANIFEST, "was made with another table, salt or edition")
    manifest = {
        "format": FORMAT,
        "title": (old.get("title", "") if title is None else title.strip()) or TITLE,
        "today": today or old.get("today", TODAY[0]),
        "edition": both[0].edition,
        "series": names,
        "table": both[0].table,
        "facts": table_facts(DEFAULT_RULES, both[0].table),
        "drawing": old.get("drawing", _drawing()),
        "days": old.get("days", {}),
    }
    return manifest, both


def _add_days(
    folder: Path,
    manifest: dict[str, Any],
    both: list[Series],
    wanted: list[datetime.date],
    limit: Limit | None,
    workers: int,
    progress: Callable[[datetime.date], None],
) -> int:
    """However it ends, the manifest lists the days that are whole. Returns how many are new."""
    stored = {day for day in _days_in(folder) if all(_path(folder, s, day).exists() for s in both)}
    new, is_current = set(wanted) - stored, manifest["drawing"] == _drawing()
    drawn = {
        day
        for day in stored
        if is_current and str(day) in manifest["days"] and (folder / f"days/{day}.json").exists()
    }
    for day in drawn.intersection(wanted):
        progress(day)
    due = sorted((stored | new) - drawn)
    try:
        with closing(ordered_map(partial(_day_files, folder, both, limit), due, workers)) as made:
            for day, (files, grades) in zip(due, made, strict=True):
                for path, content in files.items():
                    _keep(path, content)
                manifest["days"][str(day)] = grades
                if day in wanted:
                    progress(day)
        manifest["drawing"] = _drawing()
    finally:
        _keep(folder / MANIFEST, _json(manifest | {"days": dict(sorted(manifest["days"].items()))}))
    return len(new)


def _day_files(
    folder: Path, both: list[Series], limit: Limit | None, day: datetime.date
) -> tuple[dict[Path, bytes], list[int]]:
    files, records = {}, []
    for series in both:
        if (path := _path(folder, series, day)).exists():
            record = _read(path)
            is_whole = record.keys() >= {"game", "line", "par", "difficulty", "task"}
            if not is_whole or (record.get("series"), record.get("date")) != (
                series.name,
                str(day),
            ):
                raise _foreign(path.parent, path.name, "is not that day's puzzle")
        else:
            puzzle = puzzle_of(series, limit, day)
            files[path] = _json(record := {**puzzle.to_dict(), "task": puzzle.task})
        records.append(record)
    deal, endgame = records
    page = {"deal": _deal_data(deal), "endgame": endgame_data(endgame, endgame["task"])}
    page["endgame"]["puzzle"] = {k: endgame[k] for k in ("game", "turns", "defeat") if k in endgame}
    return files | {folder / f"days/{day}.json": _json(page)}, [r["difficulty"] for r in records]


def _deal_data(record: Mapping[str, Any]) -> dict[str, Any]:
    """With the first scenes, so that the page can draw the deal before the solver has loaded."""
    return {
        **{key: record[key] for key in ("date", "series", "difficulty", "game", "par", "line")},
        "medal": scene(record["game"], record["line"], True)["medal"],
        "hidden": scene(record["game"], [], open=False),
        "open": scene(record["game"], [], open=True),
    }


@cache
def _drawing() -> str:
    """A hash of the source that makes the files in days/. When it changes, they are made again."""
    root = Path(__file__).parent.parent
    sources = (path.read_bytes() for pattern in _DRAWN_BY for path in sorted(root.glob(pattern)))
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]


def _manifest_in(folder: Path) -> dict[str, Any]:
    """Empty for a folder with nothing in a site's way."""
    if not (folder / MANIFEST).exists():
        for name in _OWN_NAMES:
            if (folder / name).exists():
                raise _foreign(folder, name, "was not made by `regicide site`")
        return {}
    found = _read(folder / MANIFEST)
    if isinstance(found.get("format"), int) and found["format"] > FORMAT:
        raise _foreign(folder, MANIFEST, "was made by a later release")
    kinds = {"format": int, "series": dict, "edition": int, "title": str, "days": dict}
    if not all(isinstance(found.get(key), kind) for key, kind in kinds.items()):
        raise _foreign(folder, MANIFEST, "is damaged, or was not made by `regicide site`")
    return found


def _days_in(folder: Path) -> list[datetime.date]:
    days = []
    for path in (folder / PuzzleKind.DEAL).glob("????-??-??.json"):
        with suppress(ValueError):
            days.append(datetime.date.fromisoformat(path.stem))
    return days


def _path(folder: Path, series: Series, day: datetime.date) -> Path:
    return folder / series.kind / f"{day}.json"


def _read(path: Path) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(path.read_bytes()), dict):
            return found
    return {}


def _json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def _keep(path: Path, content: bytes) -> None:
    """A file that has not changed keeps its date, so that no one uploads or fetches it again."""
    if not path.exists() or path.read_bytes() != content:
        write_atomically(path, content)


def _foreign(folder: Path, name: str, fault: str) -> OptionError:
    return OptionError(
        f"{quoted(name)} in {quoted(str(folder))} {fault}, and was left as it is. "
        "Use the settings that made it, move it away, or choose another folder"
    )
