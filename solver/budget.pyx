"""What is left of a search's limits, and how it is shared out among questions."""

from contextlib import contextmanager
from time import perf_counter

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from .limit import DEFAULT_MEMORY, MAX_NODES

# Each check takes the GIL, which can be slow to get, so long searches check less often.
cdef u64 SHORTEST_GAP = 1 << 12
cdef u64 LONGEST_GAP = 1 << 16
FIRST_ROUND = 50_000


class OutOfBudget(Exception):
    """A limit was reached, and the question is still open. It never reaches a user."""


@cython.final
cdef class Budget:
    """Counts nodes against a Limit, and watches the clock, a stop event and Ctrl-C.

    Ctrl-C is raised as KeyboardInterrupt. Anything else sets `exhausted`.
    """

    def __init__(self, limit, stop=None):
        self.most, self.memory = limit.nodes or MAX_NODES, limit.memory or DEFAULT_MEMORY
        self.started = perf_counter()
        self.deadline = self.started + (limit.time or float("inf"))
        self.stop = stop

    @property
    def seconds(self):
        return perf_counter() - self.started

    @property
    def nodes_left(self):
        return self.most - self.nodes

    @property
    def is_stopped(self):
        """Whether the time is up or the stop event is set, as of now."""
        return perf_counter() >= self.deadline or self.stop is not None and self.stop.is_set()

    def charge(self, u64 nodes):
        """Count `nodes`, and say whether the search may go on."""
        self.nodes += nodes
        return bool(self.check())

    def spend(self, u64 nodes=1):
        """Count `nodes`. Raises OutOfBudget past a limit."""
        self.nodes += nodes
        if not self.check():
            raise OutOfBudget

    @contextmanager
    def at_most(self, nodes, seconds=float("inf")):
        """Lower the limits for a block. OutOfBudget ends the block, and goes no further."""
        most, deadline, exhausted = self.most, self.deadline, self.exhausted
        self.most, self.next_check = min(most, self.nodes + nodes), 0
        self.deadline = min(deadline, perf_counter() + seconds)
        try:
            yield
        except OutOfBudget:
            pass
        finally:
            self.exhausted = exhausted or self.exhausted and self.nodes == most
            self.most, self.deadline = most, deadline
            self.check()

    def share(self, part):
        """Like `at_most`, for a part of the nodes and time that are left."""
        nodes = max(1, int((self.most - self.nodes) * part))
        return self.at_most(nodes, (self.deadline - perf_counter()) * part)

    def settle(self, questions):
        """Ask each question until it returns, in rounds that allow ever more nodes.

        That way a hard question does not use up what the easy ones need.
        """
        nodes = FIRST_ROUND
        while questions and not self.exhausted and nodes < MAX_NODES:
            still_open = []
            for question in questions:
                still_open.append(question)
                with self.at_most(nodes):
                    question()
                    still_open.pop()
            questions, nodes = still_open, nodes * 4

    cdef int check(self) except -1 nogil:
        with gil:
            PyErr_CheckSignals()
            if self.nodes > self.most or self.is_stopped:
                self.exhausted = True
        self.nodes = min(self.nodes, self.most)
        if self.exhausted:
            self.next_check = 0
        else:
            self.next_check = self.nodes + min(
                max(SHORTEST_GAP, min(self.nodes, LONGEST_GAP)), self.most - self.nodes + 1
            )
        return not self.exhausted
