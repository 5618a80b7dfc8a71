cimport cython

from ...engine.core.bitboard cimport u64
from ..budget cimport Budget


@cython.final
cdef class SearchContext:
    cdef readonly object root, turns, memory, lost
    cdef Budget budget
    cdef readonly u64 moves_made
    cdef double state_size  # As `memory` last gave it.
    cdef u64 next_look, gap
    cdef double last_look
    cdef type kind  # Of the latest state, and then which of the optional methods that has.
    cdef bint has_priority, has_bound, has_cost

    cdef int note_kind(self, state) except -1
    cdef list moves(self, state)
    cdef after(self, state, move)
    cdef int look_at_clock(self) except -1
    cdef bound(self, parent, move, child)
    cdef list steps_but(self, state, cost, dict skipped)
