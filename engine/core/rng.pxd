# SplitMix64 and the shuffle. A seed gives the same deal for ever, so none of this may change.

from .bitboard cimport remainder, u64, u8


cdef inline u64 mix(u64 z) noexcept nogil:
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL
    return z ^ z >> 31


cdef inline u64 next_number(u64 *generator) noexcept nogil:
    generator[0] += 0x9E3779B97F4A7C15ULL
    return mix(generator[0])


cdef inline void shuffle(u64 *generator, u8 *items, int size) noexcept nogil:
    """Of up to 256 items. With the draws in the loop of the swaps, it takes twice as long."""
    cdef u8 others[256]
    cdef int i, other
    for i in range(size - 1, 0, -1):
        others[i] = remainder(next_number(generator), i + 1)
    for i in range(size - 1, 0, -1):
        other = others[i]
        items[i], items[other] = items[other], items[i]
