cimport cython

from ...engine.core.bitboard cimport u64, u8
from ...engine.core.movegen cimport Move
from ...engine.core.position cimport TAVERN_ROOM, Position
from ..budget cimport Budget
from .coarse cimport MAX_TURNS, CoarseGame
from .hash cimport HashKey
from .problem cimport Problem
from .tt cimport TranspositionTable


@cython.final
cdef class RelaxedSearch:
    cdef Problem problem
    cdef TranspositionTable table
    cdef CoarseGame coarse
    cdef Budget budget
    cdef int capacity  # Of all the hands together.
    cdef bint yields
    cdef int thread  # Each thread but the first takes the plays in an order of its own.
    cdef u64 give_up_at
    cdef int laid  # How many cards of the known Tavern are set out below, bottom first.
    cdef u8 tavern[TAVERN_ROOM]
    cdef HashKey tavern_keys[TAVERN_ROOM]
    cdef Move path[MAX_TURNS + 1]  # By the turns left: the plays of the latest win, tried first.
    cdef int spare_turns  # What that win left over.

    cdef int run(self, const Position *position, int turns, u64 patience) except -1 nogil
