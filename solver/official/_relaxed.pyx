"""A search over plays alone, in a game that is never harder than the real one.

The hands are pooled, so any seat may play any card. No payment is chosen: it only lowers the worth
and the number of the cards in the pool, and each of them stays playable while the worth covers it.
A draw takes every number of cards that some choice of payments could have made room for. Every
real line is also a line of this game, so where this game fails, so does the real one.
"""

cimport cython
from libc.string cimport memset

from regicide.engine._apply cimport damage_of, defeat
from regicide.engine._cardsets cimport DIAMONDS, HEARTS, JESTERS, SPADES, bit, count, u64, worth
from regicide.engine._legal cimport Move, list_plays
from regicide.engine._position cimport (
    FREE_YIELDS,
    NO_YIELDS,
    Setup,
    all_hands,
    attack_of,
    blocked_suit,
    enemy_of,
    forget_heals,
    health_left,
)
from regicide.solver._budget cimport charge
from regicide.solver.official._fingerprint cimport Fingerprint, blind_fingerprint
from regicide.solver.official._question cimport Question
from regicide.solver.official._sketch cimport Sketch, draw, known_cards, pay, tighten
from regicide.solver.official._sketch_bounds cimport HOPELESS, weakest_useful_hit
from regicide.solver.official._table cimport (
    FAILS,
    FAILS_BLIND,
    SUCCEEDS,
    UNDECIDED,
    Outcome,
    recall,
    remember,
)

cdef enum:
    MAX_POOLED_PLAYS = 288  # From the whole deck: 52 singles, 198 pairs with Aces, 24 sets.
    RELAXED = 16  # Sets this game's fingerprints apart from the real one's.


cdef int after_turn(RelaxedSearch search, Sketch *sketch, int turns) except -1 nogil:
    """Go on once the cards of a turn have acted. It changes `sketch`."""
    cdef const Setup *setup = &search.question.setup
    cdef Position *board = &sketch.board
    cdef Sketch flipped
    cdef int outcome = FAILS_BLIND
    cdef int owed
    if health_left(setup, board) <= 0:
        if not health_left(setup, board):
            sketch.ahead |= bit(enemy_of(setup, board).card)
        defeat(board, enemy_of(setup, board))
        board.discard = 0
        return explore(search, sketch, turns)
    owed = attack_of(setup, board)
    if owed and board.flips < setup.flips:
        flipped = sketch[0]
        outcome = flip(search, &flipped, turns, True)
        if outcome >= SUCCEEDS:
            return outcome
    if owed and not pay(setup, sketch, owed):
        return outcome
    return max(outcome, explore(search, sketch, turns))


cdef int after_draw(
    RelaxedSearch search, Sketch *sketch, int wanted, int turns, bint attacked
) except -1 nogil:
    cdef int outcome = FAILS_BLIND
    if wanted > sketch.board.size and sketch.may_have_healed:
        return FAILS if search.plans_wanted else SUCCEEDS  # Any card could come.
    draw(sketch, wanted)
    if sketch.board.dug:
        outcome = FAILS
        forget_heals(&sketch.board)
        sketch.ahead = known_cards(&sketch.board)
    if attacked:
        return max(outcome, after_turn(search, sketch, turns))
    return max(outcome, explore(search, sketch, turns))


cdef int flip(RelaxedSearch search, Sketch *sketch, int turns, bint attacked) except -1 nogil:
    sketch.board.hands[0] = sketch.held = sketch.fewest = sketch.most = 0
    sketch.board.flips += 1
    return after_draw(search, sketch, search.capacity, turns, attacked)


cdef int play(RelaxedSearch search, const Sketch *before, u64 cards, int turns) except -1 nogil:
    cdef u64 blocked = blocked_suit(&search.question.setup, &before.board)
    cdef int power = worth(cards)
    cdef int outcome = FAILS_BLIND
    cdef int wanted
    cdef Sketch played = before[0]
    cdef Sketch drawn
    played.board.hands[0] ^= cards
    played.held -= power
    played.most -= count(cards)
    played.fewest = max(played.fewest - count(cards), 0)
    played.may_have_healed |= cards & HEARTS & ~blocked != 0
    played.board.damage += damage_of(cards, blocked)
    if cards & SPADES:
        played.board.shield += power
    tighten(&played)
    if not cards & DIAMONDS & ~blocked:
        return after_turn(search, &played, turns)
    for wanted in range(
        min(power, search.capacity - played.most), min(power, search.capacity - played.fewest) + 1
    ):
        drawn = played
        drawn.most = min(drawn.most, search.capacity - wanted)
        if wanted < power:
            drawn.fewest = drawn.most  # Only full hands cut a draw short.
        tighten(&drawn)
        outcome = max(outcome, after_draw(search, &drawn, wanted, turns, True))
        if outcome >= SUCCEEDS:
            break
    return outcome


cdef int try_others(
    RelaxedSearch search, const Sketch *sketch, int turns, bint may_idle
) except -1 nogil:
    """Jesters, a yield and a flip."""
    cdef const Setup *setup = &search.question.setup
    cdef u64 jesters = sketch.board.hands[0] & JESTERS
    cdef int outcome = FAILS_BLIND
    cdef Sketch child
    if jesters and may_idle:
        child = sketch[0]
        child.board.hands[0] ^= jesters & -jesters
        child.board.table |= jesters & -jesters
        child.most -= 1
        child.fewest = max(child.fewest - 1, 0)
        tighten(&child)
        outcome = explore(search, &child, turns - 1)
    # With nothing to pay, a yield changes nothing in the pool.
    if outcome < SUCCEEDS and may_idle and search.yields and attack_of(setup, &sketch.board):
        child = sketch[0]
        outcome = max(outcome, after_turn(search, &child, turns - 1))
    if outcome < SUCCEEDS and sketch.board.flips < setup.flips:
        child = sketch[0]
        outcome = max(outcome, flip(search, &child, turns, False))
    return outcome


cdef int note_plan(RelaxedSearch search, int turns) except -1 nogil:
    with gil:
        plan = [search.path[left] for left in range(search.all_turns, turns - 1, -1)]
        if plan not in search.plans:
            search.plans.append(plan)
        return SUCCEEDS if len(search.plans) == search.plans_wanted else FAILS


cdef int explore(RelaxedSearch search, const Sketch *sketch, int turns) except -1 nogil:
    """The outcome for a sketch whose step is `play`."""
    cdef const Setup *setup = &search.question.setup
    cdef const Position *board = &sketch.board
    cdef Move plays[MAX_POOLED_PLAYS]
    cdef u64 blocked, start
    cdef Fingerprint blind
    cdef int outcome, least_hit, hit, i
    if board.enemies <= search.question.target:
        return SUCCEEDS
    if not charge(search.budget, 1):
        return UNDECIDED
    least_hit = weakest_useful_hit(search.question, sketch, turns)
    if least_hit == HOPELESS:
        return FAILS_BLIND

    blind = blind_fingerprint(
        setup, board,
        search.question.target | RELAXED | sketch.may_have_healed << 5 | sketch.fewest << 8
        | sketch.most << 16 | <u64>sketch.held << 24,
    )
    outcome = recall(search.table, blind, board, turns)
    if outcome != UNDECIDED:
        return outcome

    start = search.budget.nodes
    blocked = blocked_suit(setup, board)
    outcome = FAILS_BLIND
    for i in range(list_plays(board.hands[0], plays) - 1, -1, -1):
        hit = damage_of(plays[i], blocked)
        if hit < least_hit or worth(plays[i]) > sketch.held or count(plays[i]) > sketch.most:
            continue
        search.path[turns] = plays[i]
        if hit >= health_left(setup, board) and board.enemies == search.question.target + 1:
            outcome = note_plan(search, turns) if search.plans_wanted else SUCCEEDS
        else:
            outcome = max(outcome, play(search, sketch, plays[i], turns - 1))
        if outcome >= SUCCEEDS:
            return outcome
    if search.plans_wanted:
        return FAILS
    outcome = max(outcome, try_others(search, sketch, turns, least_hit <= 0))
    if outcome < SUCCEEDS:
        remember(search.table, blind, board, turns, <Outcome>outcome, search.budget.nodes - start)
    return outcome


@cython.final
cdef class RelaxedSearch:
    def __init__(self, Question question not None, Table table not None, Budget budget not None):
        self.question, self.table, self.budget = question, table, budget
        self.capacity = question.setup.players * question.setup.hand_size
        self.yields = question.setup.yielding == FREE_YIELDS or (
            question.setup.players > 1 and question.setup.yielding != NO_YIELDS
        )

    def propose(self, int turns, int wanted):
        """Up to `wanted` sequences of plays that win this game within `turns`.

        Whether any choice of payments allows one in the real game is for the caller to find out.
        """
        self.plans, self.plans_wanted, self.all_turns = [], wanted, turns
        if wanted > 0 and turns >= 0:
            with nogil:
                self.run(&self.question.root, turns)
        self.plans_wanted = 0
        return self.plans

    cdef int run(self, const Position *position, int turns) except -1 nogil:
        """A failure is a proof for the real game. SUCCEEDS says only that none was found."""
        cdef Sketch sketch
        if turns > MAX_TURNS:
            return SUCCEEDS
        sketch.board = position[0]
        memset(sketch.board.hands, 0, sizeof(sketch.board.hands))
        sketch.board.hands[0] = all_hands(position)
        sketch.board.table &= JESTERS
        sketch.board.discard = sketch.board.heals = 0
        sketch.board.seat = sketch.board.yielded = sketch.board.paying = 0
        sketch.ahead = known_cards(position)
        sketch.held = worth(sketch.board.hands[0])
        sketch.fewest = sketch.most = count(sketch.board.hands[0])
        sketch.may_have_healed = False
        if position.paying:
            return after_turn(self, &sketch, turns)
        return explore(self, &sketch, turns)
