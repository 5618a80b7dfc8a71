"""Fetches a part of the npm package when Python first opens one of its files. It runs in Pyodide.

Until then each of those files is there but empty, so imports find it and no caller need know.
"""

import json
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

_GZIP = 31


def watch(root: str, parts: str, fetch: Callable[[str], Any], report: Callable[[str], str]) -> None:
    """`parts` is JSON: by part, the size of each file. `report` is told of a part that fails."""
    sizes: dict[str, dict[str, int]] = json.loads(parts)
    waiting = {f"{root}/{name}": part for part, members in sizes.items() for name in members}

    def unpack(part: str) -> None:
        try:
            joined, start = zlib.decompress(fetch(part).to_bytes(), _GZIP), 0
        except Exception as error:
            raise OSError(report(part)) from error
        for name, size in sizes[part].items():
            del waiting[f"{root}/{name}"]
            start += min(size, 0)  # See `parts.packed`.
            Path(root, name).write_bytes(joined[start : start + abs(size)])
            start += abs(size)

    def on_event(event: str, arguments: tuple[object, ...]) -> None:
        # A compiled module is not opened by Python, but its import names its file.
        if event in ("open", "import"):
            path = arguments[0 if event == "open" else 1]
            if part := waiting.get(str(path)):
                unpack(part)

    sys.addaudithook(on_event)
