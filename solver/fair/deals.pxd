from ...engine.core.bitboard cimport CARD_COUNT, u64, u8
from ...engine.core.position cimport MAX_PLAYERS, Position, Setup
from ...engine.hidden.determinization cimport SlotSets
from .belief cimport Belief

cdef enum:
    APPRAISAL_SEED = 0x5EED  # A race starts from 0, so an appraisal does not share its luck.


cdef class Deals:
    cdef SlotSets slots
    cdef u8 cards[CARD_COUNT]  # In the slots: Tavern, castle, discard pile, hands.
    cdef int discards
    cdef int hand_sizes[MAX_PLAYERS]
    cdef int health_bonus, attack_bonus
    cdef u64 generator
    cdef Setup setup
    cdef Position position
    cdef Belief belief
    cdef readonly long long nodes

    cdef void redeal(self) noexcept
    cdef void rotate(self, int steps) noexcept
    cdef void lay_out(self) noexcept
    cdef void recall(self, const u8 *cards) noexcept
