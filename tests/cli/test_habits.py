"""What a person or a script expects of any command."""

import errno
import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

import regicide as package
from regicide.cli.app import command_names, find_command, run
from tests.cli.running import COMMAND, posix_only, regicide, started

HEAVY = {"numpy", "rich", "jinja2", "networkx", "ortools", "distributed", "matplotlib"}


def completed(*arguments, **variables):
    environment = {**os.environ, **variables}
    return subprocess.run([*COMMAND, *arguments], capture_output=True, env=environment, check=True)


def read_terminal(terminal, until=None):
    shown = b""
    while until is None or until not in shown:
        try:
            chunk = os.read(terminal, 4096)
        except OSError:
            chunk = b""
        if not chunk:
            break
        shown += chunk
    return shown


@pytest.fixture
def terminal():
    ours, theirs = os.openpty()
    yield ours, theirs
    os.close(ours)


@pytest.mark.parametrize("name", command_names())
def test_help_has_examples_whose_flags_exist(name):
    examples = regicide(name, "--help").out.partition("Examples:\n")[2]
    assert f"regicide {name}" in examples
    known = {flag for parameter in find_command(name).params for flag in parameter.opts}
    for line in re.findall(f"regicide {name} (.*)", examples):
        assert {word for word in shlex.split(line) if word.startswith("--")} <= known


def test_version():
    assert completed("--version").stdout.decode().split() == ["regicide", package.__version__]


def test_shell_completion():
    asking = {"COMP_WORDS": "regicide solve --goal s", "COMP_CWORD": "3"}
    assert completed(_REGICIDE_COMPLETE="bash_complete", **asking).stdout.split() == [
        b"plain,shortest"
    ]


def test_a_quick_solve_imports_nothing_heavy():
    arguments = ["solve", "--seed", "42", "--goal", "win"]
    trace = completed(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr.decode()
    imported = set(re.findall(r"\| +(\w+)", trace))
    assert "click" in imported
    assert not imported & HEAVY


def test_a_terminal_that_is_not_utf8():
    assert b"Seed \\u2665" in completed("show", "--seed", "\u2665", PYTHONIOENCODING="ascii").stdout


def test_a_pipe_gets_no_colour_and_no_progress():
    result = completed("survey", "--seeds", "0..3", "--workers", "1", FORCE_COLOR="1")
    assert (b"\x1b" in result.stdout, result.stderr) == (False, b"")


@posix_only
@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["show", "--seed", 1], ["survey", "--seeds", "0..999999999"], ["batch"]],
)
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with started(*arguments, stdout=writer) as process:
        os.close(writer)
        assert (process.communicate("{}\n")[1], process.returncode) == ("", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written_is_reported():
    with open("/dev/full", "w") as full, started("show", "--seed", 1, stdout=full) as process:
        assert process.communicate()[1] == "Error: No space left on device\n"
        assert process.returncode == 2


@posix_only
def test_ctrl_c_prints_the_best_answer_so_far(terminal):
    arguments = ["solve", "--seed", 42, "--time", 600, "--json"]
    with started(*arguments, stderr=terminal[1], env={**os.environ, "TERM": "xterm"}) as process:
        os.close(terminal[1])
        assert b"at least" in read_terminal(terminal[0], until=b"at least")
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in read_terminal(terminal[0])
        assert json.loads(process.communicate()[0])["verdict"] == "winnable"
        assert process.returncode == 130


@posix_only
def test_a_progress_bar_keeps_out_of_the_answer_and_obeys_no_color(terminal):
    variables = {**os.environ, "TERM": "xterm", "NO_COLOR": "1"}
    with started("survey", "--seeds", "0..3", "--json", stderr=terminal[1], env=variables) as run:
        os.close(terminal[1])
        shown = read_terminal(terminal[0])
        assert [json.loads(line)["seed"] for line in run.stdout] == ["0", "1", "2", "3"]
    assert b"4/4" in shown
    assert not re.search(rb"\x1b\[[0-9;]*3[0-8][0-9;]*m", shown)


@posix_only
def test_lines_for_the_same_terminal_go_above_the_bar(terminal):
    streams = {"stdout": terminal[1], "stderr": terminal[1], "env": {**os.environ, "TERM": "xterm"}}
    with started("survey", "--seeds", "0..9", "--workers", 1, **streams):
        os.close(terminal[1])
        shown = read_terminal(terminal[0])
    assert re.findall(rb"([0-9])  winnable", shown) == [b"%d" % seed for seed in range(10)]
    assert b"10/10" in shown


HOSTILE = "a\x1b[2J\nb"


@posix_only
@pytest.mark.parametrize(
    "line",
    [
        *("show NAME", "show NAME.txt", "verify NAME.moves", "summary NAME", "summary NAME.txt"),
        *("summary NAME.torn", "survey --seeds 0 --out NAME.txt", "play --seed 1 --save NAME.txt"),
        *("survey --seeds 0 --out NAME.txt --resume", "selfplay --seeds 0 --out NAME.txt"),
        *("daily --out NAME.txt", "show a NAME", "show --NAME"),
        "show NAME.slip",
        "daily --html NAME.txt",
    ],
)
def test_a_file_name_never_reaches_the_terminal_raw(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    contents = {
        "txt": "notes",
        "moves": "seed: 1\nmoves: yield",
        "slip": "seed: '1'",
        "torn": '{"seed": "0", "verdict": "unknown"}\n{"se',
    }
    for ending, content in contents.items():
        (tmp_path / f"{HOSTILE}.{ending}").write_text(content)
    result = regicide(*(word.replace("NAME", HOSTILE) for word in line.split()))
    assert "[2J" in result.out + result.err
    assert "\x1b" not in result.out + result.err
    assert "\nb" not in result.out + result.err


@pytest.mark.parametrize("line", ["show --seed 1", "--help"])
def test_a_closed_pipe_as_windows_reports_it_ends_quietly(monkeypatch, capsys, line):
    class Closed(io.StringIO):
        def write(self, text):
            if text:
                raise OSError(errno.EINVAL, "Invalid argument")
            return super().write(text)

    monkeypatch.setattr(sys, "stdout", Closed())
    assert run(line.split()) == 0
    assert capsys.readouterr().err == ""
