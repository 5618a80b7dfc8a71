# Where a net keeps its weights, and how a weights file holds them: as little-endian 16-bit numbers.

from libc.stdint cimport uint16_t

cdef enum:
    CACHE_LINE = 64


cdef inline bytearray new_storage(size_t size):
    """Zeros, with room for `size` bytes from `start_of` it."""
    return bytearray(size + CACHE_LINE)


cdef inline void *start_of(bytearray storage):
    """Vector instructions need this alignment."""
    return <void *>((<size_t><char *>storage + CACHE_LINE) & ~<size_t>(CACHE_LINE - 1))


cdef inline bytearray loaded(bytes weights, size_t size):
    """The storage of a weights file's content. None gives zeros."""
    cdef bytearray storage = new_storage(size)
    cdef uint16_t *numbers = <uint16_t *>start_of(storage)
    cdef const unsigned char *pairs
    cdef size_t i
    if weights is not None:
        if <size_t>len(weights) != size:
            raise ValueError("these weights were trained for other features")
        pairs = weights
        for i in range(size // 2):
            numbers[i] = pairs[2 * i] | pairs[2 * i + 1] << 8
    return storage


cdef inline bytes saved(bytearray storage):
    cdef bytearray content = bytearray(len(storage) - CACHE_LINE)
    cdef const uint16_t *numbers = <uint16_t *>start_of(storage)
    cdef unsigned char *pairs = content
    cdef Py_ssize_t i
    for i in range(len(content) // 2):
        pairs[2 * i], pairs[2 * i + 1] = numbers[i] & 255, numbers[i] >> 8
    return bytes(content)
