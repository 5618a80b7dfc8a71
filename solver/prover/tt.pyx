"""The transposition table. It holds proved failures only, so losing an entry costs only time."""

cimport cython
from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport calloc, free
from libc.string cimport memmove, memset

from ...engine.core.bitboard cimport highest

cdef u64 FIRST_BUCKETS = 64


cdef inline int work_of(const HashKey *entry) noexcept nogil:
    return entry.second >> 12 & 15


cdef void grow(TranspositionTable table) noexcept nogil:
    """Double the buckets in use, and move to the new half the entries that now belong there."""
    cdef u64 half = table.mask + 1
    cdef u64 index
    cdef int way, kept, moved
    cdef Bucket old
    for index in range(half):
        old = table.buckets[index]
        memset(&table.buckets[index], 0, sizeof(Bucket))
        kept = moved = 0
        for way in range(WAYS):
            if old.entries[way].first & half:
                table.buckets[index + half].entries[moved] = old.entries[way]
                moved += 1
            else:
                table.buckets[index].entries[kept] = old.entries[way]
                kept += 1
    table.mask += half


@cython.final
cdef class TranspositionTable:
    """A table of at most `size` bytes.

    It starts small and doubles as it fills, so an easy deal touches little memory.
    """

    def __cinit__(self, u64 size):
        cdef u64 buckets = <u64>1 << highest(size // sizeof(Bucket) | 1)
        if buckets < SIZE_MAX // sizeof(Bucket):  # size_t may have only 32 bits.
            self.memory = calloc(buckets + 1, sizeof(Bucket))
        if not self.memory:
            raise MemoryError
        self.buckets = <Bucket *>((<size_t>self.memory + sizeof(Bucket)) & ~(sizeof(Bucket) - 1))
        self.largest_mask = buckets - 1
        self.mask = min(buckets, FIRST_BUCKETS) - 1

    def __dealloc__(self):
        free(self.memory)

    cdef void insert(self, HashKey key, int turns, u64 work) noexcept nogil:
        """Keep a failure that took `work` nodes to prove, in place of the cheapest one near it."""
        cdef HashKey *entries
        cdef int victim = 0
        cdef int way
        self.stored += 1
        if self.stored > 2 * self.mask and self.mask < self.largest_mask:
            grow(self)
        entries = self.buckets[key.first & self.mask].entries
        for way in range(WAYS):
            if entries[way].first == key.first:
                self.stored -= 1
                victim = way
                break
            if work_of(&entries[way]) <= work_of(&entries[victim]):
                victim = way
        memmove(entries + 1, entries, victim * sizeof(HashKey))  # Of equals, the oldest goes.
        entries[0].first = key.first
        entries[0].second = (
            key.second >> 16 << 16 | min(highest(work | 1) // 2 + 1, 15) << 12 | turns
        )
