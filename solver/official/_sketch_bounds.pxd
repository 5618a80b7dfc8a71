# How soon the cards within reach of a sketch could defeat its enemies.
# They look only at the known part of the Tavern, so what they rule out is a blind failure.

from regicide.engine._apply cimport defeat
from regicide.engine._cardsets cimport ACES, CLUBS, JESTERS, bit, count, u64
from regicide.engine._position cimport Position, Setup, blocked_suit, health_left, tavern_card
from regicide.solver.official._fingerprint cimport is_dry
from regicide.solver.official._question cimport Foe, Question, fewest_turns, hardest_hit
from regicide.solver.official._sketch cimport Sketch

cdef enum:
    HOPELESS = 1000


cdef inline int turns_behind(Question question, const Sketch *sketch, int turns) noexcept nogil:
    """The fewest turns for the enemies after this one, if all are to fall within `turns`.

    Until the draws can have got past the known part of the Tavern, no card comes back. So each
    enemy that is defeated in one play before then uses up one of its killers.
    """
    cdef const Position *board = &sketch.board
    cdef const Setup *setup = &question.setup
    cdef const Foe *foes = question.foes
    cdef int flips = setup.flips - board.flips
    cdef int capacity = setup.players * setup.hand_size
    cdef int last_early = question.target + 1
    cdef u64 cards = board.hands[0]
    cdef u64 killers = 0
    cdef u64 usable
    cdef int quick = 0
    cdef int enemies, later
    if not is_dry(setup, board):
        cards |= sketch.ahead
        while last_early < board.enemies and board.size - board.healed < capacity * (
            turns - foes[last_early].turns_behind - 1 + flips
        ):
            last_early += 1
    later = foes[last_early].turns_behind
    for enemies in range(board.enemies - 1, last_early - 1, -1):
        # Without a flip, a royal is drawn too late to fell the very next enemy in one play.
        if flips:
            cards |= bit(setup.castle[enemies + 1].card)
        usable = foes[enemies].killers & cards
        if not foes[enemies].partners & cards:
            usable &= ~ACES
        killers |= usable
        quick += usable != 0
        later += foes[enemies].slow_turns
        cards |= bit(setup.castle[enemies + 1].card)
    return later - min(quick, count(killers))


cdef inline int hardest_within(
    Question question, const Sketch *sketch, int turns
) noexcept nogil:
    """The hardest hit on this enemy that the next `turns` turns could include."""
    cdef const Setup *setup = &question.setup
    cdef const Position *board = &sketch.board
    cdef u64 cards = board.hands[0]
    cdef int reach = (turns - 1 + setup.flips - board.flips) * setup.players * setup.hand_size
    cdef int depth
    if not is_dry(setup, board):
        if reach > board.size - board.healed:
            return question.foes[board.enemies].hardest_hit
        for depth in range(reach):
            cards |= bit(tavern_card(board, depth))
    return hardest_hit(
        cards & ~JESTERS, CLUBS if cards & JESTERS else CLUBS & ~blocked_suit(setup, board)
    )


cdef inline int weakest_useful_hit(
    Question question, const Sketch *sketch, int turns
) noexcept nogil:
    """The least that the next play must deal, or HOPELESS."""
    cdef const Position *board = &sketch.board
    cdef int health = health_left(&question.setup, board)
    cdef int hardest
    if fewest_turns(question, board) > turns or is_dry(&question.setup, board) and (
        2 * sketch.held < health + question.foes[board.enemies].health_behind
    ):
        return HOPELESS
    turns -= turns_behind(question, sketch, turns)
    if turns < 1:
        return HOPELESS
    hardest = hardest_within(question, sketch, turns)
    return HOPELESS if turns * hardest < health else health - (turns - 1) * hardest
