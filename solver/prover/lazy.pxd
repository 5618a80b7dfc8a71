cimport cython

from ...engine.core.bitboard cimport u64, u8
from ...engine.core.movegen cimport Move
from ...engine.core.position cimport MAX_PLAYERS, Position
from ..budget cimport Budget
from .coarse cimport MAX_TURNS, CoarseGame, CoarseState
from .horizon cimport View
from .problem cimport Problem
from .tt cimport TranspositionTable

cdef enum:
    MAX_STEPS = 2 * MAX_TURNS + 4  # A play and a payment for each turn, a first payment, and flips.

cdef struct LazyState:
    View view  # Its hands still hold the cards that will turn out to have been paid.
    CoarseState coarse
    u64 debts[MAX_PLAYERS]  # See debts.pyx.
    short spare[MAX_PLAYERS]  # The worth of each hand, less its debts.
    short turns  # Left.
    short depth  # The moves that led here...
    short settled  # ...and how many of them came before the debts.

cdef struct Step:
    Move move  # A payment has no cards until the line wins.
    u8 payer

cdef class LazySearch
ctypedef int (*Visit)(LazySearch search, LazyState *state, u64 *outlays, int size) except -1 nogil


@cython.final
cdef class LazySearch:
    cdef Problem problem
    cdef TranspositionTable table
    cdef CoarseGame coarse
    cdef Budget budget
    cdef Visit visit  # Takes the states that a settling move leads to. The inspector replaces it.
    cdef int thread
    cdef u64 last_node  # It gives up once the budget has counted this many.
    cdef u64 *stack  # The lists of outlays along the line.
    cdef u64 *top
    cdef Step path[MAX_STEPS]
    cdef int length  # Of the winning line.
    cdef u64 last_outlay  # The one that has just won.
    cdef readonly list line  # The win that the last run found, or else no moves.
    cdef readonly int fewest_enemies  # What `line` leaves.

    cdef LazyState start(self, const Position *position, int turns) noexcept nogil
    cdef int attempt(self, const Position *position, int turns, u64 last_node) except -1 nogil
    cdef list winning_line(self)


cdef int coarse_allows(LazySearch search, LazyState *state, u64 pool) except -1 nogil
cdef int expand(LazySearch search, LazyState *state) except -1 nogil
