"""Null-window, fail-soft alpha-beta with a transposition table, on an explicit stack.

One search tests one claim: that a side, the claimant, can be sure of at least a target. Scores are
negated when the claimant is not the first side. The horizon counts against the claimant, so a
claim that holds is proved; one that fails is disproved only if the horizon played no part.

Endless play scores 0, so a repeated position is a success for a target of 0 or less. Such a
success rests on a position that is still being searched. It stays out of the table until that
position holds too, as in Tarjan's strongly connected components, so the table never depends on
the path (the graph history interaction problem).
"""

cimport cython
from libc.limits cimport INT_MAX

from ..guards import hash_of
from .calls import UNBOUNDED, contradiction

cdef int INFINITE = UNBOUNDED
cdef int NOTHING = INT_MAX  # In `rests_on`: no open position. In `forced_in`: not known.


@cython.final
@cython.no_gc
cdef class Entry:
    """What is known of one position."""
    cdef int low, high  # Proved bounds on the first side's value.
    cdef int sign, depth, ceiling  # Within `depth` moves, side `sign` proves at most `ceiling`.
    cdef int forced_in  # The claim of the `ending` searches holds within this many moves.
    cdef int best  # The place of the move that last caused a cut.


@cython.final
cdef class Frame:
    """A position whose moves are being tried."""
    cdef object state, key
    cdef list moves
    cdef bint claimant_moves, exact
    cdef int depth, tried, first, place, value, low, high, index, rests_on


@cython.final
cdef class AlphaBeta:
    """The table has two generations. When the young one fills half the room, the old one goes."""
    cdef object calls, room
    cdef dict young, old, open_places
    cdef list stack, open_keys
    cdef int sign, target
    cdef bint ending, watches_cycles, has_bounds
    cdef object ending_claim, last_key
    cdef Py_ssize_t half
    # The result of the position that was last left:
    cdef int value, rests_on
    cdef bint exact

    def __init__(self, calls, room):
        self.calls, self.room = calls, room
        self.has_bounds = calls.has_bounds
        self.young, self.old = {}, {}
        self.half = room.states // 2

    def known(self, state):
        """The bounds on the first side's value that need no search."""
        low, high = self.calls.bounds(state)
        cdef Entry entry = self.probe(self.calls.key(state))
        return (low, high) if entry is None else (max(low, entry.low), min(high, entry.high))

    def test(self, state, int sign, int target, int depth, budget, bint ending=False):
        """Test the claim that side `sign` (1 or -1) is sure of `target`, within `depth` moves.

        Gives (value, exact, moves). A value of `target` or more is proved. A lower one is the most
        that can be proved at this depth, and if `exact`, at any. `moves` holds the move that
        settled it, if one did. With `ending`, a proof must reach the end of the game in time.
        """
        cdef Frame frame
        if ending and self.ending_claim != (sign, target):
            self.forget_endings()
            self.ending_claim = sign, target
        self.sign, self.target, self.ending = sign, target, ending
        self.watches_cycles = target <= 0 and not self.calls.is_finite
        self.stack, self.open_keys, self.open_places = [], [], {}
        after, spend = self.calls.after, budget.spend
        if not self.enter(state, depth):
            return self.value, self.exact, ()
        while True:
            frame = self.stack[len(self.stack) - 1]
            frame.place = _place(frame)
            frame.tried += 1
            spend(1)
            if self.enter(after(frame.state, frame.moves[frame.place]), frame.depth - 1):
                continue
            while self.back_up(frame):
                self.stack.pop()
                if not self.stack:
                    cut = (self.value >= target) == frame.claimant_moves
                    return self.value, self.exact, (frame.moves[frame.place],) if cut else ()
                frame = self.stack[len(self.stack) - 1]

    cdef bint enter(self, state, int depth) except -1:
        """Push a frame for `state`, or settle it at once and give False."""
        cdef int low = -INFINITE, high = INFINITE, score
        cdef bint is_root = not self.stack  # The root is searched for its move.
        cdef Entry entry = None
        self.rests_on, self.exact = NOTHING, True

        # 1. The game's own bounds, then the table's.
        if self.has_bounds:
            low, high = self.calls.bounds(state)
            if self.sign < 0:
                low, high = -high, -low
            if not is_root and self.cuts(low, high):
                return False
        key = self.calls.key(state)
        if key is not None:
            entry = self.probe(key)
        if entry is not None and not is_root:
            low = max(low, entry.low if self.sign > 0 else -entry.high)
            high = min(high, entry.high if self.sign > 0 else -entry.low)
            if self.cuts(low, high):
                return False
            if self.ending and entry.forced_in <= depth:
                self.value = self.target
                return False

        # 2. A repetition.
        if self.watches_cycles and key is not None and key in self.open_places:
            self.value, self.rests_on = self.target, self.open_places[key]
            return False

        # 3. A failure at this depth or deeper.
        if entry is not None and not is_root and entry.sign == self.sign:
            if entry.depth >= depth and entry.ceiling < self.target:
                self.value, self.exact = entry.ceiling, False
                return False

        # 4. The end of the game, or the horizon.
        cdef list moves = self.calls.distinct_moves(state)
        if not moves:
            score = self.calls.score(state)
            self.value = self.sign * score
            if not low <= self.value <= high:
                raise contradiction(state)
            return False
        if depth == 0:
            self.value, self.exact = min(low, self.target - 1), False
            if self.target > 0:
                self.value = max(self.value, 0)  # A search for a lower target sees repetitions.
            return False

        cdef Frame frame = Frame.__new__(Frame)
        frame.state, frame.key, frame.moves = state, key, moves
        frame.claimant_moves = self.calls.is_maximizing(state) == (self.sign > 0)
        frame.depth, frame.low, frame.high = depth, low, high
        frame.first = entry.best if entry is not None and entry.best < len(moves) else 0
        frame.value = -INFINITE if frame.claimant_moves else INFINITE
        frame.exact, frame.rests_on, frame.index = True, NOTHING, len(self.open_keys)
        if self.watches_cycles and key is not None:
            self.open_places[key] = frame.index
            self.open_keys.append(key)
        self.stack.append(frame)
        return True

    cdef bint cuts(self, int low, int high) noexcept:
        self.value = high if high < self.target else low
        return high < self.target or low >= self.target and not self.ending

    cdef bint back_up(self, Frame frame) except -1:
        """Give `frame` the result of its latest move. True if that settles it."""
        cdef bint holds = self.value >= self.target
        frame.rests_on = min(frame.rests_on, self.rests_on)
        if holds == frame.claimant_moves:
            frame.value, frame.exact, frame.first = self.value, self.exact, frame.place
        else:
            frame.value = min(frame.value, self.value) if holds else max(frame.value, self.value)
            frame.exact &= self.exact
            if frame.tried < len(frame.moves):
                return False
        self.value, self.exact, self.rests_on = frame.value, frame.exact, NOTHING
        if not holds:
            # Repetitions only help the claimant, so a failure rests on none.
            self.close(frame.index, False)
        elif frame.rests_on >= frame.index:
            self.close(frame.index, True)
        else:
            self.rests_on = frame.rests_on
            if len(self.open_keys) > self.half + len(self.stack):
                self.close(frame.index, False)
            return True
        if frame.value > frame.high if holds else frame.exact and frame.value < frame.low:
            raise contradiction(frame.state)
        if frame.key is not None:
            self.store(frame)
        return True

    cdef int close(self, int index, bint proved) except -1:
        """Take the open positions from `index` on, which hold together or not at all."""
        while len(self.open_keys) > index:
            key = self.open_keys.pop()
            del self.open_places[key]
            if proved:
                _raise_bound(self.entry_for(key), self.sign, self.target)
        return 0

    cdef int store(self, Frame frame) except -1:
        cdef Entry entry = self.entry_for(frame.key)
        entry.best = frame.first
        if frame.value >= self.target:
            _raise_bound(entry, self.sign, frame.value)
            if self.ending:
                entry.forced_in = min(entry.forced_in, frame.depth)
        elif frame.exact:
            _raise_bound(entry, -self.sign, -frame.value)
        else:
            entry.sign, entry.depth, entry.ceiling = self.sign, frame.depth, frame.value
        if entry.low > entry.high:
            raise contradiction(frame.state)
        return 0

    cdef Entry probe(self, key):
        try:
            found = self.young.get(key)
            return self.old.get(key) if found is None and self.old else found
        except TypeError:
            hash_of(key, "the game gave")
            raise

    cdef Entry entry_for(self, key):
        cdef Entry entry = self.young.get(key)
        if entry is not None:
            return entry
        entry = self.old.pop(key, None)
        if entry is None:
            entry = Entry.__new__(Entry)
            entry.low, entry.high, entry.forced_in = -INFINITE, INFINITE, NOTHING
        self.room.note(self.last_key, key)  # Keys stored one after the other share the most.
        self.last_key, self.half = key, self.room.states // 2
        if len(self.young) >= self.half:
            self.old, self.young = self.young, {}
        self.young[key] = entry
        return entry

    cdef int forget_endings(self) except -1:
        cdef Entry entry
        for generation in (self.young, self.old):
            for entry in generation.values():
                entry.forced_in = NOTHING
        return 0


cdef inline int _place(Frame frame) noexcept:
    """The table's move first, then the others in the game's order."""
    if frame.tried == 0:
        return frame.first
    return frame.tried - 1 if frame.tried <= frame.first else frame.tried


cdef inline void _raise_bound(Entry entry, int sign, int sure_of) noexcept:
    if sign > 0:
        entry.low = max(entry.low, sure_of)
    else:
        entry.high = min(entry.high, -sure_of)
