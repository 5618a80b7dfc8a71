"""The weights of the fair player's value net, as integers."""

cimport cython
from libc.string cimport memcpy

from ..nets.simd cimport Row, has_vectors

from ..nets.network import little_endian

cdef double ODDS_STEP = 1.0039138893383475  # e ** (1 / UNIT). Libraries round `exp` differently.
cdef size_t CACHE_LINE = 64


@cython.final
cdef class FairNet:
    """One hidden layer, from the features of a position to the log odds of winning it."""

    def __cinit__(self, bytes weights=None, bint vectorised=True):
        cdef double odds = 1
        cdef int i
        self.storage = bytearray(ROWS * sizeof(Row) + CACHE_LINE)
        self.rows = <Row *>((<size_t><char *>self.storage + CACHE_LINE) & ~(CACHE_LINE - 1))
        self.vectorised = vectorised and has_vectors()
        if weights is not None:
            if <size_t>len(weights) != ROWS * sizeof(Row):
                raise ValueError("these weights were trained for other features")
            weights = little_endian(weights)
            memcpy(self.rows, <const char *>weights, ROWS * sizeof(Row))
        for i in range(MAX_ODDS + 1):
            self.chances[MAX_ODDS - i] = <int>(CERTAIN / (1 + odds))
            self.chances[MAX_ODDS + i] = CERTAIN - self.chances[MAX_ODDS - i]
            odds *= ODDS_STEP

    def to_bytes(self):
        return little_endian((<char *>self.rows)[:ROWS * sizeof(Row)])
