"""The weights of a team's value net, as integers."""

cimport cython

from ..nets.simd cimport Row, has_vectors
from ..nets.storage cimport loaded, saved, start_of


@cython.final
cdef class TeamNet:
    """One hidden layer, from the features of a position to the log odds of winning it."""

    def __cinit__(self, bytes weights=None, bint vectorised=True):
        self.storage = loaded(weights, ROWS * sizeof(Row))
        self.rows = <Row *>start_of(self.storage)
        self.vectorised = vectorised and has_vectors()
        fill_chances(self.chances)

    def to_bytes(self):
        return saved(self.storage)
