# The history heuristic: moves are tried in the order of how often their class was best in training.
# It costs a small part of what a net does. Changing a class means retraining the small nets.

from libc.stdint cimport int16_t

from ...engine.core.bitboard cimport (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    count,
    u32,
    u64,
    worth,
)
from ...engine.core.movegen cimport PAY, PLAY, Move, cards_of, kind_of, named_seat
from ...engine.core.position cimport (
    Position,
    Setup,
    all_hands,
    attack_of,
    blocked_suit,
    health_left,
)

cdef enum:
    PLAYS = 0
    PAYMENTS = PLAYS + 16 * 2 * 5 * 5 * 3 * 3
    OTHER_MOVES = PAYMENTS + 4 * 6 * 3 * 3 * 16
    MOVE_CLASSES = OTHER_MOVES + 8 * 4 * 3 * 3
    PLACE_BITS = 11

cdef struct Situation:
    # What the classes of one position's moves share.
    u64 held
    u64 blocked
    int health
    int attack
    int room  # In the hands: little, some or much.


cdef inline Situation situation_of(const Setup *setup, const Position *position) noexcept nogil:
    cdef u64 held = all_hands(position)
    cdef int room = setup.players * setup.hand_size - count(held)
    return Situation(
        held, blocked_suit(setup, position), health_left(setup, position),
        attack_of(setup, position), (room > setup.players) + (room > 2 * setup.players + 1)
    )


cdef inline int class_in(const Situation *now, const Position *position, Move move) noexcept nogil:
    cdef u64 cards = cards_of(move)
    cdef u64 active = cards & ~now.blocked
    cdef int power = worth(cards)
    cdef int diamonds_kept = min(count((now.held ^ cards) & DIAMONDS), 2)
    cdef int suits = (active & CLUBS != 0) + 2 * (active & HEARTS != 0) + 4 * (active & SPADES != 0)
    cdef int found, left
    if kind_of(move) == PAY:
        left = power - now.attack
        found = 6 * (min(count(cards), 4) - 1) + min(left, 3) + (left > 4) + (left > 7)
        found = 3 * (3 * found + min(count(cards & DIAMONDS), 2)) + diamonds_kept
        return PAYMENTS + 16 * found + suits + 8 * (cards & ACES != 0)
    if kind_of(move) == PLAY:
        left = now.health - (power << (suits & 1))
        found = 2 * (suits + 8 * (active & DIAMONDS != 0)) + (cards & cards - 1 != 0)
        found = 5 * found + (power > 3) + (power > 6) + (power > 8) + (power > 11)
        found = 5 * found + (left > -5) + (left >= 0) + (left > 0) + (left > 12)
        return PLAYS + 3 * (3 * found + now.room) + diamonds_kept
    # A yield or a flip goes by the attack, and a Jester by the seat that it names.
    left = named_seat(move) - position.seat & 3 if cards else min(now.attack + 4, 15) // 5
    return OTHER_MOVES + 3 * (3 * (4 * kind_of(move) + left) + now.room) + diamonds_kept


cdef inline int class_of(const Setup *setup, const Position *position, Move move) noexcept nogil:
    cdef Situation now = situation_of(setup, position)
    return class_in(&now, position, move)


cdef inline void order_by_history(
    const int16_t *history, const Setup *setup, const Position *position, const Move *moves,
    int size, u32 *keys
) noexcept nogil:
    """Write a key for each legal move, for `take_likeliest`."""
    cdef Situation now = situation_of(setup, position)
    cdef int i
    for i in range(size):
        keys[i] = history[class_in(&now, position, moves[i])] + 1 << PLACE_BITS | i


cdef inline int take_likeliest(u32 *keys, int size) noexcept nogil:
    """The place of the likeliest move that is not yet taken. Most positions need only a few."""
    cdef int best = 0
    cdef int i
    for i in range(size):
        best = max(best, <int>keys[i])
    best &= (1 << PLACE_BITS) - 1
    keys[best] = 0
    return best
