"""Debts: attacks that a seat has let pass without yet saying which cards it paid.

The debts of one seat are packed in a word, the latest lowest. An outlay is a set of cards that
splits into one legal payment for each debt.

These functions have large frames. In a module of their own, no recursive search can inline them.
"""

from libc.string cimport memset

from ...engine.core.bitboard cimport count
from ...engine.core.movegen cimport MAX_MOVES, Move, cards_of, list_payments

cdef enum:
    LATEST = (1 << DEBT_BITS) - 1
    MAX_HAND = 10


cdef int extend(
    const u64 *outlays, int size, u64 hand, int owed, bint overpay, u64 *longer
) noexcept nogil:
    """Every set that is one of `outlays` and one more payment from `hand`, each set once."""
    cdef Move payments[MAX_MOVES]
    cdef u64 seen[2 * MAX_OUTLAYS]
    cdef u64 mask = (2 << count(hand)) - 1
    cdef u64 cards, slot
    cdef int found = 0
    cdef int i, j
    memset(seen, 0, (mask + 1) * sizeof(u64))
    for i in range(size):
        for j in range(list_payments(hand ^ outlays[i], owed, overpay, payments)):
            cards = outlays[i] | cards_of(payments[j])
            slot = cards * 0x9E3779B97F4A7C15ULL >> 53 & mask
            while seen[slot] and seen[slot] != cards:
                slot = slot + 1 & mask
            longer[found] = cards
            found += not seen[slot]
            seen[slot] = cards
    return found


cdef int list_outlays(u64 hand, u64 debts, bint overpay, u64 *outlays) noexcept nogil:
    """Every outlay from `hand`, those of the fewest cards first. Returns how many there are."""
    cdef u64 lists[2][MAX_MOVES]
    cdef int starts[MAX_HAND + 2]
    cdef int side = 0
    cdef int size, i
    if not debts:
        outlays[0] = 0
        return 1
    size = list_payments(hand, debts & LATEST, overpay, lists[0])
    for i in range(size):
        lists[0][i] = cards_of(lists[0][i])
    while size and debts > LATEST:
        debts >>= DEBT_BITS
        size = extend(lists[side], size, hand, debts & LATEST, overpay, lists[1 - side])
        side = 1 - side
    memset(starts, 0, sizeof(starts))
    for i in range(size):
        starts[count(lists[side][i]) + 1] += 1
    for i in range(MAX_HAND):
        starts[i + 1] += starts[i]
    for i in range(size):
        outlays[starts[count(lists[side][i])]] = lists[side][i]
        starts[count(lists[side][i])] += 1
    return size


cdef u64 latest_payment(u64 outlay, u64 debts, bint overpay) noexcept nogil:
    """Cards of `outlay` that pay the latest debt, and leave an outlay for the others."""
    cdef Move payments[MAX_MOVES]
    cdef u64 others[MAX_OUTLAYS]
    cdef u64 rest
    cdef int size, i
    for i in range(list_payments(outlay, debts & LATEST, overpay, payments)):
        rest = outlay ^ cards_of(payments[i])
        size = list_outlays(rest, debts >> DEBT_BITS, overpay, others)
        if size and others[size - 1] == rest:
            return outlay ^ rest
    return 0
