"""Splits the Python and the nets of the npm package into parts, which a worker fetches one by one.

The split only decides how much a request downloads: any request can fetch any part.
"""

import gzip
import re
from collections.abc import Mapping, Sequence
from typing import Any

FIRST = "library.bin"
"""What a worker starts with: all the code that a fair hint of a solo deal runs."""

_OPEN = "part-open.bin"
_WHOLE_AT_START = ("api", "engine", "web")


def split(files: Mapping[str, bytes], read: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The files of each part, the parts of the first hints first.

    `read` is what bytecode.py saw. Without it, the parts go by folders alone.
    """
    steps = {name: step for step, names in read.items() for name in names}
    parts: dict[str, list[str]] = {}
    order = [*read, None]
    # An edition's frozen net may still be the one in use. Then they share a part.
    nets = {files[name]: name for name in files if re.fullmatch(r"regicide/solver/.*\.bin", name)}
    for name in sorted(files, key=lambda name: (order.index(steps.get(name)), name)):
        twin = nets.get(files[name], name) if name.endswith(".bin") else name
        parts.setdefault(_part_of(twin, steps), []).append(name)
    return parts


def is_for_apps_alone(part: str) -> bool:
    """A site shows puzzles that are made already. To read a file takes the keys of all rules."""
    return part.startswith("part-edition")


def packed(members: Mapping[str, bytes], level: int) -> tuple[bytes, dict[str, Any]]:
    """The files joined and compressed as one, which a browser can unpack itself, and their index.

    A net that repeats the one before is stored once, and its size is then negative. The version is
    the checksum and length with which a gzip file ends.
    """
    stored, sizes = list[bytes](), {}
    for name, member in members.items():
        repeats = name.endswith(".bin") and stored[-1:] == [member]
        stored += [] if repeats else [member]
        sizes[name] = -len(member) if repeats else len(member)
    content = gzip.compress(b"".join(stored), level, mtime=0)
    return content, {"version": content[-8:].hex(), "size": len(content), "members": sizes}


def _part_of(name: str, steps: Mapping[str, str]) -> str:
    top, *folders = name.split("/")
    edition = re.search("/(edition[0-9]+)/", name)
    if name.endswith(".bin"):  # Each net is a part, so that no request pays for another's.
        return f"part-{edition[1] if edition else 'net'}-{folders[-1]}"
    if step := {"fair": FIRST, "open": _OPEN}.get(steps.get(name, "")):
        return step
    if top != "regicide":
        return FIRST if not steps else "part-python.bin" if name in steps else "part-spare.bin"
    if len(folders) == 1 or (not steps and folders[0] in _WHOLE_AT_START):
        return FIRST
    return f"part-{'editions' if edition else folders[0]}.bin"
