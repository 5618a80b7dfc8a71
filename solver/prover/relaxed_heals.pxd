# Heals in the relaxed game, by interval reasoning over the heal orders.
#
# The discard pile is known but for the few cards that the hands hold. So each card's place in a
# heal is known to within a few, and most cards cannot be in it at all.

from ...engine.core.bitboard cimport CARD_COUNT, JESTERS, bit, count, highest, u64, value, worth
from ...engine.core.deal cimport heal_order
from ...engine.core.position cimport HealOrder, Position, Setup
from .hash cimport absorb
from .relaxed_state cimport Heal, RelaxedState


cdef inline void add_card(
    RelaxedState *state, Heal *heal, int card, int earliest, int latest, bint is_certain
) noexcept nogil:
    heal.cards[heal.size] = card
    heal.earliest[heal.size], heal.latest[heal.size] = earliest, latest
    heal.certain |= <u64>is_certain << card
    heal.size += 1
    state.maybe_healed |= bit(card)
    absorb(
        &state.history,
        card | is_certain << 6 | earliest << 8 | <u64>(latest | heal.end << 14) << 24,
    )


cdef inline void known_heals(RelaxedState *state, Heal *heal, const Position *real) noexcept nogil:
    """Start the list of heals with the cards that real ones have placed."""
    cdef int place
    heal.end, heal.size, heal.certain = real.healed, 0, 0
    for place in range(real.healed):
        add_card(state, heal, real.tavern[real.healed - 1 - place], place, place, True)
    state.last_heal, state.has_healed = 0, real.healed > 0


cdef inline void make_heal(
    const Setup *setup, RelaxedState *state, Heal *heals, int size
) noexcept nogil:
    """Heal exactly `size` cards, from 1. It overwrites what follows the state's own `heals`."""
    cdef Heal *heal = &heals[state.last_heal + 1]
    cdef HealOrder spare
    cdef const HealOrder *order = heal_order(setup, state.heals, &spare)
    cdef u64 possible = state.maybe_discarded | state.pool
    cdef u64 sure = state.surely_discarded
    cdef int absent = max(count(possible) - (state.loose - state.most), 0)  # At most.
    cdef int start = heals[state.last_heal].end
    cdef int ahead = 0  # The cards that may come before this one in the heal...
    cdef int surely_ahead = 0  # ...and those that do.
    cdef int i, card, earliest
    heal.end, heal.size, heal.certain = start + size, 0, 0
    for i in range(CARD_COUNT):
        card = order.cards[i]
        if not possible >> card & 1:
            continue
        earliest = max(surely_ahead, ahead - absent)
        if earliest >= size:
            break
        add_card(
            state, heal, card, start + earliest, start + min(ahead, size - 1),
            sure >> card & 1 and ahead < size,
        )
        state.surely_discarded &= ~bit(card)
        if ahead < size:
            state.maybe_discarded &= ~bit(card)
        ahead += 1
        surely_ahead += sure >> card & 1
    state.last_heal += 1
    state.heals += 1
    state.loose -= size


cdef inline int draw_healed(RelaxedState *state, const Heal *heals, int wanted) noexcept nogil:
    """Add to the pool every card that could be among the next `wanted`. Returns how many come."""
    cdef const Heal *heal
    cdef int start = state.dug
    cdef int end = min(start + wanted, heals[state.last_heal].end)
    cdef u64 possible = 0
    cdef u64 certain = 0
    cdef int number, i
    for number in range(state.last_heal, -1, -1):
        heal = &heals[number]
        if heal.end <= start:
            break
        for i in range(heal.size):
            if heal.earliest[i] < end and heal.latest[i] >= start:
                possible |= bit(heal.cards[i])
                if heal.earliest[i] >= start and heal.latest[i] < end:
                    certain |= bit(heal.cards[i]) & heal.certain
    possible &= state.maybe_healed
    certain &= possible
    state.pool |= possible
    state.old &= ~possible
    state.maybe_healed ^= certain
    state.held += worth(certain)
    possible &= ~(certain | JESTERS)
    for _ in range(min(end - start - count(certain), count(possible))):
        state.held += value(highest(possible))
        possible ^= bit(highest(possible))
    state.dug = end
    return end - start
