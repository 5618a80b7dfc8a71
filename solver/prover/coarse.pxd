cimport cython

from ...engine.core.bitboard cimport u64
from ...engine.core.movegen cimport Move
from ...engine.core.position cimport MAX_ENEMIES, TAVERN_ROOM
from ..budget cimport Budget
from .hash cimport HashKey
from .problem cimport MAX_POOLED_PLAYS, Problem
from .tt cimport TranspositionTable

cdef enum:
    MAX_TURNS = 62  # A table entry holds two counts of turns in six bits each.
    LEVELS = 2

cdef struct KnownTavern:
    # Each array is indexed by how many of its cards are still there.
    u64 cards[TAVERN_ROOM]
    HashKey coarse_keys[TAVERN_ROOM]

cdef struct CoarseState:
    u64 pool  # Cards that may be in a hand...
    u64 on_top  # ...on top of the Tavern...
    u64 healed  # ...or under its known part.
    int size  # Of the known part.
    int enemies
    int damage
    int flips  # Left.
    bint jested

cdef struct CoarsePlay:
    u64 needs  # Its tracked cards.
    int hit
    int draws
    bint heals

cdef struct PlayList:
    int size
    CoarsePlay plays[MAX_POOLED_PLAYS]


@cython.final
cdef class CoarseGame:
    cdef TranspositionTable table
    cdef Budget budget
    cdef Problem problem
    cdef KnownTavern tavern
    cdef PlayList *lists  # By level, enemies left, and whether a Jester is on the table.

    cdef void pose(self, Problem problem) noexcept
    cdef void lay(self, int size, int card) noexcept nogil
    cdef int allows(self, const CoarseState *state, int turns) except -1 nogil
    cdef int keep_useful(
        self, const CoarseState *state, int turns, Move *plays, int size
    ) except -1 nogil


cdef inline u64 used_cards(CoarseGame game, const CoarseState *state) noexcept nogil:
    """Every card that a heal could have taken, but for those that the pool still has."""
    return ~(
        state.pool | state.on_top | game.tavern.cards[state.size]
        | game.problem.bounds_of[state.enemies].castle
    )
