cimport cython

from ...engine.core.bitboard cimport u64
from .hash cimport HashKey

cdef extern from "table.h" nogil:
    u64 load "rg_load" (const u64 *place)
    void save "rg_save" (u64 *place, u64 word)
    void prefetch "rg_prefetch" (const void *place)
    void use_huge_pages "rg_use_huge_pages" (void *start, size_t size)

cdef enum Outcome:
    # Failures join by `max`.
    FAILS_PARTIAL  # Proved for every position with the same partial key.
    FAILS  # Proved.
    SUCCEEDS
    UNDECIDED

cdef enum:
    WAYS = 4
    ANY_TURNS = 4095
    ABSENT = -1

# An entry is a key, with the low bits of its second word put to other use:
#
#    63 ......... 16  15 ........ 12  11 ..... 0
#   [   of the key   ][ log4 of work ][  value  ]
#
# The first word is stored XORed with the second. So if two threads write an entry at once, the
# mixture matches no key, and no lock is needed.
cdef struct Bucket:
    HashKey entries[WAYS]


@cython.final
cdef class TranspositionTable:
    cdef void *memory
    cdef Bucket *buckets
    cdef u64 mask  # The buckets in use, less one.
    cdef u64 largest_mask
    cdef u64 stored

    cdef void store(self, HashKey key, int value, u64 work) noexcept nogil


cdef inline int probe(TranspositionTable table, HashKey key) noexcept nogil:
    """The value that was stored with `key`, or ABSENT."""
    cdef const HashKey *entries = table.buckets[key.first & table.mask].entries
    cdef u64 second
    cdef int way
    for way in range(WAYS):
        second = load(&entries[way].second)
        if second >> 16 == key.second >> 16 and load(&entries[way].first) ^ second == key.first:
            return second & ANY_TURNS
    return ABSENT


cdef inline void expect(TranspositionTable table, HashKey key) noexcept nogil:
    """Start to fetch the memory that a probe will soon read."""
    prefetch(&table.buckets[key.first & table.mask])


# Searches that remember wins too keep two counts of turns in a value: the most that are known to
# fail in its low six bits, and the fewest that are known to do in its high six.

cdef inline int outcome_of(int value, int turns) noexcept nogil:
    if value == ABSENT or value & 63 < turns < value >> 6:
        return UNDECIDED
    return FAILS if turns <= value & 63 else SUCCEEDS


cdef inline int noting(int value, int turns, int outcome) noexcept nogil:
    """`value`, with a new outcome."""
    value = 63 << 6 if value == ABSENT else value
    return value & 63 | turns << 6 if outcome == SUCCEEDS else value & ~63 | turns
