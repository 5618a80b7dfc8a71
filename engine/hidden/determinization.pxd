# Determinization: filling slots with cards at random. slots.py says what slots are.

from ..core.bitboard cimport CARD_COUNT, count, lowest, u64, u8
from ..core.rng cimport next_number

cdef struct SlotSets:
    int size
    u64 could_be[CARD_COUNT]
    u8 narrowest_first[CARD_COUNT]


cdef inline int read_slots(object could_be, SlotSets *slots) except -1:
    cdef int slot, place
    if len(could_be) > CARD_COUNT:
        raise ValueError("there are more slots than cards")
    slots.size = len(could_be)
    for slot in range(slots.size):
        slots.could_be[slot] = could_be[slot]
        place = slot
        while place and (
            count(slots.could_be[slots.narrowest_first[place - 1]]) > count(slots.could_be[slot])
        ):
            slots.narrowest_first[place] = slots.narrowest_first[place - 1]
            place -= 1
        slots.narrowest_first[place] = slot
    return 0


cdef inline void fill_slots(const SlotSets *slots, u64 *generator, u8 *cards) noexcept nogil:
    """Every filling is equally likely: as sets nest, no choice changes how many are left later."""
    cdef u64 used = 0
    cdef u64 free
    cdef int i, slot
    for i in range(slots.size):
        slot = slots.narrowest_first[i]
        free = slots.could_be[slot] & ~used
        if free & (free - 1):
            for _ in range(<int>(next_number(generator) % <u64>count(free))):
                free &= free - 1
        used |= free & -free
        cards[slot] = lowest(free) if free else 0
