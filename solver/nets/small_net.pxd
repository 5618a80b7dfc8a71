# A small net rates single moves, by the log odds that its own greedy play wins after them.

cimport cython
from libc.stdint cimport int16_t, int32_t

from ...engine.core.bitboard cimport u64
from ...engine.core.makemove cimport apply_move, apply_payment
from ...engine.core.movegen cimport FLIP, PAY, Move, cards_of, kind_of
from ...engine.core.position cimport MAX_ENEMIES, Position, Setup, all_hands
from .features cimport FeatureContext
from .history cimport MOVE_CLASSES
from .simd cimport SmallRow, add_small_fast, add_small_plain, score_small_fast, score_small_plain
from .small_features cimport (
    MAX_SMALL_FEATURES,
    SMALL_FEATURE_COUNT,
    card_rows,
    closing_rows,
    fight_rows,
    table_rows,
    tavern_rows,
)

cdef enum:
    ROW_UNIT = 256  # An integer weight of a row is the real one times this.
    OUTPUT_UNIT = 64
    ODDS_UNIT = 1024  # A score is the log odds times this, and so is a bias.
    ODDS_SHIFT = 12
    FLIP_COST = ODDS_UNIT  # So that a flip is kept until it is needed.
    CERTAIN = 1 << 24  # Above any score that a net gives.

cdef struct SmallWeights:
    # A weights file is this struct as little-endian 16-bit numbers.
    SmallRow rows[SMALL_FEATURE_COUNT]
    SmallRow outputs[MAX_ENEMIES + 1]  # Chosen by the number of enemies left...
    SmallRow biases  # ...as is one of these.
    int16_t history[MOVE_CLASSES]

cdef struct Rating:
    # The sums that the moves of one position share. Each adds to the one before.
    SmallRow cards
    SmallRow tavern
    SmallRow fight  # Only for payments, which differ in nothing but the hand that pays.
    Position paid
    FeatureContext context


@cython.final
cdef class SmallNet:
    cdef bytearray storage
    cdef SmallWeights *weights
    cdef readonly bint vectorised


cdef inline void add_small(
    SmallNet net, SmallRow *total, const SmallRow *start, const int *on, int on_count
) noexcept nogil:
    if net.vectorised:
        add_small_fast(total, start, net.weights.rows, on, on_count)
    else:
        add_small_plain(total, start, net.weights.rows, on, on_count)


cdef inline int32_t score_small(
    SmallNet net, const SmallRow *start, const int *on, int on_count, u64 gone, int enemies
) noexcept nogil:
    """`gone` are the cards that `start` counts, and that have left the hands."""
    cdef const SmallWeights *weights = net.weights
    cdef const SmallRow *output = &weights.outputs[enemies]
    cdef int off[MAX_SMALL_FEATURES]
    cdef int off_count = card_rows(gone, off)
    cdef int32_t score
    if net.vectorised:
        score = score_small_fast(start, weights.rows, on, on_count, off, off_count, output)
    else:
        score = score_small_plain(start, weights.rows, on, on_count, off, off_count, output)
    return (score >> ODDS_SHIFT) + weights.biases.unit[enemies]


cdef inline int32_t cost_of(Move move) noexcept nogil:
    """What a choice among moves takes off the score of one."""
    return FLIP_COST if kind_of(move) == FLIP else 0


cdef inline void prepare_rating(
    SmallNet net, const Setup *setup, const Position *position, Rating *rating
) noexcept nogil:
    cdef int on[MAX_SMALL_FEATURES]
    cdef int found = table_rows(setup, position, on)
    found += card_rows(all_hands(position), on + found)
    add_small(net, &rating.cards, &net.weights.outputs[0], on, found)  # That row is zero.
    add_small(net, &rating.tavern, &rating.cards, on, tavern_rows(position, &rating.context, on))
    if position.paying:
        rating.paid = position[0]
        apply_payment(setup, &rating.paid, 0)
        found = fight_rows(setup, &rating.paid, &rating.context, on)
        add_small(net, &rating.fight, &rating.tavern, on, found)


cdef inline int32_t rate_move(
    SmallNet net, const Setup *setup, const Position *position, const Rating *rating, Move move,
    int target
) noexcept nogil:
    """The score of the position after a legal move. One that leaves `target` enemies is CERTAIN."""
    cdef const SmallRow *start = &rating.tavern
    cdef FeatureContext context
    cdef Position child
    cdef int on[MAX_SMALL_FEATURES]
    cdef int found = 0
    cdef u64 held, drawn
    if kind_of(move) == PAY:
        found = closing_rows(setup, &rating.paid, &rating.context, cards_of(move), on)
        return score_small(net, &rating.fight, on, found, cards_of(move), position.enemies)
    child = position[0]
    apply_move(setup, &child, move)
    if child.enemies <= target:
        return CERTAIN
    held, context.first_diamond = all_hands(position), rating.context.first_diamond
    drawn = all_hands(&child) & ~held
    if drawn or child.size != position.size or child.heals != position.heals:
        start, found = &rating.cards, tavern_rows(&child, &context, on)
        found += card_rows(drawn, on + found)
    found += fight_rows(setup, &child, &context, on + found)
    found += closing_rows(setup, &child, &context, 0, on + found)
    return score_small(net, start, on, found, held & ~all_hands(&child), child.enemies)
