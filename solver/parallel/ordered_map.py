"""One function over many items, on many workers, with the results in order."""

import os
import time
from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from ...engine.errors import whole_number

MAX_WORKERS = 256

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_LARGEST_CHUNK = 4_096
# How many results may wait behind one slow item. It bounds memory, however many items there are.
_WAITING_PER_WORKER = 20_000
_MOST_WAITING = 200_000


class Chunk(NamedTuple):
    """The results of the items from place `start` on, up to any item that raised."""

    start: int
    results: list[Any]
    seconds: float
    error: Exception | None


class Executor(Protocol):
    """Workers that run `run_chunk`. One that dies is replaced, and its chunk is redone."""

    chunk_seconds: float
    """Long enough to hide the cost of sending a chunk."""

    def capacity(self) -> int:
        """How many chunks to keep under way."""

    def submit(self, start: int, items: Sequence[Any]) -> None: ...

    def finished(self, wait: bool) -> list[Chunk]: ...

    def close(self) -> None:
        """Stop at once, whatever is under way."""


def checked_workers(workers: int | None) -> int:
    """None is one for each core that this process may use."""
    if workers is not None:
        return whole_number("workers", workers, 1, MAX_WORKERS)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


def ordered_map(
    function: Callable[[_Item], _Result], items: Sequence[_Item], workers: int | None = None
) -> Generator[_Result, None, None]:
    """`map(function, items)` in `workers` processes; one worker is this process.

    `function`, the items and the results must pickle. An error is raised in its item's turn.
    Closing the iterator, or Ctrl-C while it waits, ends the workers at once.
    """
    count = min(checked_workers(workers), len(items))
    if count <= 1:
        return (function(item) for item in items)
    from .processes import Processes

    return in_order(Processes(function, count), items)


def in_order(executor: Executor, items: Sequence[Any]) -> Generator[Any, None, None]:
    ready: dict[int, Chunk] = {}
    sent = given = under_way = 0
    size = 1
    try:
        while given < len(items):
            capacity = executor.capacity()
            window = min(capacity * _WAITING_PER_WORKER, _MOST_WAITING)
            while under_way < capacity and sent < min(len(items), given + window):
                # Chunks shrink towards the end, so that the workers finish together.
                end = sent + max(1, min(size, (len(items) - sent) // (4 * capacity)))
                executor.submit(sent, items[sent:end])
                sent, under_way = end, under_way + 1
            if chunk := ready.pop(given, None):
                yield from chunk.results
                if chunk.error:
                    raise chunk.error
                given += len(chunk.results)
            for chunk in executor.finished(wait=given not in ready) if under_way else ():
                ready[chunk.start] = chunk
                under_way -= 1
                fitting = len(chunk.results) * executor.chunk_seconds / max(chunk.seconds, 1e-6)
                size = max(1, min(int(fitting), 2 * size, _LARGEST_CHUNK))
    finally:
        executor.close()


def run_chunk(function: Callable[[Any], Any], start: int, items: Sequence[Any]) -> Chunk:
    began = time.perf_counter()
    results, failure = [], None
    try:
        for item in items:
            results.append(function(item))
    except Exception as error:
        failure = error
    return Chunk(start, results, time.perf_counter() - began, failure)
