"""One limit, shared out among the many questions of a hint, a review or a graph."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import Event
from time import monotonic

from .limit import DEFAULT_MEMORY, MAX_NODES, Limit

_FIRST_ROUND = 50_000
_GROWTH = 4


class Exhausted(Exception):  # noqa: N818
    """A search has reached a limit, and its question is open."""


class Allowance:
    """Counts nodes, and watches the clock and `stop`."""

    def __init__(self, limit: Limit, stop: Event | None) -> None:
        self.memory, self.stop = limit.memory or DEFAULT_MEMORY, stop
        self.nodes = 0
        self._most_nodes = limit.nodes or MAX_NODES
        self._started = monotonic()
        self._deadline = None if limit.time is None else self._started + limit.time

    @property
    def seconds(self) -> float:
        return monotonic() - self._started

    @property
    def nodes_left(self) -> int:
        return self._most_nodes - self.nodes

    def spend(self, nodes: int) -> None:
        """Raises Exhausted past a limit."""
        self.nodes += nodes
        if self.nodes > self._most_nodes:
            self.nodes = self._most_nodes
            raise Exhausted
        if (self.stop and self.stop.is_set()) or (self._deadline and monotonic() > self._deadline):
            raise Exhausted

    def record(self, nodes: int) -> None:
        """Count what a search with `limit_left` has used."""
        self.nodes += nodes

    def limit_left(self) -> Limit:
        """For a search that keeps its own count. Raises Exhausted."""
        self.spend(0)
        time = self._deadline and self._deadline - monotonic()
        if self.nodes_left <= 0 or (time is not None and time <= 0):
            raise Exhausted
        return Limit(self.nodes_left, time, self.memory)

    @contextmanager
    def at_most(self, nodes: int, seconds: float | None = None) -> Iterator[None]:
        """A block that is quietly left when it reaches these limits, or the whole call's."""
        most_nodes, deadline = self._most_nodes, self._deadline
        self._most_nodes = min(most_nodes, self.nodes + nodes)
        if seconds is not None:
            self._deadline = monotonic() + seconds
        try:
            yield
        except Exhausted:
            pass
        finally:
            self._most_nodes, self._deadline = most_nodes, deadline

    def share(self, part: float) -> AbstractContextManager[None]:
        """Like `at_most`, for a part of the nodes and time that are left."""
        seconds = self._deadline and (self._deadline - monotonic()) * part
        return self.at_most(max(1, int(self.nodes_left * part)), seconds)

    def settle(self, questions: list[Callable[[], object]]) -> None:
        """Ask each question until it returns, in rounds that allow ever more nodes, so that a
        hard one does not starve the rest."""
        nodes = _FIRST_ROUND
        while questions and nodes < MAX_NODES:
            still_open = []
            for question in questions:
                still_open.append(question)
                with self.at_most(nodes):
                    question()
                    still_open.pop()
            if self._is_spent():
                return
            questions, nodes = still_open, nodes * _GROWTH

    def _is_spent(self) -> bool:
        try:
            self.spend(0)
        except Exhausted:
            return True
        return self.nodes_left <= 0
