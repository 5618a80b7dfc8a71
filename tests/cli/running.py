"""Running the command: in this process where that will do, else as a process of its own."""

import io
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

import pytest

from regicide.cli.app import run

COMMAND = [sys.executable, "-m", "regicide"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or terminals")


class Result(NamedTuple):
    status: int
    out: str
    err: str


def regicide(*arguments, stdin=""):
    out, err = io.StringIO(), io.StringIO()
    given = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", given):
        status = run([str(argument) for argument in arguments])
    return Result(status, out.getvalue(), err.getvalue())


def answer(*arguments, stdin=""):
    result = regicide(*arguments, "--json", stdin=stdin)
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


def refusal(*arguments, stdin=""):
    result = regicide(*arguments, stdin=stdin)
    assert (result.status, result.out) == (2, "")
    assert result.err.count("Error: ") == 1
    return result.err


@contextmanager
def started(*arguments, command=COMMAND, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    line = [*command, *map(str, arguments)]
    with subprocess.Popen(line, **{**pipes, "text": True, **options}) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited a minute in vain"
        time.sleep(0.01)
    return found


def records_in(text):
    """The lines of a survey, less the one value that differs between runs."""
    records = [json.loads(line) for line in text.splitlines()]
    for record in records:
        record.get("stats", {}).pop("seconds", None)
    return records
