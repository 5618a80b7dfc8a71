# 128-bit keys of positions, for the table of failures. docs/solving.md has the arguments.
#
# The full key covers all that can matter. The partial one leaves out what only a draw from
# below the known part of the Tavern can bring to light: the discards, the cards on the table, the
# healed cards and the number of heals. A failure found without any such draw holds for every
# position with the same partial key.

from libc.string cimport memcpy

from ...engine.core.bitboard cimport DIAMONDS, JESTERS, high_product, u64
from ...engine.core.position cimport Position, Setup, all_hands, enemy_of

cdef struct HashKey:
    u64 first
    u64 second


cdef inline u64 fold(u64 a, u64 b) noexcept nogil:
    return a * b ^ high_product(a, b)


cdef inline HashKey new_key(u64 kind) noexcept nogil:
    cdef HashKey key = HashKey(0x2545F4914F6CDD1DULL, 0xA0761D6478BD642FULL)
    absorb(&key, kind)
    return key


cdef inline void absorb(HashKey *key, u64 word) noexcept nogil:
    key.first = fold(key.first ^ word, 0x9FB21C651E98DF25ULL)
    key.second = fold(key.second + word, 0xD6E8FEB86659FD93ULL)


cdef inline void absorb_tavern(
    HashKey *key, const Position *position, int start, int end
) noexcept nogil:
    """Absorb the Tavern's slots from `start` up to `end`, a word at a time."""
    cdef const char *masks = b"\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0\0\0\0\0"
    cdef u64 word, mask
    absorb(key, end - start)
    while start < end:
        # The last word may run on into the fields behind the Tavern; the mask drops them.
        memcpy(&word, <const char *>position.tavern + start, 8)
        memcpy(&mask, masks + 8 - min(end - start, 8), 8)
        absorb(key, word & mask)
        start += 8


cdef inline bint is_dry(const Setup *setup, const Position *position) noexcept nogil:
    """Whether no card can ever be drawn again."""
    return not all_hands(position) & DIAMONDS and position.flips == setup.flips


cdef inline HashKey fight_key(
    const Setup *setup, const Position *position, u64 problem
) noexcept nogil:
    """Of all but the cards. `problem` sets apart failures at different things."""
    cdef HashKey key = new_key(problem)
    cdef u64 shield = min(position.shield, enemy_of(setup, position).attack)
    absorb(
        &key,
        position.damage | shield << 8 | position.enemies << 16 | position.seat << 20
        | position.paying << 22 | position.yielded << 23 | (setup.flips - position.flips) << 27
        | (position.table & JESTERS != 0) << 29,
    )
    return key


cdef inline HashKey with_hands(
    HashKey key, const Setup *setup, const Position *position, u64 paid
) noexcept nogil:
    cdef int seat
    for seat in range(setup.players):
        absorb(&key, position.hands[seat] & ~paid)
    return key


cdef inline HashKey partial_key(
    const Setup *setup, const Position *position, u64 problem
) noexcept nogil:
    cdef HashKey key = with_hands(fight_key(setup, position, problem), setup, position, 0)
    absorb_tavern(
        &key, position, position.size if is_dry(setup, position) else position.healed,
        position.size
    )
    return key


cdef inline HashKey full_key(
    HashKey partial, const Position *position
) noexcept nogil:
    # The table needs no word of its own: it holds the cards that are nowhere else.
    absorb(&partial, position.discard)
    absorb(&partial, position.heals)
    absorb_tavern(&partial, position, 0, position.healed)
    return partial
