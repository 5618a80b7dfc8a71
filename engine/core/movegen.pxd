# Move generation: which moves are legal.
#
# A move is packed into 64 bits:
#
#    63  62 61 60  59  58 57 56  55 54  53 ................ 0
#   [ 0 ][ seat  ][ 0 ][ kind  ][  0  ][ the set of its cards ]
#
# where `seat` (from 0) is the one that a Jester names.

from .bitboard cimport ACES, DECK, JESTERS, bit, count, lowest, u64, value
from .position cimport CONSECUTIVE_YIELDS, FREE_YIELDS, NO_YIELDS, Position, Setup, attack_of

ctypedef u64 Move

cdef enum Kind:
    PLAY
    PAY
    YIELD
    FLIP
    JEST

cdef enum:
    MAX_PLAYS = 96  # Ten cards: 10 singles, 30 pairs with Aces, 24 sets, 8 Jester moves, 2 others.
    MAX_MOVES = 1032  # Ten cards have 1,023 payments with `overpay`; then a flip, and slack.


cdef inline Move make_move(Kind kind, u64 cards) noexcept nogil:
    return cards | <u64>kind << 56


cdef inline Kind kind_of(Move move) noexcept nogil:
    return <Kind>(move >> 56 & 7)


cdef inline u64 cards_of(Move move) noexcept nogil:
    return move & DECK


cdef inline int named_seat(Move move) noexcept nogil:
    return move >> 60


cdef inline bint is_turn(Move move) noexcept nogil:
    return kind_of(move) != PAY and kind_of(move) != FLIP


cdef inline int plays_from(const Setup *setup, u64 hand, Move *moves) noexcept nogil:
    """Every play from `hand` that has no Jester."""
    cdef u64 plain = hand & ~JESTERS
    cdef u64 rest = plain
    cdef u64 aces = plain & ACES
    cdef u64 card, group, subset
    cdef int found = 0
    cdef int rank
    while rest:
        moves[found] = rest & -rest
        found += 1
        rest &= rest - 1
    rest = plain
    while aces:
        card = aces & -aces
        aces ^= card
        rest ^= card
        group = rest & setup.companions
        while group:
            moves[found] = card | group & -group
            found += 1
            group &= group - 1
    for rank in range(1, setup.combo_ranks):
        group = plain & ACES << 4 * rank
        subset = group if group & (group - 1) else 0
        while subset:
            if subset & (subset - 1) and count(subset) * value(4 * rank) <= setup.combo_limit:
                moves[found] = subset
                found += 1
            subset = (subset - 1) & group
    return found


cdef inline int list_payments(u64 hand, int owed, bint overpay, Move *moves) noexcept nogil:
    """Every payment of `owed`, which is above 0, from a hand of at most ten cards.

    Cards are taken in rising value. Each is tried as the most valuable card of a payment, on top
    of every set of earlier cards that falls short. A set carries its worth above its cards.
    """
    cdef u64 short_sets[MAX_MOVES]
    cdef u64 enough = <u64>owed << 54
    cdef u64 rest = hand & JESTERS or hand
    cdef u64 step, grown
    cdef int sets = 1
    cdef int found = 0
    cdef int card, i
    short_sets[0] = 0
    while rest:
        card = lowest(rest)
        hand ^= bit(card)
        rest = hand & JESTERS or hand
        step = bit(card) | <u64>value(card) << 54
        for i in range(sets):
            grown = short_sets[i] + step
            moves[found] = make_move(PAY, grown & DECK)
            found += grown >= enough
            short_sets[sets] = grown
            sets += (grown < enough) | overpay
    return found


cdef inline bint may_yield(const Setup *setup, const Position *position) noexcept nogil:
    if setup.yielding == NO_YIELDS:
        return False
    if (position.yielded | 1 << position.seat) != (1 << setup.players) - 1:
        return True
    if setup.yielding == CONSECUTIVE_YIELDS:
        return setup.players == 1 and not position.yielded
    return setup.yielding == FREE_YIELDS and attack_of(setup, position) > 0


cdef inline int list_turns(
    const Setup *setup, const Position *position, Move *moves
) noexcept nogil:
    """Every play and yield of a position whose step is `play`."""
    cdef u64 jesters = position.hands[position.seat] & JESTERS
    cdef int found = plays_from(setup, position.hands[position.seat], moves)
    cdef int seat
    while jesters:
        for seat in range(setup.players):
            moves[found] = make_move(JEST, jesters & -jesters) | <u64>seat << 60
            found += 1
        jesters &= jesters - 1
    if may_yield(setup, position):
        moves[found] = make_move(YIELD, 0)
        found += 1
    return found


cdef inline int list_moves(
    const Setup *setup, const Position *position, Move *moves
) noexcept nogil:
    """Every legal move. `moves` has room for MAX_MOVES."""
    cdef int found
    if not position.enemies:
        return 0
    if position.paying:
        found = list_payments(
            position.hands[position.seat], attack_of(setup, position), setup.overpay, moves
        )
    else:
        found = list_turns(setup, position, moves)
    if position.flips < setup.flips:
        moves[found] = make_move(FLIP, 0)
        found += 1
    return found
