cimport cython

from ...engine.core.bitboard cimport u64, u8
from ...engine.core.movegen cimport Move
from ...engine.core.position cimport TAVERN_ROOM, Position
from ..budget cimport Budget
from .coarse cimport MAX_TURNS, CoarseGame, CoarseState
from .hash cimport HashKey
from .problem cimport Problem
from .relaxed_state cimport Heal, RelaxedState
from .tt cimport TranspositionTable

cdef class RelaxedSearch
ctypedef int (*Visit)(RelaxedSearch search, const RelaxedState *state, int turns) except -1 nogil


@cython.final
cdef class RelaxedSearch:
    cdef Problem problem
    cdef TranspositionTable table
    cdef CoarseGame coarse
    cdef Budget budget
    cdef Visit visit  # Takes each state that a move leads to. Only the inspector replaces it.
    cdef int capacity  # Of all the hands together.
    cdef bint yields
    cdef int thread  # Each thread but the first takes the plays in an order of its own.
    cdef u64 give_up_at
    cdef int laid  # How many cards of the known Tavern are set out below, bottom first.
    cdef u8 tavern[TAVERN_ROOM]
    cdef HashKey tavern_keys[TAVERN_ROOM]
    cdef Heal heals[MAX_TURNS + 1]  # Of the line being searched. The first holds the real ones.
    cdef Move path[MAX_TURNS + 1]  # By the turns left: the plays of the latest win, tried first.
    cdef int spare_turns  # What that win left over.

    cdef int run(self, const Position *position, int turns, u64 patience) except -1 nogil


cdef int play(
    RelaxedSearch search, const RelaxedState *before, u64 cards, int turns
) except -1 nogil
cdef int try_others(RelaxedSearch search, const RelaxedState *state, int turns) except -1 nogil
cdef CoarseState coarsened(RelaxedSearch search, const RelaxedState *state) noexcept nogil
