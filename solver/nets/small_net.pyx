"""A value net that is small enough to find most wins in some microseconds. It proves nothing."""

cimport cython

from .simd cimport has_vectors
from .storage cimport loaded, saved, start_of


@cython.final
cdef class SmallNet:
    """The net in the bytes of a weights file, or all zeros. Searches only read it."""

    def __cinit__(self, bytes weights=None, bint vectorised=True):
        self.storage = loaded(weights, sizeof(SmallWeights))
        self.weights = <SmallWeights *>start_of(self.storage)
        self.vectorised = vectorised and has_vectors()

    def to_bytes(self):
        return saved(self.storage)
