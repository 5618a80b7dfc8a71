# Heals in the relaxed game, by interval reasoning over the heal orders.
#
# The discard pile is known but for the few cards that the hands hold. So each card's place in a
# heal is known to within a few, and most cards cannot be in it at all.

from ...engine.core.bitboard cimport CARD_COUNT, JESTERS, bit, count, highest, u64, value, worth
from ...engine.core.deal cimport heal_order
from ...engine.core.position cimport HealOrder, Position, Setup
from .hash cimport absorb
from .relaxed_state cimport Heal, RelaxedState


cdef inline int healed_count(const RelaxedState *state) noexcept nogil:
    return state.last_heal.end if state.last_heal else 0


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
    """Start with the cards that real heals have placed."""
    cdef int place
    heal.earlier, heal.end, heal.size, heal.certain = NULL, real.healed, 0, 0
    for place in range(real.healed):
        add_card(state, heal, real.tavern[real.healed - 1 - place], place, place, True)
    state.last_heal, state.has_healed = heal, real.healed > 0


cdef inline void make_heal(
    const Setup *setup, RelaxedState *state, Heal *heal, int size
) noexcept nogil:
    """Heal exactly `size` cards, from 1. `heal` must outlive `state`."""
    cdef HealOrder spare
    cdef const HealOrder *order = heal_order(setup, state.heals, &spare)
    cdef u64 possible = state.maybe_discarded | state.pool
    cdef u64 sure = state.surely_discarded
    cdef int absent = max(count(possible) - (state.loose - state.most), 0)  # At most.
    cdef int start = healed_count(state)
    cdef int ahead = 0  # The cards that may come before this one in the heal...
    cdef int surely_ahead = 0  # ...and those that do.
    cdef int i, card, earliest
    heal.earlier, heal.end, heal.size, heal.certain = state.last_heal, start + size, 0, 0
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
    state.last_heal = heal
    state.heals += 1
    state.loose -= size


cdef inline int draw_healed(RelaxedState *state, int wanted) noexcept nogil:
    """Add to the pool every card that could be among the next `wanted`. Returns how many come."""
    cdef const Heal *heal = state.last_heal
    cdef int start = state.dug
    cdef int end = min(start + wanted, healed_count(state))
    cdef u64 possible = 0
    cdef u64 certain = 0
    cdef int i
    while heal and heal.end > start and end > start:
        for i in range(heal.size):
            if heal.earliest[i] < end and heal.latest[i] >= start:
                possible |= bit(heal.cards[i])
                if heal.earliest[i] >= start and heal.latest[i] < end:
                    certain |= bit(heal.cards[i]) & heal.certain
        heal = heal.earlier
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
