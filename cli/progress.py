"""Progress on standard error, shown only to a person at a terminal."""

import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from queue import SimpleQueue
from typing import TYPE_CHECKING, Protocol

from ..engine.text import printable
from .command import note, saying_to

if TYPE_CHECKING:
    from rich.console import Console

_BURST_SECONDS = 0.1


class Advance(Protocol):
    def __call__(self, count: int = 1, remark: str = "") -> None: ...


def is_watched() -> bool:
    at_terminal = sys.stderr is not None and sys.stderr.isatty()
    return at_terminal and os.environ.get("TERM") != "dumb"


@contextmanager
def progress_bar(label: str, total: int, done: int = 0) -> Iterator[Advance]:
    """Gives `advance(count, remark)`. The bar goes away at the end."""
    if not is_watched():
        yield lambda count=1, remark="": None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn(label, markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=total, completed=done)
    shares_terminal = sys.stdout is not None and sys.stdout.isatty()
    with bar, _output_above(bar.console) if shares_terminal else nullcontext():
        yield lambda count=1, remark="": bar.update(task, advance=count, description=remark)


@contextmanager
def survey_bar(seeds: range, out: str | None) -> Iterator[Callable[[int, str], None]]:
    """Gives `show(done, remark)`. The bar starts at the first call; Ctrl-C says how to go on."""
    advance, shown = None, 0
    with ExitStack() as stack:

        def show(done: int, remark: str) -> None:
            nonlocal advance, shown
            if advance is None:
                advance, shown = stack.enter_context(progress_bar("Deals", len(seeds), done)), done
            advance(done - shown, remark)
            shown = done

        try:
            yield show
        except KeyboardInterrupt:
            stack.close()
            advice = f"; --resume goes on with {printable(out)}" if out else ""
            note(f"Interrupted after {shown:,} of {len(seeds):,} deals{advice}.")
            raise


@contextmanager
def _output_above(console: "Console") -> Iterator[None]:
    """Print in bursts: to draw the bar again after each line takes longer than to solve a deal."""
    lines: SimpleQueue[str] = SimpleQueue()
    finished = threading.Event()

    def print_waiting() -> None:
        if waiting := [lines.get() for _ in range(lines.qsize())]:
            console.out("\n".join(waiting), highlight=False)

    def keep_printing() -> None:
        while not finished.wait(_BURST_SECONDS):
            print_waiting()

    printer = threading.Thread(target=keep_printing, daemon=True)
    printer.start()
    try:
        with saying_to(lines.put):
            yield
    finally:
        finished.set()
        printer.join()
        print_waiting()


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Gives `show(text)`, which replaces one line. The line goes away at the end."""
    if not is_watched():
        yield lambda text: None
        return
    shown = 0

    def show(text: str) -> None:
        nonlocal shown
        text = text[: shutil.get_terminal_size().columns - 1]
        print(f"\r{text.ljust(shown)}\r", end="", file=sys.stderr, flush=True)
        shown = len(text)

    try:
        yield show
    finally:
        show("")
