"""The files of a site that are the same on every day: its page, scripts and service worker."""

import hashlib
import json
from pathlib import Path

from ..puzzles.pages.rendering import bundled, render
from .days import FORMAT
from .parts import is_for_apps_alone
from .strategy import strategy

_TEMPLATES = Path(__file__).with_name("templates")
_FOR_APPS_ALONE = (".md", ".mjs", ".mts", "package.json", "python_stdlib.zip")
_BLANK = '{ version: "", days: 0, files: [""], parts: [""] }'


def shell_files(title: str, package: dict[str, bytes]) -> dict[str, bytes]:
    """By path, in an order in which a visitor meets no file before those that it needs."""
    files = {f"solver/{name}": content for name, content in sorted(package.items())}
    files["app/main.js"] = bundled("main.js").encode()  # Thirty small files would come later.
    files["icon.svg"] = (_TEMPLATES / "icon.svg").read_bytes()
    files["index.html"] = render("site.html", _TEMPLATES, title=title, **strategy()).encode()
    index = json.loads(package["files.json"])["parts"]
    parts = [
        f"solver/{name}?part={part['version']}"
        for name, part in index.items()
        if not is_for_apps_alone(name)
    ]
    kept = [name for name in files if not name.endswith((*_FOR_APPS_ALONE, *index))]
    version = hashlib.sha256(b"".join(files[name] for name in kept)).hexdigest()[:16]
    offline = json.dumps({"version": version, "days": FORMAT, "files": kept, "parts": parts})
    worker = (_TEMPLATES / "offline.js").read_text("utf-8")
    return files | {"offline.js": worker.replace(_BLANK, offline).encode()}
