# Bitboards: cards as numbers, and sets of cards as 64-bit masks.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

ctypedef uint8_t u8
ctypedef uint32_t u32
ctypedef uint64_t u64

cdef extern from "bits.h" nogil:
    int count "rg_count" (u64 cards)
    int lowest "rg_lowest" (u64 cards)  # The set must not be empty.
    int highest "rg_highest" (u64 cards)  # The set must not be empty.
    u64 high_product "rg_high_product" (u64 a, u64 b)
    int remainder "rg_remainder" (u64 number, int divisor)  # The divisor is from 1 to 256.
    const u64 CLUBS "RG_CLUBS"
    const u64 DIAMONDS "RG_DIAMONDS"
    const u64 HEARTS "RG_HEARTS"
    const u64 SPADES "RG_SPADES"
    const u64 ACES "RG_ACES"
    const u64 ROYALS "RG_ROYALS"
    const u64 JESTERS "RG_JESTERS"
    const u64 DECK "RG_DECK"
    const u8 *RANK_VALUES "RG_RANK_VALUES"

cdef enum:
    CARD_COUNT = 54
    FIRST_ROYAL = 40
    FIRST_JESTER = 52


cdef inline u64 bit(int card) noexcept nogil:
    return <u64>1 << card


cdef inline int value(int card) noexcept nogil:
    return RANK_VALUES[card >> 2]


cdef inline int worth(u64 cards) noexcept nogil:
    """The values are added up one binary digit at a time, which takes no branch."""
    return (
        count(cards & 0x0F00F0F0F0F0FULL) + 2 * count(cards & 0x0FFF00FF00FF0ULL)
        + 4 * count(cards & 0xFF0000FFFF000ULL) + 8 * count(cards & 0x0FFFFF0000000ULL)
        + 16 * count(cards & 0xF000000000000ULL)
    )
