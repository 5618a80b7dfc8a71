"""Writing a site's pages and solver over an earlier run's, and telling what that replaces."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ..puzzles.day_folder import DayFolder, start_of, stored_json
from .bundle import short_hash
from .custom import KEPT_IN, NAMES
from .days import as_json

RECORD = "app/written.json"
COPIES = ".replaced"
_OWN_NAME = re.compile(r"(?:app/|app/custom/|solver/)?\w[\w.-]*", re.ASCII)


def write_shell(folder: DayFolder, files: Mapping[str, bytes]) -> tuple[list[str], dict[str, str]]:
    """Returns the names that are replaced or removed, and the copies of any that had edits."""
    before = _record_in(folder.path)
    names = {*files, *before, *(f"{KEPT_IN}/{name}" for name in NAMES)}
    found = {name: path.read_bytes() for name in names if (path := folder.path / name).is_file()}
    replaced = [name for name in found if found[name] != files.get(name)]
    replaced.sort(key=lambda name: (name.count("/"), name))
    edited = {}
    for name in replaced:
        actual = short_hash(found[name])
        if before.get(name, actual) != actual:
            copy = f"{COPIES}/{actual[:8]}-{Path(name).name}"
            folder.keep({copy: found[name]})
            edited[name] = str(folder.path / copy)
    folder.keep(files)
    for name in found.keys() - files.keys():
        (folder.path / name).unlink()
    folder.keep({RECORD: as_json({name: short_hash(files[name]) for name in sorted(files)})})
    return replaced, edited


def _record_in(folder: Path) -> dict[str, object]:
    """The hash with which each file was written, or None where that cannot be told."""
    record = stored_json(folder / RECORD) or _first_record(folder)
    return {name: written for name, written in record.items() if _OWN_NAME.fullmatch(name)}


def _first_record(folder: Path) -> dict[str, str | None]:
    """Before there was a record, the service worker listed the files, with one hash for all."""
    listed = re.search(rb"^const SHELL = (.*);\r?$", start_of(folder / "offline.js"), re.MULTILINE)
    with suppress(ValueError, LookupError, TypeError, OSError):
        shell = json.loads(listed[1] if listed else b"")
        names = list(filter(_OWN_NAME.fullmatch, shell["files"]))
        contents = [start_of(folder / name, -1) for name in names]
        if short_hash(*contents) == shell["version"]:
            return dict(zip(names, map(short_hash, contents), strict=True))
        return dict.fromkeys(name for name in names if not name.startswith("solver/"))
    return dict.fromkeys(("index.html", "icon.svg"))
