"""What is left of a search's limits."""

from time import perf_counter

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport UINT64_MAX

# Each check takes the GIL, which can be slow to get, so long searches check less often.
cdef u64 SHORTEST_GAP = 1 << 12
cdef u64 LONGEST_GAP = 1 << 16


@cython.final
cdef class Budget:
    """Counts nodes against a Limit, and watches the clock, a stop event and Ctrl-C.

    Ctrl-C is raised as KeyboardInterrupt. Anything else sets `exhausted`, for good.
    """

    def __init__(self, limit, stop=None):
        self.most = UINT64_MAX - 1 if limit.nodes is None else limit.nodes
        self.started = perf_counter()
        self.deadline = float("inf") if limit.time is None else self.started + limit.time
        self.stop = stop

    @property
    def seconds(self):
        return perf_counter() - self.started

    @property
    def is_stopped(self):
        """Whether the time is up or the stop event is set, as of now."""
        return perf_counter() >= self.deadline or self.stop is not None and self.stop.is_set()

    def charge(self, u64 nodes):
        """Count `nodes`, and say whether the search may go on."""
        return bool(charge(self, nodes))

    def spend(self, u64 nodes=1):
        """Count `nodes`, and say whether the search may go on."""
        return bool(charge(self, nodes))

    def part(self, nodes):
        """A budget of at most `nodes`, for a `with` block. At its end this one pays for it."""
        cdef Budget part = Budget.__new__(Budget)
        part.most = self.most - self.nodes
        if nodes is not None and nodes < part.most:
            part.most = nodes
        part.started, part.deadline, part.stop = self.started, self.deadline, self.stop
        part.exhausted = self.exhausted
        part.whole = self
        return part

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.whole.nodes += self.nodes
        self.whole.exhausted |= self.exhausted and self.whole.nodes == self.whole.most
        self.whole.check()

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
