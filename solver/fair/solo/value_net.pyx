"""The solo player's value net: an integer NNUE with a head for each number of flips."""

cimport cython

from ...nets.storage cimport loaded, saved, start_of
from ..network cimport fill_chances


@cython.final
cdef class SoloNet:
    """Head `k` gives the log odds of a win that takes at most `k` more flips."""

    def __cinit__(self, bytes weights=None, int level=2):
        self.storage = loaded(weights, sizeof(Layers))
        self.layers = <Layers *>start_of(self.storage)
        self.level = min(level, vector_level())
        fill_chances(self.chances)

    def to_bytes(self):
        return saved(self.storage)
