"""Filling slots with cards at random, for Python."""

from ..core.bitboard cimport CARD_COUNT, u64, u8


def filling(could_be, u64 seed):
    """A card number for each slot."""
    cdef SlotSets slots
    cdef u8 cards[CARD_COUNT]
    read_slots(could_be, &slots)
    fill_slots(&slots, &seed, cards)
    return [cards[slot] for slot in range(slots.size)]
