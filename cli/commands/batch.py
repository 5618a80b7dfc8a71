"""`regicide batch`."""

import json
import sys
from collections.abc import Iterator
from typing import BinaryIO

from ...api.requests import answer
from ...engine.formats.decoding import MAX_FILE_SIZE
from ..command import command, interruptible, say, was_interrupted


@command(
    examples="""
    echo '{"id": 7, "command": "solve", "game": {"seed": 42}, "goal": "win"}' | regicide batch
    regicide batch < requests.jsonl > answers.jsonl
    """,
)
def batch() -> None:
    """Answer JSON requests, one a line, until the input ends.

    A request has an "id", a "command", a "game" (the content of a game file) and the command's
    flags as keys. Its answer is the command's JSON plus "id", or "id" and "error". A request
    cannot read or write files.
    """
    for line in _lines(sys.stdin.buffer) if sys.stdin else ():
        say(json.dumps(answer(line, interruptible)))
        if was_interrupted():
            return


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank. One that is too long is cut just past the limit."""
    while line := file.readline(MAX_FILE_SIZE + 1):
        if line.strip() or len(line) > MAX_FILE_SIZE:
            yield line
        while line and not line.endswith(b"\n"):
            line = file.readline(MAX_FILE_SIZE)
