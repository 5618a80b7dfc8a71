# Forward pruning for trials: of the many ways to pay, the net rates only the cheapest few.
#
# The prices were fitted to the solo net's own choices, which the shortlist holds nine times in ten.

from ....engine.core.bitboard cimport (
    ACES,
    CARD_COUNT,
    CLUBS,
    DIAMONDS,
    HEARTS,
    bit,
    lowest,
    u64,
    value,
)
from ....engine.core.movegen cimport PAY, Move, cards_of, kind_of
from ....engine.core.position cimport Position, Setup

cdef enum:
    SHORTLIST = 8
    LOW_TAVERN = 12


cdef inline int price_of(const Setup *setup, const Position *position, int card) noexcept nogil:
    cdef int worth = value(card)
    cdef int as_companion = 170 * (bit(card) & ACES != 0) * (setup.companions != 0)
    if bit(card) & CLUBS:
        return as_companion + 27 * worth - 106
    if bit(card) & DIAMONDS:
        return as_companion + 18 * worth + 142
    if bit(card) & HEARTS:
        return as_companion + 15 * worth - 31 + 7 * min(worth, 8) * (position.size <= LOW_TAVERN)
    return as_companion + 25 * worth - 88


cdef inline int shortlist(
    const Setup *setup, const Position *position, Move *moves, int found
) noexcept nogil:
    """Drop the dearer payments from `moves`. Returns how many moves are left."""
    cdef int prices[CARD_COUNT]
    cdef int totals[SHORTLIST + 1]
    cdef Move cheapest[SHORTLIST + 1]
    cdef u64 cards = position.hands[0]
    cdef int others = 0
    cdef int kept = 0
    cdef int i, place, total
    if not position.paying or found <= SHORTLIST:
        return found
    while cards:
        prices[lowest(cards)] = price_of(setup, position, lowest(cards))
        cards &= cards - 1
    for i in range(found):
        if kind_of(moves[i]) != PAY:
            moves[others] = moves[i]
            others += 1
            continue
        cards, total, place = cards_of(moves[i]), 0, kept
        while cards:
            total += prices[lowest(cards)]
            cards &= cards - 1
        while place and totals[place - 1] > total:
            totals[place], cheapest[place] = totals[place - 1], cheapest[place - 1]
            place -= 1
        totals[place], cheapest[place] = total, moves[i]
        kept = min(kept + 1, SHORTLIST)
    for i in range(kept):
        moves[others + i] = cheapest[i]
    return others + kept
