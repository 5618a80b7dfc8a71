"""An executor of processes on this machine.

The standard pools do not fit: one hangs when a worker dies, and the other cannot stop a search.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import connection, resource_tracker
from typing import Any, NamedTuple

from ...engine.errors import OptionError
from .executor import Chunk, run_chunk

_TRIES = 3
_MOST_HANDLES = 60  # Windows waits on at most 63 at once.
_POLL_SECONDS = 0.005
_STARTED = "started"
_UNPICKLABLE = (pickle.PicklingError, AttributeError, TypeError)
_NO_GUARD = (
    "a worker could not start. Each worker imports the main script again, so the script must be a "
    'file, with its work below `if __name__ == "__main__":`. Add that line, or give workers=1'
)


class _Task(NamedTuple):
    start: int
    items: Sequence[Any]
    tries: int = 1


def may_have_children() -> bool:
    return not multiprocessing.current_process().daemon


class Processes:
    chunk_seconds = 0.05

    def __init__(self, function: Callable[[Any], Any], count: int) -> None:
        self._function = function
        self._count = count
        self._processes: dict[Any, Any] = {}  # By the pipe that leads to each.
        self._tasks: dict[Any, _Task] = {}
        self._started: set[Any] = set()

    def capacity(self) -> int:
        return self._count

    def submit(self, start: int, items: Sequence[Any]) -> None:
        self._send(_Task(start, items))

    def finished(self, wait: bool) -> list[Chunk]:
        chunks = []
        for pipe in _readable(list(self._tasks), wait):
            try:
                message = pipe.recv()
            except (EOFError, OSError):
                self._replace(pipe)
                continue
            if message == _STARTED:
                self._started.add(pipe)
            else:
                del self._tasks[pipe]
                chunks.append(message)
        return chunks

    def close(self) -> None:
        for pipe in list(self._processes):
            self._end(pipe)

    def _replace(self, pipe: Any) -> None:
        """Give the work of a dead worker to a new one."""
        task, had_started = self._tasks.pop(pipe), pipe in self._started
        self._processes[pipe].join(1)  # Its pipe closes a moment before it has an exit code.
        code = self._end(pipe)
        if not had_started and code >= 0:
            raise ChildProcessError(_NO_GUARD)
        if task.tries == _TRIES:
            raise ChildProcessError(
                f"{_TRIES} workers in a row died on the same work (exit code {code}); "
                "if memory ran out, use fewer workers or a lower memory limit"
            )
        self._send(task._replace(tries=task.tries + 1))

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
        if not forks and os.name == "posix":
            # Its first start unblocks Ctrl-C, so that must not happen along with a worker's.
            resource_tracker.ensure_running()
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(self._function, theirs), daemon=True)
        with theirs, _interrupts_held():
            try:
                process.start()
            except _UNPICKLABLE as error:
                ours.close()
                raise _cannot_send("the work", error) from None
            self._processes[ours] = process
        return ours

    def _end(self, pipe: Any) -> int:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()
        self._started.discard(pipe)
        return int(process.exitcode)


def _readable(pipes: list[Any], wait: bool) -> list[Any]:
    if len(pipes) <= _MOST_HANDLES:
        return connection.wait(pipes, None if wait else 0)
    groups = [pipes[at : at + _MOST_HANDLES] for at in range(0, len(pipes), _MOST_HANDLES)]
    while not (ready := [pipe for group in groups for pipe in connection.wait(group, 0)]) and wait:
        time.sleep(_POLL_SECONDS)
    return ready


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
        pipe.send(_STARTED)
        while True:
            chunk = run_chunk(function, *pipe.recv())
            try:
                pipe.send(chunk)
            except _UNPICKLABLE as error:
                pipe.send(chunk._replace(results=[], error=_cannot_send("a result", error)))


def _cannot_send(what: str, error: Exception) -> OptionError:
    return OptionError(
        f"{what} cannot be sent to another process ({error}); define functions and classes at the "
        "top of a module, or give workers=1"
    )


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
