"""Parallel maps: one function over many items, on many workers."""

import os
from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

from ...engine.errors import whole_number
from .executor import Chunk, Executor

MAX_WORKERS = 256

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_LARGEST_CHUNK = 4_096
# How many results may wait behind one slow item. It bounds memory, however many items there are.
_WAITING_PER_WORKER = 20_000
_MOST_WAITING = 200_000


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

    A worker of a `multiprocessing` pool may start no process, so it too does the work itself.
    `function`, the items and the results must pickle. An error is raised in its item's turn.
    Closing the iterator, or Ctrl-C while it waits, ends the workers at once.
    """
    executor = local_executor(function, min(checked_workers(workers), len(items)))
    return in_order(executor, items) if executor else (function(item) for item in items)


def local_executor(function: Callable[[Any], Any], workers: int) -> Executor | None:
    """None if this process should do the work itself."""
    if workers <= 1:
        return None
    from .processes import Processes, may_have_children

    return Processes(function, workers) if may_have_children() else None


def as_completed(executor: Executor, items: Iterable[Any]) -> Generator[Any, None, None]:
    """For slow items: they go out one by one, and no result waits for another."""
    waiting, under_way = enumerate(items), 0
    try:
        while True:
            for place, item in islice(waiting, max(executor.capacity() - under_way, 0)):
                executor.submit(place, [item])
                under_way += 1
            if not under_way:
                return
            for chunk in executor.finished(wait=True):
                under_way -= 1
                yield from chunk.results
                if chunk.error:
                    raise chunk.error
    finally:
        executor.close()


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
