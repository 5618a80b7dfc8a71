cimport cython

from regicide.engine._cardsets cimport u64
from regicide.engine._position cimport Position
from regicide.solver.official._fingerprint cimport Fingerprint, full_fingerprint

cdef enum Outcome:
    # Failures join by `max`.
    FAILS_BLIND  # Proved, without a draw from below the known part of the Tavern.
    FAILS  # Proved.
    SUCCEEDS
    UNDECIDED

cdef enum:
    WAYS = 4
    ANY_TURNS = 4095

# An entry is a fingerprint, with the low bits of its second word put to other use:
#
#    63 ............. 16  15 ........ 12  11 ...................... 0
#   [ of the fingerprint ][ log4 of work ][ turns that do not suffice ]
cdef struct Bucket:
    Fingerprint entries[WAYS]


@cython.final
cdef class Table:
    cdef void *memory
    cdef Bucket *buckets
    cdef u64 mask  # The buckets in use, less one.
    cdef u64 largest_mask
    cdef u64 stored
    cdef bint has_full_entries

    cdef void store(self, Fingerprint fingerprint, int turns, u64 work) noexcept nogil


cdef inline bint holds(Table table, Fingerprint fingerprint, int turns) noexcept nogil:
    cdef const Fingerprint *entries = table.buckets[fingerprint.first & table.mask].entries
    cdef int way
    for way in range(WAYS):
        if entries[way].first == fingerprint.first:
            return (
                entries[way].second >> 16 == fingerprint.second >> 16
                and <int>(entries[way].second & ANY_TURNS) >= turns
            )
    return False


cdef inline Outcome recall(
    Table table, Fingerprint blind, const Position *position, int turns
) noexcept nogil:
    """A failure proved before for at least `turns` turns, or UNDECIDED."""
    if holds(table, blind, turns):
        return FAILS_BLIND
    if table.has_full_entries and holds(table, full_fingerprint(blind, position), turns):
        return FAILS
    return UNDECIDED


cdef inline void remember(
    Table table, Fingerprint blind, const Position *position, int turns, Outcome failure, u64 work
) noexcept nogil:
    if failure == FAILS:
        table.has_full_entries = True
        blind = full_fingerprint(blind, position)
    table.store(blind, turns, work)
