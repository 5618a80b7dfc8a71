# Ranking by score, with ties in a fixed order, so that every machine searches alike.

from libc.stdint cimport int32_t
from libc.string cimport memcpy

from ...engine.core.bitboard cimport DIAMONDS, count, u32, u64, worth
from ...engine.core.makemove cimport damage_of
from ...engine.core.movegen cimport PAY, Move, cards_of, kind_of
from ...engine.core.position cimport Position, Setup, blocked_suit
from ...engine.core.rng cimport mix


cdef inline u64 ranked(int32_t score, u32 index) noexcept nogil:
    """A key that sorts higher scores first, then lower indices."""
    return <u64>(0x7FFFFFFFU - <u32>score) << 32 | index


cdef inline void sort_keys(u64 *keys, u64 *spare, int size) noexcept nogil:
    """Merge sort, without branches on the keys. `spare` has room for `size` of them."""
    cdef u64 *source = keys
    cdef u64 *target = spare
    cdef int run = 1
    cdef int start, left, right, middle, end
    cdef bint take_right
    while run < size:
        start = 0
        while start < size:
            left, middle = start, min(start + run, size)
            right, end = middle, min(middle + run, size)
            while left < middle and right < end:
                take_right = source[right] < source[left]
                target[start] = min(source[left], source[right])
                start, left, right = start + 1, left + 1 - take_right, right + take_right
            if left < middle:
                right = left
            while start < end:
                target[start] = source[right]
                start, right = start + 1, right + 1
        source, target = target, source
        run *= 2
    if source != keys:
        memcpy(keys, source, size * sizeof(u64))


cdef inline int place_in_turn(int turn, int size, int thread, int salt) noexcept nogil:
    """Which of `size` moves a thread tries at `turn`.

    Two threads work from opposite ends, and the table lets each skip what the other has proved.
    Each further pair starts somewhere else.
    """
    if thread > 1:
        turn = (turn + <int>(mix(thread // 2 * 1024 + salt) >> 40)) % size
    return size - 1 - turn if thread & 1 else turn


cdef inline int rough_score(const Setup *setup, const Position *position, Move move) noexcept nogil:
    cdef u64 cards = cards_of(move)
    if kind_of(move) == PAY:
        return -worth(cards) - 3 * count(cards) - 4 * count(cards & DIAMONDS)
    return damage_of(cards, blocked_suit(setup, position))
