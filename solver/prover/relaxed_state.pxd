# A position of the relaxed game (see relaxation.pyx), and what paying and drawing do to it.

from ...engine.core.bitboard cimport JESTERS, bit, count, highest, lowest, u64, value, worth
from ...engine.core.makemove cimport draw_card, take_from_tavern
from ...engine.core.position cimport Position, Setup


cdef struct RelaxedState:
    Position board  # The pool is its first hand. Its discards mean nothing, and stay empty.
    u64 ahead  # The cards in the known part of the Tavern.
    int held  # The most that the cards really in hand are worth.
    int fewest  # The fewest cards really in hand...
    int most  # ...and the most.
    bint may_have_healed


cdef inline void tighten(RelaxedState *state) noexcept nogil:
    """Drop the cards that the hands cannot hold, and the worth that they cannot have."""
    cdef u64 rest = state.board.hands[0] & ~JESTERS
    cdef int best = 0
    cdef int taken = 0
    cdef int card
    while rest and taken < state.most:
        card = highest(rest)
        rest ^= bit(card)
        if value(card) > state.held:
            state.board.hands[0] ^= bit(card)
        else:
            best += value(card)
            taken += 1
    if not state.most:
        state.board.hands[0] = 0
    state.held = min(state.held, best)
    state.most = min(state.most, count(state.board.hands[0]))
    state.fewest = min(state.fewest, state.most)


cdef inline bint pay(const Setup *setup, RelaxedState *state, int owed) noexcept nogil:
    """Charge the pool for the least that could cover `owed`. False if nothing does."""
    cdef u64 cards = state.board.hands[0] & ~JESTERS
    cdef u64 rest = cards
    cdef u64 sums = 1
    cdef int total = 0
    if state.held < owed:
        return False
    state.fewest -= count(state.board.hands[0] & JESTERS)
    while rest:  # The cheapest cards make the longest payment.
        state.fewest -= total < owed
        total += value(lowest(rest))
        sums |= sums << value(lowest(rest))
        rest &= rest - 1
    total = 0
    while total < owed and cards:  # The dearest make the shortest.
        total += value(highest(cards))
        cards ^= bit(highest(cards))
        state.most -= 1
    if total < owed or state.most < 0:
        return False
    state.held -= owed + lowest(sums >> owed)
    state.fewest = 0 if setup.overpay else max(state.fewest, 0)
    if state.held < 0:
        return False
    tighten(state)
    return True


cdef inline void draw(RelaxedState *state, int wanted) noexcept nogil:
    cdef u64 before = state.board.hands[0]
    cdef int drawn = take_from_tavern(&state.board, wanted)
    for _ in range(drawn):
        draw_card(&state.board, 0)
    state.held += worth(state.board.hands[0] ^ before)
    state.ahead &= ~state.board.hands[0]
    state.fewest += drawn
    state.most += drawn


cdef inline u64 known_cards(const Position *position) noexcept nogil:
    cdef u64 cards = 0
    cdef int slot
    for slot in range(position.healed, position.size):
        cards |= bit(position.tavern[slot])
    return cards
