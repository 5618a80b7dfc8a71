# 128-bit fingerprints of positions, for the table of failures. docs/proofs.md has the arguments.
#
# The full fingerprint covers all that can matter. The blind one leaves out what only a draw from
# below the known part of the Tavern can bring to light: the discards, the cards on the table, the
# healed cards and the number of heals. A failure found without any such draw holds for every
# position with the same blind fingerprint.

from libc.string cimport memcpy

from regicide.engine._cardsets cimport DIAMONDS, JESTERS, high_product, u64
from regicide.engine._position cimport Position, Setup, all_hands, enemy_of

cdef struct Fingerprint:
    u64 first
    u64 second


cdef inline u64 fold(u64 a, u64 b) noexcept nogil:
    return a * b ^ high_product(a, b)


cdef inline void absorb(Fingerprint *fingerprint, u64 word) noexcept nogil:
    fingerprint.first = fold(fingerprint.first ^ word, 0x9FB21C651E98DF25ULL)
    fingerprint.second = fold(fingerprint.second + word, 0xD6E8FEB86659FD93ULL)


cdef inline void absorb_tavern(
    Fingerprint *fingerprint, const Position *position, int start, int end
) noexcept nogil:
    """Absorb the Tavern's slots from `start` up to `end`, a word at a time."""
    cdef const char *masks = b"\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0\0\0\0\0"
    cdef u64 word, mask
    absorb(fingerprint, end - start)
    while start < end:
        # The last word may run on into the fields behind the Tavern; the mask drops them.
        memcpy(&word, <const char *>position.tavern + start, 8)
        memcpy(&mask, masks + 8 - min(end - start, 8), 8)
        absorb(fingerprint, word & mask)
        start += 8


cdef inline bint is_dry(const Setup *setup, const Position *position) noexcept nogil:
    """Whether no card can ever be drawn again."""
    return not all_hands(position) & DIAMONDS and position.flips == setup.flips


cdef inline Fingerprint blind_fingerprint(
    const Setup *setup, const Position *position, u64 question
) noexcept nogil:
    """`question` sets apart failures at different things."""
    cdef Fingerprint fingerprint
    cdef int seat
    cdef u64 shield = min(position.shield, enemy_of(setup, position).attack)
    fingerprint.first, fingerprint.second = 0x2545F4914F6CDD1DULL, 0xA0761D6478BD642FULL
    absorb(&fingerprint, question)
    absorb(
        &fingerprint,
        position.damage | shield << 8 | position.enemies << 16 | position.seat << 20
        | position.paying << 22 | position.yielded << 23 | (setup.flips - position.flips) << 27
        | (position.table & JESTERS != 0) << 29,
    )
    for seat in range(setup.players):
        absorb(&fingerprint, position.hands[seat])
    absorb_tavern(
        &fingerprint, position, position.size if is_dry(setup, position) else position.healed,
        position.size
    )
    return fingerprint


cdef inline Fingerprint full_fingerprint(
    Fingerprint blind, const Position *position
) noexcept nogil:
    # The table needs no word of its own: it holds the cards that are nowhere else.
    absorb(&blind, position.discard)
    absorb(&blind, position.heals)
    absorb_tavern(&blind, position, 0, position.healed)
    return blind
