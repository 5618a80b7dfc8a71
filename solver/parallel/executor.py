"""What a set of workers offers: it runs chunks of items."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol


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


def run_chunk(function: Callable[[Any], Any], start: int, items: Sequence[Any]) -> Chunk:
    began = time.perf_counter()
    results, failure = [], None
    try:
        for item in items:
            results.append(function(item))
    except Exception as error:
        failure = error
    return Chunk(start, results, time.perf_counter() - began, failure)
