cimport cython

from ...engine.core.bitboard cimport JESTERS, bit, lowest, u32, u64, u8
from ...engine.core.movegen cimport Move
from ...engine.core.position cimport Position, tavern_card
from ..budget cimport Budget
from .problem cimport MAX_POOLED_PLAYS, Problem
from .tt cimport TranspositionTable

cdef enum:
    MAX_TURNS = 62  # A table entry holds two counts of turns in six bits each.
    LEVELS = 2
    ALL_TRACKED = 0xFFF

cdef struct CoarseState:
    # The known part of the Tavern.
    u64 depths  # A bit for each tracked card, the top lowest, and one more for where it ends.
    u64 order  # Those cards in four bits each, the next to be drawn lowest.
    # Sets of tracked cards.
    u32 ahead  # Those cards again.
    u32 pool  # Cards that may be in a hand...
    u32 on_top  # ...on top of the Tavern...
    u32 healed  # ...or under its known part.
    u8 enemies
    u8 damage
    u8 flips  # Left.
    u8 jested

cdef struct CoarsePlay:
    u32 needs  # Its tracked cards.
    int hit
    int draws
    bint heals

cdef struct PlayList:
    int size
    CoarsePlay plays[MAX_POOLED_PLAYS]

cdef struct Answers:
    # What has been asked of one state and number of turns.
    u64 question[3]
    bint allowed
    u64 asked[8]  # A bit for each play...
    u64 useful[8]  # ...and for those after which the game can still be won.


@cython.final
cdef class CoarseGame:
    cdef TranspositionTable table
    cdef Budget budget
    cdef Problem problem  # The one that it answers for.
    cdef PlayList *lists  # By level, enemies left, and whether a Jester is on the table.
    cdef Answers *recent  # Hands that differ only in other cards ask the same things in a row.

    cdef Answers *answers(self, const CoarseState *state, int turns) except NULL nogil
    cdef int allows(self, const CoarseState *state, int turns) except -1 nogil
    cdef int keep_useful(
        self, const CoarseState *state, int turns, Move *plays, int size
    ) except -1 nogil


cdef inline u32 tracked(u64 cards) noexcept nogil:
    """The Aces, Queens and Kings among `cards`, in twelve bits. More cost more than they save."""
    return cards & 0xF | cards >> 40 & 0xFF0


cdef inline u32 used_cards(Problem problem, const CoarseState *state) noexcept nogil:
    """Every card that a heal could have taken, but for those that the pool still has."""
    return ALL_TRACKED & ~(
        state.pool | state.on_top | state.ahead | tracked(problem.bounds_of[state.enemies].castle)
    )


cdef inline void take_tavern(CoarseState *state, const Position *position) noexcept nogil:
    """Make the Tavern that of `position`, less its healed cards."""
    cdef int known = position.size - position.healed
    cdef int depth, card
    cdef u32 one
    state.depths, state.order, state.ahead, state.on_top = 1, 0, 0, 0
    for depth in range(known - 1, -1, -1):
        card = tavern_card(position, depth)
        one = tracked(bit(card))
        state.depths = state.depths << 1 | (one != 0)
        state.order = state.order << 4 | lowest(one) if one else state.order
        state.ahead |= one


cdef inline void take_fight(
    CoarseState *state, Problem problem, const Position *position
) noexcept nogil:
    state.enemies, state.damage = position.enemies, position.damage
    state.flips, state.jested = problem.setup.flips - position.flips, position.table & JESTERS != 0
