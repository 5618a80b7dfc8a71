"""A lockless transposition table. It holds only what is proved, so a lost entry costs only time."""

cimport cython
from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from ...engine.core.bitboard cimport highest

cdef u64 FIRST_BUCKETS = 64
cdef u64 HUGE_BUCKETS = 1 << 15  # A smaller table would not fill one huge page.


cdef void grow(TranspositionTable table) noexcept nogil:
    """Double the buckets in use, and move to the new half the entries that now belong there."""
    cdef u64 half = table.mask + 1
    cdef u64 index
    cdef int way, kept, moved
    cdef Bucket old
    if half >= HUGE_BUCKETS:
        use_huge_pages(table.buckets + half, half * sizeof(Bucket))
    for index in range(half):
        old = table.buckets[index]
        memset(&table.buckets[index], 0, sizeof(Bucket))
        kept = moved = 0
        for way in range(WAYS):
            if (old.entries[way].first ^ old.entries[way].second) & half:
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

    @property
    def size_in_use(self):
        return (self.mask + 1) * sizeof(Bucket)

    def share(self):
        """Take the full size now. Threads may use the table once it has stopped growing."""
        if not self.stored:
            self.mask = self.largest_mask
            use_huge_pages(self.buckets, self.mask * sizeof(Bucket))
        while self.mask < self.largest_mask:
            grow(self)

    cdef void store(self, HashKey key, int value, u64 work) noexcept nogil:
        """Keep a value that took `work` nodes to find, in place of the cheapest one near it."""
        cdef HashKey *entries
        cdef u64 second
        cdef int least = 16
        cdef int victim = 0
        cdef int effort = min(highest(work | 1) // 2 + 1, 15)
        cdef int i, way
        if self.mask < self.largest_mask:
            self.stored += 1
            if self.stored > 2 * self.mask:
                grow(self)
        entries = self.buckets[key.first & self.mask].entries
        for i in range(WAYS):
            way = (i + key.second) % WAYS  # Among equals, any may go.
            second = load(&entries[way].second)
            if second >> 16 == key.second >> 16:
                victim, effort = way, max(effort, <int>(second >> 12 & 15))
                break
            if <int>(second >> 12 & 15) < least:
                victim, least = way, second >> 12 & 15
        second = key.second >> 16 << 16 | effort << 12 | value
        save(&entries[victim].first, key.first ^ second)
        save(&entries[victim].second, second)
