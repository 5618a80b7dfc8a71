cimport cython

from regicide.engine._legal cimport Move
from regicide.engine._position cimport Position
from regicide.solver._budget cimport Budget
from regicide.solver.official._question cimport Question
from regicide.solver.official._table cimport Table

cdef enum:
    MAX_TURNS = 100  # With more to spare nothing fails, and the C stack would grow large.


@cython.final
cdef class RelaxedSearch:
    cdef Question question
    cdef Table table
    cdef Budget budget
    cdef int capacity  # Of all the hands together.
    cdef bint yields
    # While plans are wanted, the search goes on past each win, and proves nothing.
    cdef int plans_wanted
    cdef list plans
    cdef int all_turns
    cdef Move path[MAX_TURNS + 1]  # Indexed by the turns left.

    cdef int run(self, const Position *position, int turns) except -1 nogil
