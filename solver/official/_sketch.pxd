# A position of the relaxed game (see _relaxed.pyx), and what paying and drawing do to it.

from regicide.engine._apply cimport draw_card, take_from_tavern
from regicide.engine._cardsets cimport JESTERS, bit, count, highest, lowest, u64, value, worth
from regicide.engine._position cimport Position, Setup


cdef struct Sketch:
    Position board  # The pool is its first hand. Its discards mean nothing, and stay empty.
    u64 ahead  # The cards in the known part of the Tavern.
    int held  # The most that the cards really in hand are worth.
    int fewest  # The fewest cards really in hand...
    int most  # ...and the most.
    bint may_have_healed


cdef inline void tighten(Sketch *sketch) noexcept nogil:
    """Drop the cards that the hands cannot hold, and the worth that they cannot have."""
    cdef u64 rest = sketch.board.hands[0] & ~JESTERS
    cdef int best = 0
    cdef int taken = 0
    cdef int card
    while rest and taken < sketch.most:
        card = highest(rest)
        rest ^= bit(card)
        if value(card) > sketch.held:
            sketch.board.hands[0] ^= bit(card)
        else:
            best += value(card)
            taken += 1
    if not sketch.most:
        sketch.board.hands[0] = 0
    sketch.held = min(sketch.held, best)
    sketch.most = min(sketch.most, count(sketch.board.hands[0]))
    sketch.fewest = min(sketch.fewest, sketch.most)


cdef inline bint pay(const Setup *setup, Sketch *sketch, int owed) noexcept nogil:
    """Charge the pool for the least that could cover `owed`. False if nothing does."""
    cdef u64 cards = sketch.board.hands[0] & ~JESTERS
    cdef u64 rest = cards
    cdef u64 sums = 1
    cdef int total = 0
    if sketch.held < owed:
        return False
    sketch.fewest -= count(sketch.board.hands[0] & JESTERS)
    while rest:  # The cheapest cards make the longest payment.
        sketch.fewest -= total < owed
        total += value(lowest(rest))
        sums |= sums << value(lowest(rest))
        rest &= rest - 1
    total = 0
    while total < owed and cards:  # The dearest make the shortest.
        total += value(highest(cards))
        cards ^= bit(highest(cards))
        sketch.most -= 1
    if total < owed or sketch.most < 0:
        return False
    sketch.held -= owed + lowest(sums >> owed)
    sketch.fewest = 0 if setup.overpay else max(sketch.fewest, 0)
    if sketch.held < 0:
        return False
    tighten(sketch)
    return True


cdef inline void draw(Sketch *sketch, int wanted) noexcept nogil:
    cdef u64 before = sketch.board.hands[0]
    cdef int drawn = take_from_tavern(&sketch.board, wanted)
    for _ in range(drawn):
        draw_card(&sketch.board, 0)
    sketch.held += worth(sketch.board.hands[0] ^ before)
    sketch.ahead &= ~sketch.board.hands[0]
    sketch.fewest += drawn
    sketch.most += drawn


cdef inline u64 known_cards(const Position *position) noexcept nogil:
    cdef u64 cards = 0
    cdef int slot
    for slot in range(position.healed, position.size):
        cards |= bit(position.tavern[slot])
    return cards
