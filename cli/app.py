"""Finding the command, and turning whatever ends it into a message and an exit status."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click

from ..api.inputs import message_of
from ..engine.errors import RegicideError, did_you_mean, quoted, warnings_to
from ..engine.text import printable
from ..engine.version import VERSION
from . import commands
from .command import BAD_INPUT, INTERRUPTED, OK, closed_pipes, format_examples, note

_EXAMPLES = """
regicide solve --seed 42
regicide hint game.txt --fair
regicide survey --seeds 0..999 --players 2
regicide daily --html today.html
"""
_CLOSING = """\
Exit status: 0 an answer was given; 1 verify met an illegal move; 2 bad input; 130 interrupted.

\b
Shell completion (for zsh or fish, write its name in place of bash):
  eval "$(_REGICIDE_COMPLETE=bash_source regicide)"
"""


def command_names() -> list[str]:
    files = os.listdir(commands.__path__[0])
    return sorted(file[:-3] for file in files if file.endswith(".py") and file[0] != "_")


def find_command(name: object) -> click.Command:
    if name not in (names := command_names()):
        advice = did_you_mean(str(name), names) or f"; the commands are {', '.join(names)}"
        raise click.UsageError(f"{quoted(name)} is not a command{advice}")
    found: click.Command = getattr(import_module(f"{commands.__name__}.{name}"), str(name))
    return found


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return command_names()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if ctx.resilient_parsing and cmd_name not in command_names():
            return None
        return find_command(cmd_name)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        format_examples(_EXAMPLES, formatter)
        formatter.write_paragraph()
        formatter.write_text(_CLOSING)

    # Click would end a closed pipe with status 1, which is that of an illegal move.
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _closed_pipe_ends_quietly(), closed_pipes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _closed_pipe_ends_quietly(), closed_pipes(), warnings_to(_warn):
            return super().invoke(ctx)


@click.group(
    "regicide",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, "-V", "--version", message="%(prog)s %(version)s")
def group() -> None:
    """A solver for the card game Regicide. Every command has its own --help."""


def run(arguments: Sequence[str]) -> int:
    """The exit status of a command line."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # For a terminal that is not UTF-8.
    try:
        status = group.main(arguments, "regicide", standalone_mode=False, windows_expand_args=False)
    except click.Abort:
        return INTERRUPTED
    except click.ClickException as error:
        # Click repeats some arguments as they were typed.
        vars(error).update(message=printable(error.message))
        with suppress(OSError):
            error.show()
        return BAD_INPUT
    except (RegicideError, OSError, MemoryError) as error:
        with suppress(OSError):
            click.echo(f"Error: {printable(message_of(error))}", err=True)
        _drop_unwritable_output()
        return BAD_INPUT
    return status or OK


def _warn(message: str) -> None:
    note(f"Warning: {message}")


@contextmanager
def _closed_pipe_ends_quietly() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        _drop_unwritable_output()
        raise click.exceptions.Exit(OK) from None


def _drop_unwritable_output() -> None:
    """Or Python would try it again as it exits, and complain."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
