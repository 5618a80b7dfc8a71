cimport cython

from ...engine.core.movegen cimport Move
from ...engine.core.position cimport Position
from ..budget cimport Budget
from .problem cimport Problem
from .tt cimport TranspositionTable

cdef enum:
    MAX_TURNS = 100  # With more to spare nothing fails, and the C stack would grow large.


@cython.final
cdef class RelaxedSearch:
    cdef Problem problem
    cdef TranspositionTable table
    cdef Budget budget
    cdef int capacity  # Of all the hands together.
    cdef bint yields
    # While plans are wanted, the search goes on past each win, and proves nothing.
    cdef int plans_wanted
    cdef list plans
    cdef int all_turns
    cdef Move path[MAX_TURNS + 1]  # Indexed by the turns left.

    cdef int run(self, const Position *position, int turns) except -1 nogil
