"""site.json: a site's settings and its list of days. One that is lost or torn is made again."""

import html
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from ..engine.errors import OptionError, quoted
from ..engine.variants import DEFAULT_RULES
from ..puzzles.day_folder import foreign, start_of, stored_json
from ..puzzles.pages.scenes import table_facts
from ..puzzles.publishing import SERIES_MARK
from ..puzzles.series import NEWEST_EDITION, PuzzleKind, Series, checked_text, series_of
from .days import drawing, puzzle_name, stored_days

FORMAT = 1
MANIFEST = "site.json"
TITLE = "Regicide"
TODAY = ("local", "utc")
_OWN_NAMES = ("index.html", "offline.js", "icon.svg", "app", "solver", "days", *PuzzleKind)
_KINDS = {"format": int, "series": dict, "edition": int, "title": str, "days": dict}
# What the start of these files holds in every release.
_MARKS = {
    "index.html": b'content="A deal and an endgame of the card game Regicide',
    "offline.js": b"`regicide site` fills this in",
}
_IN_THE_PAGE = {
    "title": rb"<title>(.*?)</title>",
    "url": rb'</title>\s*<link rel="canonical" href="(.*?)">',
}


def settled(
    folder: Path,
    salt: str,
    title: str | None,
    today: str | None,
    url: str | None,
    edition: int | None,
    options: Mapping[str, object],
) -> tuple[dict[str, Any], list[Series]]:
    """The manifest under these settings, and the series of each kind."""
    old = _manifest_in(folder)
    edition = old.get("edition", NEWEST_EDITION) if edition is None else edition
    table = {"players": 1, **options}
    both = [series_of(kind, None, salt, edition, DEFAULT_RULES, table) for kind in PuzzleKind]
    names = {series.kind.value: series.name for series in both}
    # A run that failed before its first day binds the folder to nothing.
    if stored_days(folder) and names | old.get("series", {}) != names:
        raise foreign(folder, "was made with another table, salt or edition")
    manifest = {
        "format": FORMAT,
        "title": (old.get("title", "") if title is None else title.strip()) or TITLE,
        "today": today or old.get("today", TODAY[0]),
        "url": _checked_url(old.get("url", "") if url is None else url),
        "edition": both[0].edition,
        "series": names,
        "table": both[0].table,
        "facts": table_facts(DEFAULT_RULES, both[0].table),
        "drawing": old.get("drawing", drawing()),
        "days": old.get("days", {}),
    }
    return manifest, both


def is_sound(manifest: Mapping[str, Any] | None) -> bool:
    return all(isinstance((manifest or {}).get(key), kind) for key, kind in _KINDS.items())


def _checked_url(given: object) -> str:
    """The address of the site's folder, with its final slash; or nothing."""
    if not (url := checked_text("url", given).strip()):
        return ""
    try:
        parts = urlsplit(url)
        is_plain = parts.hostname and parts.port != 0 and not re.search(r"[\s@<>\"]", parts.netloc)
    except ValueError:
        is_plain = False
    if not is_plain or parts.scheme not in ("http", "https") or parts.query:
        raise OptionError(
            f"url must be the site's address, such as https://example.org/regicide/, "
            f"not {quoted(url)}"
        )
    path = quote(re.sub(r"/index\.html$", "", parts.path).rstrip("/"), safe="/%@:+,=")
    return f"{parts.scheme}://{parts.netloc}{path}/"


def _manifest_in(folder: Path) -> dict[str, Any]:
    """Empty for a folder with nothing in a site's way."""
    found = stored_json(folder / MANIFEST) or {}
    if isinstance(found.get("format"), int) and found["format"] > FORMAT:
        raise foreign(folder / MANIFEST, "was made by a later release")
    if is_sound(found):
        return found
    known_by = next((name for name in _MARKS if (folder / name).is_file()), None)
    if known_by and _MARKS[known_by] in start_of(folder / known_by):
        return _recovered(folder)
    if (folder / MANIFEST).exists():
        raise foreign(folder / MANIFEST, "is damaged, or was not made by `regicide site`")
    if SERIES_MARK in start_of(folder / "index.html"):
        raise foreign(folder, "holds the single pages of `regicide daily`, not a site")
    for name in _OWN_NAMES:
        if (folder / name).exists():
            raise foreign(folder / name, "was not made by `regicide site`")
    return {}


def _recovered(folder: Path) -> dict[str, Any]:
    """What the site's other files tell of its settings."""
    found: dict[str, Any] = {"series": {}}
    for key, pattern in _IN_THE_PAGE.items():
        if match := re.search(pattern, start_of(folder / "index.html"), re.DOTALL):
            found[key] = html.unescape(match[1].decode(errors="replace"))
    if re.search(rb'"today":\s*"utc"', start_of(folder / MANIFEST)):
        found["today"] = "utc"
    days = sorted(stored_days(folder))
    for kind in PuzzleKind:
        records = (stored_json(folder / puzzle_name(kind, day)) or {} for day in days)
        if record := next((it for it in records if it.keys() >= {"series", "edition"}), None):
            found["series"][kind.value], found["edition"] = record["series"], record["edition"]
    return found
