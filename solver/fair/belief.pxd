# What every seat remembers of the hidden cards, in the form that fast play needs.
#
# Hidden cards fall into batches: those never seen, those of each heal, and each royal put on top
# of the Tavern. Everybody knows which batch a face-down card is from, and no more than that.
#
# At a real table nobody sees which cards a heal takes. Its batch could then be any of the cards
# that have been in the discard pile at a heal, and have not been seen since: the pool.

from ...engine.core.bitboard cimport CARD_COUNT, DIAMONDS, HEARTS, SPADES, bit, count, lowest, u64
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport Move
from ...engine.core.position cimport Position, Setup, all_hands, enemy_of

cdef struct Belief:
    int size
    bint unseen_heals
    u64 pool
    u64 batches[CARD_COUNT + 2]  # Disjoint and never empty.
    u64 could_be[CARD_COUNT + 2]  # For each batch. One that lies within another comes before it.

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
    belief.size, belief.unseen_heals, belief.pool = 1, False, 0
    belief.batches[0] = all_hands(position)
    for slot in range(position.size):
        belief.batches[0] |= bit(position.tavern[slot])
    belief.could_be[0] = belief.batches[0]


cdef inline void play_and_remember(
    const Setup *setup, Position *position, Belief *belief, Move move
) noexcept nogil:
    cdef u64 discard = position.discard
    cdef u64 enemy = bit(enemy_of(setup, position).card)
    cdef u64 shown = position.hands[position.seat] | enemy
    cdef int enemies = position.enemies
    cdef int kept = 0
    cdef int i
    apply_move(setup, position, move)
    cdef u64 healed = discard & ~position.discard
    for i in range(belief.size):
        belief.batches[kept] = belief.batches[i] & ~(position.discard | position.table)
        belief.could_be[kept] = belief.could_be[i] & ~shown
        kept += belief.batches[kept] != 0
    belief.pool &= ~shown
    if healed and belief.unseen_heals:
        belief.pool |= discard
    belief.batches[kept] = healed
    belief.could_be[kept] = healed | belief.pool
    kept += healed != 0
    belief.batches[kept] = belief.could_be[kept] = enemy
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
