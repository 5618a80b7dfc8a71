"""Depth-first search, for any game. It does not recurse, so a line may be as long as memory allows.

For a win of any length it asks the game just what a memoised recursion would, in the same order.
"""

from operator import itemgetter

cimport cython
from cpython.dict cimport PyDict_SetDefault
from libc.string cimport memset

from ...engine.core.bitboard cimport highest, u64
from .context cimport SearchContext

from .. import guards

cdef enum:
    LEVELS = 64
    ON_THE_LINE = LEVELS - 1
    # In bytes, besides the states themselves.
    ENTRY_BYTES = 140  # A place in a dict, while that grows or is copied.
    FRAME_BYTES = 200
    MOVE_BYTES = 72
    STEP_BYTES = 240

cdef double LEAST_FREE = 0.2  # Of the memory. With less beside the line, the search would crawl.
cdef double SHARE_KEPT = 0.6  # Of the states that fit, when some must be forgotten.
cdef object NO_WIN = guards.NO_WIN
cdef object BOUND = itemgetter(3)


@cython.final
@cython.internal
@cython.no_gc
@cython.freelist(16)
cdef class Frame:
    """A state of the present line, and what is left to try there."""

    cdef object state, move
    cdef list onward  # Moves; or steps, if the children had to be made to judge them.
    cdef bint has_steps
    cdef Py_ssize_t tried
    cdef Py_ssize_t place  # In `seen`.
    cdef u64 first_move


@cython.final
cdef class DepthFirst:
    """Finds a win that costs less than `below`, or a way to one of `won`, or proves there is none.

    A state that is met again with no more to spare is skipped: it is either on the present line,
    or leads to no win except through that line. Forgetting the latter only costs time, so the
    search needs no more memory than one line takes.
    """

    cdef SearchContext context
    cdef object below, won
    cdef list path
    cdef bint counts_cost
    cdef Py_ssize_t moves_held, steps_held  # In the frames of the path.
    cdef double state_bytes, room
    cdef public double share  # Of the memory.
    # The cost at which each state was met. Where costs do not count, it has a mark of the depth
    # instead. A state that `apply` has changed no longer leads to that, which takes just one hash.
    cdef readonly dict seen
    cdef bytearray levels  # In the order of `seen`: log2 of the moves made below each state.
    cdef readonly object line
    cdef readonly bint complete  # With no line, this proves that no win costs below `least_cut`.
    cdef readonly object least_cut

    def __init__(self, SearchContext context not None, double share, below=NO_WIN, won=()):
        self.context, self.share, self.below, self.won = context, share, below, won
        self.counts_cost = context.turns is not None or below < NO_WIN
        self.least_cut, self.seen, self.levels = NO_WIN, {context.root: 0}, bytearray(1)

    @property
    def depth(self):
        return len(self.path or ())

    def advance(self, u64 moves):
        """Make about so many more moves, and say whether there is more to do.

        Raises OutOfBudget. If it ends with no line and is not complete, memory ran out.
        """
        cdef u64 last_move = self.context.moves_made + moves
        cdef Frame frame
        self.room = self.share * self.context.memory.size
        if self.path is None:
            self.path = []
            self.enter(self.context.root, None, 0)
        while self.path and self.line is None and self.context.moves_made < last_move:
            frame, self.state_bytes = self.path[len(self.path) - 1], self.context.state_size
            if frame.tried == len(frame.onward):
                self.leave(frame)
            elif frame.has_steps:
                self.try_step(frame)
            else:
                self.try_move(frame)
        return bool(self.path) and self.line is None

    cdef inline bint is_new(self, state) except -1:
        PyDict_SetDefault(self.seen, state, len(self.path) & 255)
        if len(self.seen) == len(self.levels):
            return False
        self.levels.append(0)
        return True

    cdef int try_move(self, Frame frame) except -1:
        cdef bint is_new
        move = frame.onward[frame.tried]
        frame.tried += 1
        child = self.context.after(frame.state, move)
        try:
            is_new = self.is_new(child)
        except Exception:
            guards.after(frame.state, move)  # It says so if the child is unhashable.
            raise
        if is_new:
            bound = self.context.bound(frame.state, move, child)
            if not bound or self.won and child in self.won:
                self.take_line(move)
            elif bound is NO_WIN:
                self.make_room()
            else:
                self.enter(child, move, 0)
        return 0

    cdef int try_step(self, Frame frame) except -1:
        move, child, cost, _ = <tuple>frame.onward[frame.tried]
        frame.tried += 1
        if self.counts_cost:
            if cost >= self.seen.get(child, NO_WIN):
                return 0
            self.seen[child] = cost
        elif not self.is_new(child):
            return 0
        return self.enter(child, move, cost)

    cdef int enter(self, state, move, cost) except -1:
        cdef SearchContext context = self.context
        cdef Frame frame = Frame.__new__(Frame)
        frame.state, frame.move, frame.first_move = state, move, context.moves_made
        frame.place = len(self.levels) - 1
        context.note_kind(state)
        frame.has_steps = self.counts_cost or context.has_bound and not context.has_priority
        if frame.has_steps:
            self.path.append(frame)
            self.list_steps(frame, cost)
            self.steps_held += len(frame.onward)
        else:
            frame.onward = context.moves(state)
            if not frame.onward and self.path:
                return self.make_room()
            self.path.append(frame)
            self.moves_held += len(frame.onward)
        return self.make_room()

    cdef int list_steps(self, Frame frame, cost) except -1:
        """Without a `priority`, those with the lowest bound come first."""
        cdef bint has_priority = self.context.has_priority
        frame.onward = []
        skipped = {} if self.counts_cost else self.seen
        for step in self.context.steps_but(frame.state, cost, skipped):
            move, child, longer, bound = <tuple>step
            if bound >= self.below:
                self.least_cut = min(self.least_cut, bound)
            elif bound == longer or self.won and child in self.won:
                return self.take_line(move)
            else:
                frame.onward.append(step)
        if len(frame.onward) > 1 and not has_priority:
            frame.onward.sort(key=BOUND)
        return 0

    cdef int leave(self, Frame frame) except -1:
        cdef u64 work = self.context.moves_made - frame.first_move
        if frame.has_steps:
            self.steps_held -= len(frame.onward)
        else:
            self.moves_held -= len(frame.onward)
            if self.seen.get(frame.state) != len(self.path) - 1 & 255:
                raise guards.fault(frame.state, "apply", guards.CHANGED_ITSELF)
        self.levels[frame.place] = highest(work | 1)
        self.path.pop()
        self.complete = not self.path
        return 0

    cdef int take_line(self, move) except -1:
        self.line = (*[(<Frame>frame).move for frame in self.path[1:]], move)
        return 0

    cdef inline double bytes_held(self) noexcept:
        return (
            len(self.path) * FRAME_BYTES + self.moves_held * MOVE_BYTES
            + self.steps_held * (STEP_BYTES + self.state_bytes)
        )

    cdef inline int make_room(self) except -1:
        cdef double each = ENTRY_BYTES + self.state_bytes
        cdef double free = self.room - self.bytes_held()
        if len(self.seen) * each <= free or self.line is not None:
            return 0
        free -= len(self.path) * each
        if free < self.room * LEAST_FREE:
            self.path, self.seen = [], {}
        elif self.counts_cost:
            states = [(<Frame>frame).state for frame in self.path]
            self.seen = {state: self.seen[state] for state in states}
        else:
            self.forget(<Py_ssize_t>(free / each * SHARE_KEPT) + len(self.path))
        return 0

    cdef int forget(self, Py_ssize_t kept) except -1:
        """Keep so many states: those of the line, and then those that took the most work."""
        cdef Py_ssize_t counts[LEVELS]
        cdef Py_ssize_t place = 0
        cdef Py_ssize_t depth = 0
        cdef int least = ON_THE_LINE
        cdef dict seen = {}
        cdef bytearray levels = bytearray()
        cdef Frame frame
        cdef int level
        for frame in self.path:
            self.levels[frame.place] = ON_THE_LINE
        memset(counts, 0, sizeof(counts))
        for level in self.levels:
            counts[level] += 1
        while least and counts[least] <= kept:
            kept, least = kept - counts[least], least - 1
        cdef Py_ssize_t older = counts[least] - kept  # Of the lowest level that is kept, these go.
        for state, mark in self.seen.items():
            level, place = self.levels[place], place + 1
            older -= level == least
            if level == ON_THE_LINE:
                (<Frame>self.path[depth]).place, depth = len(levels), depth + 1
            if level > least or level == least and older < 0:
                seen[state] = mark
                levels.append(level)
        if len(seen) != len(levels):
            raise guards.fault(self.context.root, "apply", guards.CHANGED_ITSELF)
        self.seen, self.levels = seen, levels
        return 0
