"""Progress on standard error, shown only to a person at a terminal."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from regicide.cli._command import in_batch


class Advance(Protocol):
    def __call__(self, count: int = 1, remark: str = "") -> None: ...


def is_watched() -> bool:
    at_terminal = sys.stderr is not None and sys.stderr.isatty()
    return at_terminal and os.environ.get("TERM") != "dumb" and not in_batch()


@contextmanager
def progress_bar(label: str, total: int, done: int = 0) -> Iterator[Advance]:
    """Gives `advance(count, remark)`. The bar goes away at the end."""
    if not is_watched():
        yield lambda count=1, remark="": None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn(label, markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        # Lines for the same terminal go above the bar; those for a pipe must stay in the pipe.
        redirect_stdout=sys.stdout is not None and sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("", total=total, completed=done)
        yield lambda count=1, remark="": bar.update(task, advance=count, description=remark)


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
