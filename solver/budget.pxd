cimport cython

from ..engine.core.bitboard cimport u64


@cython.final
cdef class Budget:
    cdef readonly u64 nodes
    cdef readonly bint exhausted
    cdef readonly int memory
    cdef u64 most
    cdef u64 next_check
    cdef double started
    cdef double deadline
    cdef object stop

    cdef int check(self) except -1 nogil


cdef inline int charge(Budget budget, u64 nodes) except -1 nogil:
    """Count `nodes`, and say whether the search may go on."""
    budget.nodes += nodes
    return budget.nodes < budget.next_check or budget.check()
