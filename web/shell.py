"""The files of a site that are the same on every day: its page, scripts and service worker."""

import json
from collections.abc import Mapping
from pathlib import Path

from markupsafe import Markup

from ..puzzles.pages.rendering import bundled, render
from .bundle import short_hash
from .custom import KEPT_IN
from .days import as_json
from .parts import is_for_apps_alone
from .strategy import strategy

_TEMPLATES = Path(__file__).with_name("templates")
_PICTURES = {"icon.svg": "icon.svg", "app/icon.png": "icon.png", "app/preview.png": "preview.png"}
_STARTED_WITH = ("worker.js", "files.json", "pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm")
_COLOUR = "#0b2219"
_BLANK = '{ version: "", page: [], solver: [] }'


def shell_files(
    title: str, url: str, custom: Mapping[str, bytes], package: Mapping[str, bytes]
) -> dict[str, bytes]:
    """By path, in an order in which a visitor meets no file before those that it needs."""
    files = {f"{KEPT_IN}/{name}": content for name, content in custom.items()}
    files |= {f"solver/{name}": content for name, content in sorted(package.items())}
    for path, name in _PICTURES.items():
        files[path] = custom.get(name) or (_TEMPLATES / name).read_bytes()
    main = bundled("main.js").encode()  # Fifty small files would come later.
    script = short_hash(main)
    files["app/main.js"] = (
        f'document.documentElement.dataset.script = "{script}";\n'.encode() + main
    )
    hashes = {name: short_hash(content) for name, content in files.items()}
    # With its hash in its address, no cache that heeds addresses gives another release's file.
    addresses = {name: f"{name}?v={hashes[name]}" for name in files}
    files["app/manifest.json"] = _web_app_manifest(title, addresses, custom)

    index = json.loads(package["files.json"])
    started_with = {name: addresses[f"solver/{name}"] for name in _STARTED_WITH}
    parts = {
        name: it["version"] for name, it in index["parts"].items() if not is_for_apps_alone(name)
    }
    solver = [*started_with.values(), *(f"solver/{name}?part={parts[name]}" for name in parts)]
    values = {"title": title, "url": url, "addresses": addresses, "script": script, **strategy()}
    values |= {"colour": _COLOUR, "custom": _pieces(custom)}

    def page(version: str) -> bytes:
        release = {"version": version, "solver": index["version"], "files": started_with}
        return render("site.html", _TEMPLATES, release=release, **values).encode()

    def listed(address: str) -> dict[str, str]:
        return {"address": address, "hash": hashes[address.partition("?")[0]]}

    version = short_hash(page(""))  # It has the hash of every other file that the page needs.
    pages = [listed(addresses[name]) for name in ("app/main.js", "icon.svg")]
    pages.append({"address": "index.html", "hash": version})
    shell = json.dumps({"version": version, "page": pages, "solver": list(map(listed, solver))})
    worker = str(bundled("offline_worker.js")).replace(_BLANK, shell)
    return files | {"index.html": page(version), "offline.js": worker.encode()}


def _pieces(custom: Mapping[str, bytes]) -> dict[str, Markup]:
    """The publisher's own markup goes into the page as it is."""
    texts = {name: custom.get(name, b"").decode() for name in ("head.html", "footer.html")}
    texts["style.css"] = custom.get("style.css", b"").decode().replace("</", r"<\/")
    return {name: Markup(text.strip()) for name, text in texts.items()}


def _web_app_manifest(
    title: str, addresses: Mapping[str, str], custom: Mapping[str, bytes]
) -> bytes:
    """What a browser needs to install the site as an app."""
    icons = [{"src": f"../{addresses['icon.svg']}", "sizes": "any", "type": "image/svg+xml"}]
    if "icon.png" in custom or "icon.svg" not in custom:
        icons.append({"src": f"../{addresses['app/icon.png']}", "sizes": "512x512"})
    looks = {"display": "standalone", "background_color": _COLOUR, "theme_color": _COLOUR}
    return as_json({"name": title, "start_url": "../", "scope": "../", "icons": icons, **looks})
