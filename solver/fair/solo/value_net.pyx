"""The solo player's value net: an integer NNUE with a head for each number of flips."""

cimport cython
from libc.string cimport memcpy

from ..network cimport fill_chances

from ...nets.network import little_endian

cdef size_t CACHE_LINE = 64


@cython.final
cdef class SoloNet:
    """Head `k` gives the log odds of a win that takes at most `k` more flips."""

    def __cinit__(self, bytes weights=None, int level=2):
        self.storage = bytearray(sizeof(Layers) + CACHE_LINE)
        self.layers = <Layers *>((<size_t><char *>self.storage + CACHE_LINE) & ~(CACHE_LINE - 1))
        self.level = min(level, vector_level())
        if weights is not None:
            if <size_t>len(weights) != sizeof(Layers):
                raise ValueError("these weights were trained for other features")
            weights = little_endian(weights)
            memcpy(self.layers, <const char *>weights, sizeof(Layers))
        fill_chances(self.chances)

    def to_bytes(self):
        return little_endian((<char *>self.layers)[:sizeof(Layers)])
