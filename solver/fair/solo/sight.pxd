# What the solo player expects of each face-down card.

from ....engine.core.bitboard cimport (
    CARD_COUNT,
    CLUBS,
    DIAMONDS,
    HEARTS,
    ROYALS,
    SPADES,
    bit,
    count,
    lowest,
    u64,
)
from ....engine.core.position cimport Position, Setup, enemy_of
from ..belief cimport Belief, pile_worth

cdef enum:
    WHOLE = 64  # One card, or one point of value, in a `Tally`.

# Of some cards, on average. Adding words adds each part.
#
#            63 ... 48  47 ... 32  31 ... 16  15 ... 0
#   worths  [ Spades  ][ Hearts  ][ Diamonds][ Clubs  ]
#   counts  [ royals  ][ Hearts  ][ Diamonds][ cards  ]
cdef struct Tally:
    u64 worths
    u64 counts

cdef enum Part:
    CLUB_PART = 0
    CARD_PART = 0
    DIAMOND_PART = 16
    HEART_PART = 32
    SPADE_PART = 48
    ROYAL_PART = 48

cdef struct Sight:
    const Setup *setup
    const Position *position
    const Belief *belief
    u64 known  # The cards that the player can point to.
    Tally discard
    Tally totals[CARD_COUNT + 2]  # By batch.
    Tally choices[CARD_COUNT + 3]  # What each batch was taken from; then the discard pile.
    Tally guesses[CARD_COUNT]  # By card. Equal within a batch, so reading one gives no card away.


cdef inline int part_of(u64 word, Part part) noexcept nogil:
    return word >> <int>part & 0xFFFF


cdef inline int value_of(Tally tally) noexcept nogil:
    return tally.worths * 0x0001000100010001ULL >> 48


cdef inline void add(Tally *total, Tally more) noexcept nogil:
    total.worths += more.worths
    total.counts += more.counts


cdef inline u64 packed(u64 first, u64 second, u64 third, u64 fourth) noexcept nogil:
    return first | second << 16 | third << 32 | fourth << 48


cdef inline Tally tally_of(u64 cards) noexcept nogil:
    cdef Tally tally
    tally.worths = WHOLE * packed(
        pile_worth(cards & CLUBS), pile_worth(cards & DIAMONDS), pile_worth(cards & HEARTS),
        pile_worth(cards & SPADES)
    )
    tally.counts = WHOLE * packed(
        count(cards), count(cards & DIAMONDS), count(cards & HEARTS), count(cards & ROYALS)
    )
    return tally


cdef inline u64 scaled(u64 word, u64 share) noexcept nogil:
    """Each part times `share` 65,536ths, rounded down."""
    cdef u64 even = 0x0000FFFF0000FFFFULL
    return (word & even) * share >> 16 & even | (word >> 16 & even) * share & ~even


cdef inline Tally share_of(Tally whole, int cards) noexcept nogil:
    """What some cards come to, taken at random from `whole`."""
    cdef unsigned size = max((part_of(whole.counts, CARD_PART) + WHOLE // 2) // WHOLE, 1)
    cdef u64 share = (65536u * min(<unsigned>cards, size) + size - 1) // size
    cdef Tally tally = Tally(scaled(whole.worths, share), scaled(whole.counts, share))
    tally.counts = tally.counts & ~0xFFFFULL | WHOLE * min(<unsigned>cards, size)
    return tally


cdef inline u64 floored(u64 word, u64 less) noexcept nogil:
    """The difference of each part, or 0 where rounding would make that negative."""
    cdef u64 signs = 0x8000800080008000ULL
    cdef u64 difference = (word | signs) - less
    cdef u64 kept = difference & signs
    return difference & kept - (kept >> 15)


cdef inline void subtract(Tally *total, Tally less) noexcept nogil:
    total.worths = floored(total.worths, less.worths)
    total.counts = floored(total.counts, less.counts)


cdef inline Tally left_of(const Sight *sight, u64 cards, int batches) noexcept nogil:
    """`cards`, less what those of the first `batches` that lie within them are expected to be."""
    cdef Tally left = tally_of(cards)
    cdef u64 inner
    cdef int i
    for i in range(batches):
        inner = sight.belief.could_be[i] & ~sight.position.hands[0]
        if inner & cards and not inner & ~cards:
            subtract(&left, sight.totals[i])
    return left


cdef inline void guess_batch(Sight *sight, u64 batch, u64 could_be, Tally choice) noexcept nogil:
    cdef Tally guess = share_of(choice, 1)
    if count(could_be) == 1:
        sight.known |= batch
    while batch:
        sight.guesses[lowest(batch)] = guess
        batch &= batch - 1


cdef inline void look(
    Sight *sight, const Setup *setup, const Position *position, const Belief *belief
) noexcept nogil:
    cdef u64 hand = position.hands[0]
    cdef u64 enemy = bit(enemy_of(setup, position).card)
    cdef u64 batch, could_be
    cdef int i
    sight.setup, sight.position, sight.belief, sight.known = setup, position, belief, hand
    guess_batch(sight, enemy, enemy, tally_of(enemy))
    for i in range(belief.size):
        batch, could_be = belief.batches[i] & ~hand, belief.could_be[i] & ~hand
        sight.choices[i] = left_of(sight, could_be, i)
        sight.totals[i] = share_of(sight.choices[i], count(batch))
        guess_batch(sight, batch, could_be, sight.choices[i])
    sight.discard = tally_of(position.discard & ~belief.pool)
    could_be = position.discard
    if position.discard & belief.pool:
        could_be |= belief.pool & ~hand
        add(&sight.discard, share_of(
            left_of(sight, belief.pool & ~hand, belief.size), count(position.discard & belief.pool)
        ))
    sight.choices[belief.size] = sight.discard
    guess_batch(sight, position.discard, could_be, sight.discard)


cdef inline Tally guess_of(const Sight *sight, u64 cards) noexcept nogil:
    cdef Tally total = Tally(0, 0)
    while cards:
        add(&total, sight.guesses[lowest(cards)])
        cards &= cards - 1
    return total


cdef inline int chance_of_none(const Sight *sight, u64 cards, Part suit) noexcept nogil:
    """In sixteenths, rounded up: that these face-down cards hold no Diamond, or no Heart."""
    cdef unsigned chance = 1 << 19
    cdef u64 batch
    cdef int i, taken, size, others
    if cards & sight.known & (DIAMONDS if suit == DIAMOND_PART else HEARTS):
        return 0
    cards &= ~sight.known
    for i in range(sight.belief.size + 1):
        batch = sight.belief.batches[i] if i < sight.belief.size else sight.position.discard
        size = part_of(sight.choices[i].counts, CARD_PART)
        others = size - part_of(sight.choices[i].counts, suit)
        for taken in range(count(batch & cards)):
            chance = chance * <unsigned>max(others - WHOLE * taken, 0) // <unsigned>max(
                size - WHOLE * taken, 1
            )
    return chance + 32767 >> 15
