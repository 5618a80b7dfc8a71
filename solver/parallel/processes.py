"""A executor of processes on this machine.

The standard pools do not fit: one hangs when a worker dies, and the other cannot stop a search.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import connection
from typing import Any, NamedTuple

from .ordered_map import Chunk, run_chunk

_TRIES = 3


class _Task(NamedTuple):
    start: int
    items: Sequence[Any]
    tries: int = 1


class Processes:
    chunk_seconds = 0.05

    def __init__(self, function: Callable[[Any], Any], count: int) -> None:
        self._function = function
        self._count = count
        self._processes: dict[Any, Any] = {}  # By the pipe that leads to each.
        self._tasks: dict[Any, _Task] = {}

    def capacity(self) -> int:
        return self._count

    def submit(self, start: int, items: Sequence[Any]) -> None:
        self._send(_Task(start, items))

    def finished(self, wait: bool) -> list[Chunk]:
        chunks = []
        pipe: Any
        for pipe in connection.wait(list(self._tasks), None if wait else 0):
            task = self._tasks.pop(pipe)
            try:
                chunks.append(pipe.recv())
            except (EOFError, OSError):
                self._end(pipe)
                if task.tries == _TRIES:
                    raise ChildProcessError(
                        f"{_TRIES} workers in a row died on the same work; "
                        "if memory ran out, use fewer workers or a lower memory limit"
                    ) from None
                self._send(task._replace(tries=task.tries + 1))
        return chunks

    def close(self) -> None:
        for pipe in list(self._processes):
            self._end(pipe)

    def _send(self, task: _Task) -> None:
        pipe = next((pipe for pipe in self._processes if pipe not in self._tasks), None)
        pipe = pipe or self._start()
        self._tasks[pipe] = task
        with suppress(OSError):  # If the worker is dead, `finished` finds out.
            pipe.send((task.start, task.items))

    def _start(self) -> Any:
        # Forking starts ten times sooner, but is safe only on Linux and with no other thread.
        forks = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if forks else "spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(self._function, theirs), daemon=True)
        with theirs, _interrupts_held():
            process.start()
            self._processes[ours] = process
        return ours

    def _end(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """So that a new worker cannot be hit by Ctrl-C before it has told the system to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(function: Callable[[Any], Any], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(run_chunk(function, *pipe.recv()))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
