"""What a command is: a function from arguments to a Reply, which is printed as text or JSON."""

import errno
import json
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import click

from ..api.answers import with_move_data

OK, ILLEGAL_MOVE, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130

_STOP, _JSON, _LISTENER = "regicide.stop", "regicide.json", "regicide.listener"


@dataclass(frozen=True)
class Reply:
    """An answer, as JSON and as lines for a person. The lines are built only if they are shown."""

    data: Mapping[str, object]
    text: Callable[[], Iterable[str]]
    status: int = OK


class Command(click.Command):
    """Adds `--json` and examples. A callback that prints for itself returns None."""

    def __init__(self, *args: Any, examples: str, json: bool, **kwargs: Any):
        super().__init__(*args, **kwargs)
        self.examples = examples
        if json:
            flag = click.Option(["--json"], is_flag=True, help="Write JSON, and nothing else.")
            self.params.append(flag)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        format_examples(self.examples, formatter)

    def invoke(self, ctx: click.Context) -> int:
        ctx.meta[_JSON] = ctx.params.pop("json", False)
        reply: Reply | None = super().invoke(ctx)
        if reply is not None and wants_json():
            say(json.dumps(with_move_data(str(self.name), ctx.params, reply.data)))
        elif reply is not None:
            say("\n".join(reply.text()))
        if was_interrupted():
            return INTERRUPTED
        return reply.status if reply else OK


def command(
    *, examples: str, json: bool = True
) -> Callable[[Callable[..., Reply | None]], Command]:
    """Make a command of a function, whose docstring is its help. Put this above its options."""
    return click.command(cls=Command, examples=examples, json=json)


def format_examples(examples: str, formatter: click.HelpFormatter) -> None:
    with formatter.section("Examples"):
        for line in examples.strip().splitlines():
            formatter.write(f"  {line.strip()}\n")


def say(text: str) -> None:
    """Write a line of the answer at once."""
    if listener := click.get_current_context().meta.get(_LISTENER):
        listener(text)
    else:
        with closed_pipes():
            print(text, flush=True)


@contextmanager
def closed_pipes() -> Iterator[None]:
    """Around a write: Windows reports a closed pipe as an invalid argument."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL and error.filename is None:
            raise BrokenPipeError(errno.EPIPE, "Broken pipe") from None
        raise


@contextmanager
def saying_to(listener: Callable[[str], None]) -> Iterator[None]:
    meta = click.get_current_context().meta
    meta[_LISTENER] = listener
    try:
        yield
    finally:
        del meta[_LISTENER]


def note(text: str) -> None:
    """Write a line that is no part of the answer."""
    click.echo(text, err=True)


def wants_json() -> bool:
    return bool(click.get_current_context().meta.get(_JSON))


@contextmanager
def interruptible() -> Iterator[threading.Event]:
    """A `stop` event that Ctrl-C sets. The command goes on to its reply, then exits with 130.

    A second Ctrl-C, like any outside this block, raises KeyboardInterrupt.
    """
    stop = click.get_current_context().meta[_STOP] = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield stop
        return

    def on_interrupt(*_: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    usual = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)


def was_interrupted() -> bool:
    stop: threading.Event | None = click.get_current_context().meta.get(_STOP)
    return stop is not None and stop.is_set()
