# What every seat remembers of the hidden cards, in the form that fast play needs.
#
# Hidden cards fall into batches: those never seen, those of each heal, and each royal put on top
# of the Tavern. Everybody knows which batch a face-down card is from, and no more than that.

from ...engine.core.bitboard cimport CARD_COUNT, DIAMONDS, HEARTS, SPADES, bit, count, lowest, u64
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport Move
from ...engine.core.position cimport Position, Setup, all_hands, enemy_of

cdef struct Belief:
    int size
    u64 batches[CARD_COUNT + 2]  # Disjoint and never empty.

# A guess is what a card is on average, in sixteenths. Adding guesses adds each part:
#
#    63 ... 48  47 ... 32  31 ... 16  15 ... 0
#   [ Spades  ][ Hearts  ][ Diamonds][ value  ]
ctypedef u64 ExpectedCard

cdef enum Part:
    VALUE_PART = 0
    DIAMOND_PART = 16
    HEART_PART = 32
    SPADE_PART = 48

cdef struct SeatBelief:
    u64 known  # The cards that the seat can point to.
    ExpectedCard guesses[CARD_COUNT]  # Equal within a batch, so reading one gives no card away.


cdef inline int part_of(ExpectedCard guess, Part part) noexcept nogil:
    return guess >> <int>part & 0xFFFF


cdef inline int pile_worth(u64 cards) noexcept nogil:
    """`worth` without a loop, for large sets. Each mask holds the cards with one bit of value."""
    return (
        count(cards & 0x0F00F0F0F0F0FULL)
        + 2 * count(cards & 0x0FFF00FF00FF0ULL)
        + 4 * count(cards & 0xFF0000FFFF000ULL)
        + 8 * count(cards & 0x0FFFFF0000000ULL)
        + 16 * count(cards & 0xF000000000000ULL)
    )


cdef inline void start_belief(const Position *position, Belief *belief) noexcept nogil:
    """The belief of a game in which nothing has happened yet."""
    cdef int slot
    belief.size = 1
    belief.batches[0] = all_hands(position)
    for slot in range(position.size):
        belief.batches[0] |= bit(position.tavern[slot])


cdef inline void play_and_remember(
    const Setup *setup, Position *position, Belief *belief, Move move
) noexcept nogil:
    cdef u64 healed = position.discard
    cdef u64 enemy = bit(enemy_of(setup, position).card)
    cdef int enemies = position.enemies
    cdef int kept = 0
    cdef int i
    apply_move(setup, position, move)
    for i in range(belief.size):
        belief.batches[kept] = belief.batches[i] & ~(position.discard | position.table)
        kept += belief.batches[kept] != 0
    belief.batches[kept] = healed & ~position.discard
    kept += belief.batches[kept] != 0
    belief.batches[kept] = enemy
    belief.size = kept + (position.enemies < enemies and not position.discard & enemy)


cdef inline void guess_batch(SeatBelief *seen, u64 batch) noexcept nogil:
    cdef unsigned size = count(batch)
    if not size:
        return
    cdef ExpectedCard guess = (
        16u * <unsigned>pile_worth(batch) // size
        | <u64>(16u * <unsigned>count(batch & DIAMONDS) // size) << <int>DIAMOND_PART
        | <u64>(16u * <unsigned>count(batch & HEARTS) // size) << <int>HEART_PART
        | <u64>(16u * <unsigned>count(batch & SPADES) // size) << <int>SPADE_PART
    )
    if size == 1:
        seen.known |= batch
    while batch:
        seen.guesses[lowest(batch)] = guess
        batch &= batch - 1


cdef inline void look(
    const Setup *setup, const Position *position, const Belief *belief, SeatBelief *seen
) noexcept nogil:
    """What the seat to move makes of every card that its move could bring into play."""
    cdef u64 hand = position.hands[position.seat]
    cdef int i
    seen.known = hand
    guess_batch(seen, bit(enemy_of(setup, position).card))
    guess_batch(seen, position.discard)
    for i in range(belief.size):
        guess_batch(seen, belief.batches[i] & ~hand)


cdef inline ExpectedCard guess_of(const SeatBelief *seen, u64 cards) noexcept nogil:
    cdef ExpectedCard total = 0
    while cards:
        total += seen.guesses[lowest(cards)]
        cards &= cards - 1
    return total
