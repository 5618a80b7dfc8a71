"""A small integer value net. It ranks positions; it never proves anything."""

import sys
from array import array

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.string cimport memcpy

from .simd cimport has_vectors

cdef size_t CACHE_LINE = 64


def little_endian(bytes numbers):
    """16-bit numbers from this machine's byte order to that of a file, or back."""
    if sys.byteorder == "little":
        return numbers
    swapped = array("h", numbers)
    swapped.byteswap()
    return swapped.tobytes()


@cython.final
cdef class Net:
    """The net in the bytes of a weights file, or all zeros. Searches only read it."""

    def __cinit__(self, bytes weights=None, bint vectorised=True):
        self.memory = PyMem_Calloc(1, sizeof(Weights) + CACHE_LINE)
        if not self.memory:
            raise MemoryError
        self.weights = <Weights *>((<size_t>self.memory + CACHE_LINE) & ~(CACHE_LINE - 1))
        self.vectorised = vectorised and has_vectors()
        if weights is not None:
            if <size_t>len(weights) != sizeof(Weights):
                raise ValueError("these weights were trained for other features")
            weights = little_endian(weights)
            memcpy(self.weights, <const char *>weights, sizeof(Weights))

    def __dealloc__(self):
        PyMem_Free(self.memory)

    def to_bytes(self):
        return little_endian((<char *>self.weights)[:sizeof(Weights)])
