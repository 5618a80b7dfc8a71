cimport cython

from .position cimport Position, Setup


@cython.final
cdef class Layout:
    cdef Setup setup


@cython.final
cdef class Board:
    cdef Layout layout
    cdef Position position
