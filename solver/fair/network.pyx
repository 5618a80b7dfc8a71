"""The weights of the fair player's value net, as integers."""

cimport cython
from libc.string cimport memcpy

from ..nets.simd cimport Row, has_vectors

from ..nets.network import little_endian

cdef size_t CACHE_LINE = 64


@cython.final
cdef class FairNet:
    """One hidden layer, from the features of a position to the log odds of winning it."""

    def __cinit__(self, bytes weights=None, bint vectorised=True):
        self.storage = bytearray(ROWS * sizeof(Row) + CACHE_LINE)
        self.rows = <Row *>((<size_t><char *>self.storage + CACHE_LINE) & ~(CACHE_LINE - 1))
        self.vectorised = vectorised and has_vectors()
        if weights is not None:
            if <size_t>len(weights) != ROWS * sizeof(Row):
                raise ValueError("these weights were trained for other features")
            weights = little_endian(weights)
            memcpy(self.rows, <const char *>weights, ROWS * sizeof(Row))
        fill_chances(self.chances)

    def to_bytes(self):
        return little_endian((<char *>self.rows)[:ROWS * sizeof(Row)])
