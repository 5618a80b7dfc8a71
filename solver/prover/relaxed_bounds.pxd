# How soon the cards within reach of a state could defeat its enemies.
# They look only at the known part of the Tavern, so what they rule out is a partial failure.

from ...engine.core.bitboard cimport ACES, CLUBS, JESTERS, bit, count, u64
from ...engine.core.makemove cimport defeat
from ...engine.core.position cimport Position, Setup, blocked_suit, health_left, tavern_card
from .hash cimport is_dry
from .problem cimport EnemyBounds, Problem, fewest_turns, hardest_hit
from .relaxed_state cimport RelaxedState

cdef enum:
    HOPELESS = 1000


cdef inline int turns_behind(Problem problem, const RelaxedState *state, int turns) noexcept nogil:
    """The fewest turns for the enemies after this one, if all are to fall within `turns`.

    Until the draws can have got past the known part of the Tavern, no card comes back. So each
    enemy that is defeated in one play before then uses up one of its killers.
    """
    cdef const Position *board = &state.board
    cdef const Setup *setup = &problem.setup
    cdef const EnemyBounds *bounds_of = problem.bounds_of
    cdef int flips = setup.flips - board.flips
    cdef int capacity = setup.players * setup.hand_size
    cdef int last_early = problem.target + 1
    cdef u64 cards = board.hands[0]
    cdef u64 killers = 0
    cdef u64 usable
    cdef int quick = 0
    cdef int enemies, later
    if not is_dry(setup, board):
        cards |= state.ahead
        while last_early < board.enemies and board.size - board.healed < capacity * (
            turns - bounds_of[last_early].turns_behind - 1 + flips
        ):
            last_early += 1
    later = bounds_of[last_early].turns_behind
    for enemies in range(board.enemies - 1, last_early - 1, -1):
        # Without a flip, a royal is drawn too late to fell the very next enemy in one play.
        if flips:
            cards |= bit(setup.castle[enemies + 1].card)
        usable = bounds_of[enemies].killers & cards
        if not bounds_of[enemies].partners & cards:
            usable &= ~ACES
        killers |= usable
        quick += usable != 0
        later += bounds_of[enemies].slow_turns
        cards |= bit(setup.castle[enemies + 1].card)
    return later - min(quick, count(killers))


cdef inline int hardest_within(
    Problem problem, const RelaxedState *state, int turns
) noexcept nogil:
    """The hardest hit on this enemy that the next `turns` turns could include."""
    cdef const Setup *setup = &problem.setup
    cdef const Position *board = &state.board
    cdef u64 cards = board.hands[0]
    cdef int reach = (turns - 1 + setup.flips - board.flips) * setup.players * setup.hand_size
    cdef int depth
    if not is_dry(setup, board):
        if reach > board.size - board.healed:
            return problem.bounds_of[board.enemies].hardest_hit
        for depth in range(reach):
            cards |= bit(tavern_card(board, depth))
    return hardest_hit(
        cards & ~JESTERS, CLUBS if cards & JESTERS else CLUBS & ~blocked_suit(setup, board)
    )


cdef inline int weakest_useful_hit(
    Problem problem, const RelaxedState *state, int turns
) noexcept nogil:
    """The least that the next play must deal, or HOPELESS."""
    cdef const Position *board = &state.board
    cdef int health = health_left(&problem.setup, board)
    cdef int hardest
    if fewest_turns(problem, board) > turns or is_dry(&problem.setup, board) and (
        2 * state.held < health + problem.bounds_of[board.enemies].health_behind
    ):
        return HOPELESS
    turns -= turns_behind(problem, state, turns)
    if turns < 1:
        return HOPELESS
    hardest = hardest_within(problem, state, turns)
    return HOPELESS if turns * hardest < health else health - (turns - 1) * hardest
