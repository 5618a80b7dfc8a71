# The luck of a move, for a control variate: taking it out of a target leaves far less noise.

from ...engine.core.bitboard cimport CARD_COUNT, count, u64
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport Move, cards_of
from ...engine.core.position cimport Position, Setup
from ...engine.core.rng cimport next_number
from ..fair.belief cimport Belief, play_and_remember
from ..fair.features cimport Features
from ..fair.network cimport CERTAIN
from ..fair.solo.policy cimport Value, rate_position
from ..fair.solo.value_net cimport HEADS, SoloNet

cdef enum:
    REDEALS = 5


cdef inline void shuffle_top(
    Position *position, const Belief *belief, int drawn, u64 *generator
) noexcept:
    """Give the top of the Tavern other cards of the same batches."""
    cdef int places[CARD_COUNT]
    cdef int batch, slot, size, top
    for batch in range(belief.size if drawn else 0):
        size = 0
        for slot in range(position.size):
            places[size] = slot
            size += belief.batches[batch] >> position.tavern[slot] & 1
        while size > 1 and places[size - 1] >= position.size - drawn:
            slot = places[next_number(generator) % size]
            size -= 1
            top = places[size]
            position.tavern[slot], position.tavern[top] = (
                position.tavern[top], position.tavern[slot]
            )


cdef inline Value outcome_of(
    SoloNet net, const Setup *setup, Position position, Belief belief, Move move, Features *features
) noexcept:
    play_and_remember(setup, &position, &belief, move)
    return rate_position(net, setup, &position, &belief, features, 0)


cdef inline void measure_luck(
    SoloNet net, Setup *setup, Position position, const Belief *belief, Move move, u64 *generator,
    Features *outcome, float *luck
) noexcept:
    """How much better the net likes what a move uncovered than what it might have.

    The move does not win. `outcome` becomes the features of the position after it.
    """
    cdef Position after = position
    cdef Features features
    cdef Value actual = outcome_of(net, setup, position, belief[0], move, outcome)
    cdef Value other
    cdef int next_enemy = position.enemies - 1
    cdef int head, peer
    apply_move(setup, &after, move)
    cdef int drawn = count(after.hands[0] & ~(position.hands[0] ^ cards_of(move)))
    for _ in range(REDEALS):
        position.heals += 1  # An order that no heal has had yet.
        shuffle_top(&position, belief, drawn, generator)
        peer = next_enemy - next_number(generator) % ((next_enemy - 1) % 4 + 1) if next_enemy else 0
        setup.castle[peer], setup.castle[next_enemy] = setup.castle[next_enemy], setup.castle[peer]
        other = outcome_of(net, setup, position, belief[0], move, &features)
        setup.castle[peer], setup.castle[next_enemy] = setup.castle[next_enemy], setup.castle[peer]
        for head in range(HEADS):
            luck[head] += <float>(actual.within[head] - other.within[head]) / (
                (REDEALS + 1) * CERTAIN
            )
