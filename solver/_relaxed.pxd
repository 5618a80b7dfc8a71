cimport cython

from regicide.engine._position cimport Position
from regicide.solver._budget cimport Budget
from regicide.solver._question cimport Question
from regicide.solver._table cimport Table


@cython.final
cdef class RelaxedSearch:
    cdef Question question
    cdef Table table
    cdef Budget budget
    cdef int capacity  # Of all the hands together.
    cdef bint yields

    cdef int run(self, const Position *position, int turns) except -1 nogil
