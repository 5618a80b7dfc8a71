# A position of the relaxed game (see relaxation.pyx), and what paying does to it.
#
# It stands for every real position whose hands hold some of the cards of the pool, within the
# limits below. The other cards of the pool have been paid.

from ...engine.core.bitboard cimport (
    CARD_COUNT,
    JESTERS,
    bit,
    count,
    highest,
    lowest,
    u32,
    u64,
    value,
)
from ...engine.core.position cimport Setup
from .hash cimport HashKey


cdef struct Heal:
    # The cards that one heal may have taken. A place counts all the healed cards above it.
    int end  # The place after its last.
    int size
    u64 certain  # The cards that it took for certain.
    short cards[CARD_COUNT]
    short earliest[CARD_COUNT]
    short latest[CARD_COUNT]


cdef struct RelaxedState:
    u64 pool
    u64 old  # The part of the pool from before the latest draw.
    u64 on_top  # The royals on top of the Tavern...
    u64 top_order  # ...in four bits each, the next to be drawn lowest.
    short held  # The most that the hands are worth...
    short old_held  # ...and their part of `old`.
    short fewest  # The fewest cards in the hands...
    short most  # ...the most...
    short old_most  # ...and the most of `old`.
    short size  # Of the known part of the Tavern, below `on_top`.
    short enemies
    short damage
    short shield
    short flips  # Left.
    short has_healed  # Whether a Heart may have put cards under the known part.
    short is_rough  # Whether heals are left unfollowed.
    # The rest matters only to a heal, and is not in the partial key.
    short loose  # The cards in the hands and the discard pile together.
    short dug  # Healed cards drawn.
    short last_heal  # Its index in the search's list of the heals along this line.
    u32 heals
    u64 table
    u64 maybe_discarded  # Besides those of the pool.
    u64 surely_discarded
    u64 maybe_healed
    HashKey history  # Of the heals so far.


cdef inline void drop(RelaxedState *state, u64 cards) noexcept nogil:
    """Note that some cards of the pool are in no hand."""
    state.pool ^= cards
    state.old &= state.pool
    state.maybe_discarded |= cards
    state.surely_discarded |= cards & ~state.maybe_healed


cdef inline u64 worth_over(int amount) noexcept nogil:
    """The cards that are each worth more than `amount`."""
    cdef int ranks = amount if amount < 10 else 11 + (amount >= 15) + (amount >= 20)
    return ~JESTERS & ~<u64>0 << 4 * ranks


cdef inline void tighten(RelaxedState *state) noexcept nogil:
    """Drop the cards that the hands cannot hold, and the worth that they cannot have."""
    cdef u64 gone = state.old & (worth_over(state.old_held) if state.old_most else state.old)
    cdef u64 rest
    cdef int best = 0
    cdef int taken = 0
    drop(state, gone | state.pool & (worth_over(state.held) if state.most else state.pool))
    rest = state.pool & ~JESTERS
    while rest and taken < state.most and best < state.held:
        best += value(highest(rest))
        rest ^= bit(highest(rest))
        taken += 1
    state.held = min(state.held, best)
    state.most = min(state.most, count(state.pool))
    state.fewest = min(state.fewest, state.most)
    state.old_held = min(state.old_held, state.held) if state.old else 0
    state.old_most = min(state.old_most, state.most, count(state.old))


cdef inline bint pay(const Setup *setup, RelaxedState *state, int owed) noexcept nogil:
    """Charge the pool for the least that could cover `owed`. False if nothing does."""
    cdef u64 cards = state.pool & ~JESTERS
    cdef u64 rest = cards
    cdef u64 sums = 1
    cdef int total = 0
    if state.held < owed:
        return False
    state.fewest -= count(state.pool & JESTERS)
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
