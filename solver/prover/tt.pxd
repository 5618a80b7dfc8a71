cimport cython

from ...engine.core.bitboard cimport u64
from ...engine.core.position cimport Position
from .hash cimport HashKey, full_key

cdef enum Outcome:
    # Failures join by `max`.
    FAILS_PARTIAL  # Proved, without a draw from below the known part of the Tavern.
    FAILS  # Proved.
    SUCCEEDS
    UNDECIDED

cdef enum:
    WAYS = 4
    ANY_TURNS = 4095

# An entry is a key, with the low bits of its second word put to other use:
#
#    63 ............. 16  15 ........ 12  11 ...................... 0
#   [ of the key ][ log4 of work ][ turns that do not suffice ]
cdef struct Bucket:
    HashKey entries[WAYS]


@cython.final
cdef class TranspositionTable:
    cdef void *memory
    cdef Bucket *buckets
    cdef u64 mask  # The buckets in use, less one.
    cdef u64 largest_mask
    cdef u64 stored
    cdef bint has_full_entries

    cdef void insert(self, HashKey key, int turns, u64 work) noexcept nogil


cdef inline bint holds(TranspositionTable table, HashKey key, int turns) noexcept nogil:
    cdef const HashKey *entries = table.buckets[key.first & table.mask].entries
    cdef int way
    for way in range(WAYS):
        if entries[way].first == key.first:
            return (
                entries[way].second >> 16 == key.second >> 16
                and <int>(entries[way].second & ANY_TURNS) >= turns
            )
    return False


cdef inline Outcome probe(
    TranspositionTable table, HashKey partial, const Position *position, int turns
) noexcept nogil:
    """A failure proved before for at least `turns` turns, or UNDECIDED."""
    if holds(table, partial, turns):
        return FAILS_PARTIAL
    if table.has_full_entries and holds(table, full_key(partial, position), turns):
        return FAILS
    return UNDECIDED


cdef inline void store(
    TranspositionTable table, HashKey partial, const Position *position, int turns, Outcome failure,
    u64 work
) noexcept nogil:
    if failure == FAILS:
        table.has_full_entries = True
        partial = full_key(partial, position)
    table.insert(partial, turns, work)
