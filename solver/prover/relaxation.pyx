"""A search over plays alone, in a game that is never harder than the real one.

The hands are pooled, so any seat may play any card. No payment is chosen: it only lowers the worth
and the number of the cards in the pool, and each of them stays playable while the worth covers it.
A draw takes every number of cards that some choice of payments could have made room for. Every
real line is also a line of this game, so where this game fails, so does the real one.
"""

cimport cython
from libc.string cimport memset

from ...engine.core.bitboard cimport DIAMONDS, HEARTS, JESTERS, SPADES, bit, count, u64, worth
from ...engine.core.makemove cimport damage_of, defeat
from ...engine.core.movegen cimport Move, list_plays
from ...engine.core.position cimport (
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
from ..budget cimport charge
from .hash cimport HashKey, partial_key
from .problem cimport Problem
from .relaxed_bounds cimport HOPELESS, weakest_useful_hit
from .relaxed_state cimport RelaxedState, draw, known_cards, pay, tighten
from .tt cimport FAILS, FAILS_PARTIAL, SUCCEEDS, UNDECIDED, Outcome, probe, store

cdef enum:
    MAX_POOLED_PLAYS = 288  # From the whole deck: 52 singles, 198 pairs with Aces, 24 sets.
    RELAXED = 16  # Sets this game's keys apart from the real one's.


cdef int after_turn(RelaxedSearch search, RelaxedState *state, int turns) except -1 nogil:
    """Go on once the cards of a turn have acted. It changes `state`."""
    cdef const Setup *setup = &search.problem.setup
    cdef Position *board = &state.board
    cdef RelaxedState flipped
    cdef int outcome = FAILS_PARTIAL
    cdef int owed
    if health_left(setup, board) <= 0:
        if not health_left(setup, board):
            state.ahead |= bit(enemy_of(setup, board).card)
        defeat(board, enemy_of(setup, board))
        board.discard = 0
        return explore(search, state, turns)
    owed = attack_of(setup, board)
    if owed and board.flips < setup.flips:
        flipped = state[0]
        outcome = flip(search, &flipped, turns, True)
        if outcome >= SUCCEEDS:
            return outcome
    if owed and not pay(setup, state, owed):
        return outcome
    return max(outcome, explore(search, state, turns))


cdef int after_draw(
    RelaxedSearch search, RelaxedState *state, int wanted, int turns, bint attacked
) except -1 nogil:
    cdef int outcome = FAILS_PARTIAL
    if wanted > state.board.size and state.may_have_healed:
        return FAILS if search.plans_wanted else SUCCEEDS  # Any card could come.
    draw(state, wanted)
    if state.board.dug:
        outcome = FAILS
        forget_heals(&state.board)
        state.ahead = known_cards(&state.board)
    if attacked:
        return max(outcome, after_turn(search, state, turns))
    return max(outcome, explore(search, state, turns))


cdef int flip(RelaxedSearch search, RelaxedState *state, int turns, bint attacked) except -1 nogil:
    state.board.hands[0] = state.held = state.fewest = state.most = 0
    state.board.flips += 1
    return after_draw(search, state, search.capacity, turns, attacked)


cdef int play(
    RelaxedSearch search, const RelaxedState *before, u64 cards, int turns
) except -1 nogil:
    cdef u64 blocked = blocked_suit(&search.problem.setup, &before.board)
    cdef int power = worth(cards)
    cdef int outcome = FAILS_PARTIAL
    cdef int wanted
    cdef RelaxedState played = before[0]
    cdef RelaxedState drawn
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
    RelaxedSearch search, const RelaxedState *state, int turns, bint may_idle
) except -1 nogil:
    """Jesters, a yield and a flip."""
    cdef const Setup *setup = &search.problem.setup
    cdef u64 jesters = state.board.hands[0] & JESTERS
    cdef int outcome = FAILS_PARTIAL
    cdef RelaxedState child
    if jesters and may_idle:
        child = state[0]
        child.board.hands[0] ^= jesters & -jesters
        child.board.table |= jesters & -jesters
        child.most -= 1
        child.fewest = max(child.fewest - 1, 0)
        tighten(&child)
        outcome = explore(search, &child, turns - 1)
    # With nothing to pay, a yield changes nothing in the pool.
    if outcome < SUCCEEDS and may_idle and search.yields and attack_of(setup, &state.board):
        child = state[0]
        outcome = max(outcome, after_turn(search, &child, turns - 1))
    if outcome < SUCCEEDS and state.board.flips < setup.flips:
        child = state[0]
        outcome = max(outcome, flip(search, &child, turns, False))
    return outcome


cdef int note_plan(RelaxedSearch search, int turns) except -1 nogil:
    with gil:
        plan = [search.path[left] for left in range(search.all_turns, turns - 1, -1)]
        if plan not in search.plans:
            search.plans.append(plan)
        return SUCCEEDS if len(search.plans) == search.plans_wanted else FAILS


cdef int explore(RelaxedSearch search, const RelaxedState *state, int turns) except -1 nogil:
    """The outcome for a state whose step is `play`."""
    cdef const Setup *setup = &search.problem.setup
    cdef const Position *board = &state.board
    cdef Move plays[MAX_POOLED_PLAYS]
    cdef u64 blocked, start
    cdef HashKey partial
    cdef int outcome, least_hit, hit, i
    if board.enemies <= search.problem.target:
        return SUCCEEDS
    if not charge(search.budget, 1):
        return UNDECIDED
    least_hit = weakest_useful_hit(search.problem, state, turns)
    if least_hit == HOPELESS:
        return FAILS_PARTIAL

    partial = partial_key(
        setup, board,
        search.problem.target | RELAXED | state.may_have_healed << 5 | state.fewest << 8
        | state.most << 16 | <u64>state.held << 24,
    )
    outcome = probe(search.table, partial, board, turns)
    if outcome != UNDECIDED:
        return outcome

    start = search.budget.nodes
    blocked = blocked_suit(setup, board)
    outcome = FAILS_PARTIAL
    for i in range(list_plays(board.hands[0], plays) - 1, -1, -1):
        hit = damage_of(plays[i], blocked)
        if hit < least_hit or worth(plays[i]) > state.held or count(plays[i]) > state.most:
            continue
        search.path[turns] = plays[i]
        if hit >= health_left(setup, board) and board.enemies == search.problem.target + 1:
            outcome = note_plan(search, turns) if search.plans_wanted else SUCCEEDS
        else:
            outcome = max(outcome, play(search, state, plays[i], turns - 1))
        if outcome >= SUCCEEDS:
            return outcome
    if search.plans_wanted:
        return FAILS
    outcome = max(outcome, try_others(search, state, turns, least_hit <= 0))
    if outcome < SUCCEEDS:
        store(search.table, partial, board, turns, <Outcome>outcome, search.budget.nodes - start)
    return outcome


@cython.final
cdef class RelaxedSearch:
    def __init__(
        self, Problem problem not None, TranspositionTable table not None, Budget budget not None
    ):
        self.problem, self.table, self.budget = problem, table, budget
        self.capacity = problem.setup.players * problem.setup.hand_size
        self.yields = problem.setup.yielding == FREE_YIELDS or (
            problem.setup.players > 1 and problem.setup.yielding != NO_YIELDS
        )

    def propose(self, int turns, int wanted):
        """Up to `wanted` sequences of plays that win this game within `turns`.

        Whether any choice of payments allows one in the real game is for the caller to find out.
        """
        self.plans, self.plans_wanted, self.all_turns = [], wanted, turns
        if wanted > 0 and turns >= 0:
            with nogil:
                self.run(&self.problem.root, turns)
        self.plans_wanted = 0
        return self.plans

    cdef int run(self, const Position *position, int turns) except -1 nogil:
        """A failure is a proof for the real game. SUCCEEDS says only that none was found."""
        cdef RelaxedState state
        if turns > MAX_TURNS:
            return SUCCEEDS
        state.board = position[0]
        memset(state.board.hands, 0, sizeof(state.board.hands))
        state.board.hands[0] = all_hands(position)
        state.board.table &= JESTERS
        state.board.discard = state.board.heals = 0
        state.board.seat = state.board.yielded = state.board.paying = 0
        state.ahead = known_cards(position)
        state.held = worth(state.board.hands[0])
        state.fewest = state.most = count(state.board.hands[0])
        state.may_have_healed = False
        if position.paying:
            return after_turn(self, &state, turns)
        return explore(self, &state, turns)
