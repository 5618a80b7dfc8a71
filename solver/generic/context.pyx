"""The calls that a search makes into a user's game, at little more than the game's own cost.

Only what is usual is decided here. All else goes to guards.py, which names any fault.
"""

cimport cython

from ..budget cimport charge

from ...engine.base import Status
from .. import guards
from ..budget import OutOfBudget

cdef enum:
    FIRST_MOVES = 16  # Each is checked in full, since a fault in a game mostly shows at once.
    SAMPLE_GAP = 1021  # Then one move in so many is.
    LONGEST_GAP = 255  # Moves from one look at the clock to the next.

cdef double QUICK = 0.005  # Seconds. While a gap takes less, the next is longer.
cdef object PLAYING = Status.PLAYING
cdef object NO_WIN = guards.NO_WIN
cdef object TURN = guards.TURN
cdef Py_ssize_t MAX_MOVES = guards.MAX_MOVES


@cython.final
cdef class SearchContext:
    """Is there a win from `root` within `turns`? No state in `lost` has one."""

    def __init__(self, root, turns, memory, Budget budget not None, lost=()):
        self.root, self.turns, self.memory, self.lost = root, turns, memory, lost
        self.budget, self.last_look = budget, budget.seconds

    def steps(self, state, cost):
        """The moves that may still lead to a win, from a state that is not over.

        Each comes with the state after it, the cost of the line so far, and a bound on the whole
        line's. The two are equal just when the state is won.
        """
        return self.steps_but(state, cost, {})

    cdef list steps_but(self, state, cost, dict skipped):
        cdef Py_hash_t before = hash(state)
        cdef list steps = []
        for move in self.moves(state):
            child = self.after(state, move)
            try:
                if child in skipped:
                    continue
            except Exception:
                guards.after(state, move)
                raise
            bound = self.bound(state, move, child)
            if bound is not NO_WIN:
                longer = cost + guards.cost_of(state, move)
                if self.turns is None or guards.turns_in(longer + bound) <= self.turns:
                    steps.append((move, child, longer, longer + bound))
        if hash(state) != before:
            raise guards.fault(state, "apply", guards.CHANGED_ITSELF)
        return steps

    cdef int note_kind(self, state) except -1:
        if type(state) is not self.kind:
            self.kind, self.has_cost = type(state), hasattr(state, "cost")
            self.has_priority = hasattr(state, "priority")
            self.has_bound = hasattr(state, "lower_bound")
        return 0

    cdef list moves(self, state):
        self.note_kind(state)
        try:
            moves = state.legal_moves()
        except Exception as error:
            raise guards.raised(state, "legal_moves()", error) from error
        if type(moves) in (list, tuple) and len(moves) <= MAX_MOVES and not self.has_priority:
            return list(moves)
        return guards.in_order(state, moves)

    cdef after(self, state, move):
        """Now and then it checks every promise of `apply`, and samples the memory."""
        self.moves_made += 1
        if self.moves_made >= self.next_look:
            self.look_at_clock()
        if not charge(self.budget, 1):
            raise OutOfBudget
        if self.moves_made <= FIRST_MOVES or self.moves_made % SAMPLE_GAP == 0:
            child = guards.after(state, move)
            self.memory.sample(state, child)
            self.state_size = self.memory.state_size
            return child
        try:
            child = state.apply(move)
        except Exception as error:
            raise guards.raised(state, f"apply({guards.shown(move)})", error) from error
        return guards.after(state, move) if child is state else child

    cdef int look_at_clock(self) except -1:
        """A budget does so only after thousands of nodes, which a slow game takes minutes over."""
        cdef double now = self.budget.seconds
        self.gap = min(2 * self.gap + 1, LONGEST_GAP) if now - self.last_look < QUICK else 1
        self.next_look, self.last_look = self.moves_made + self.gap, now
        self.budget.check()
        return 0

    cdef bound(self, parent, move, child):
        """What `guards.bound_of` gives for the state after a move; NO_WIN if it is in `lost`."""
        try:
            status = child.status
        except Exception as error:
            guards.after(parent, move)
            raise guards.raised(child, "status", error) from error
        if status is not PLAYING and not (type(status) is str and status == "playing"):
            status = guards.checked_status(child, status)
            if status is not PLAYING:
                return 0 if status is Status.WON else NO_WIN
        if self.lost and child in self.lost:
            return NO_WIN
        self.note_kind(child)
        if self.has_bound:
            return guards.bound_in_play(child)
        return 1 if self.has_cost else TURN
