"""A relaxation: a search over plays alone, in a game that is never harder than the real one.

The hands are pooled, so any seat may play any card. No payment is chosen: it only lowers the worth
and the number of the cards in the pool, and each of them stays playable while the worth covers it.
A draw takes every number of cards that some choice of payments could have made room for, and a
heal every card that some choice could have put there. Every real line is also a line of this game,
so where this game fails, so does the real one.

It is played in two ways. The rough way follows no heal, and gives up when a draw reaches healed
cards. It is asked first, since far more positions share its results.
"""

cimport cython
from libc.string cimport memset

from ...engine.core.bitboard cimport (
    DIAMONDS,
    FIRST_ROYAL,
    HEARTS,
    JESTERS,
    ROYALS,
    SPADES,
    bit,
    count,
    u32,
    u64,
    value,
    worth,
)
from ...engine.core.makemove cimport damage_of
from ...engine.core.movegen cimport plays_from
from ...engine.core.position cimport NO_YIELDS, STANDARD_YIELDS, Enemy, all_hands
from ..budget cimport charge
from .coarse cimport CoarseState, used_cards
from .hash cimport absorb, new_key
from .problem cimport MAX_POOLED_PLAYS
from .relaxed_heals cimport draw_healed, known_heals, make_heal
from .relaxed_state cimport RelaxedState, drop, pay, tighten
from .sort cimport place_in_turn, ranked, sort_keys
from .tt cimport FAILS, FAILS_PARTIAL, SUCCEEDS, UNDECIDED, expect, noting, outcome_of, probe

cdef enum:
    RELAXED = 16  # Sets this game's keys apart from the real one's.


cdef inline u64 blocked_suit(RelaxedSearch search, const RelaxedState *state) noexcept nogil:
    return 0 if state.table & JESTERS else search.problem.setup.castle[state.enemies].suit


cdef inline int attack_of(RelaxedSearch search, const RelaxedState *state) noexcept nogil:
    cdef int attack = search.problem.setup.castle[state.enemies].attack
    return max(attack - (0 if blocked_suit(search, state) == SPADES else state.shield), 0)


cdef inline void put_on_top(RelaxedState *state, int royal) noexcept nogil:
    state.on_top |= bit(royal)
    state.top_order = state.top_order << 4 | royal - FIRST_ROYAL + 1


cdef int after_turn(RelaxedSearch search, RelaxedState *state, int turns) except -1 nogil:
    """Go on once the cards of a turn have acted. It changes `state`."""
    cdef const Enemy *enemy = &search.problem.setup.castle[state.enemies]
    cdef RelaxedState flipped
    cdef int outcome = FAILS_PARTIAL
    cdef int owed
    if state.damage >= enemy.health:
        if state.damage == enemy.health:
            put_on_top(state, enemy.card)
        else:
            state.table |= bit(enemy.card)
        state.maybe_discarded |= state.table
        state.surely_discarded |= state.table
        state.loose += count(state.table)
        state.table = state.damage = state.shield = 0
        state.enemies -= 1
        return search.visit(search, state, turns)
    owed = attack_of(search, state)
    if owed and state.flips:
        flipped = state[0]
        outcome = flip(search, &flipped, turns, True)
        if outcome >= SUCCEEDS:
            return outcome
    if owed and not pay(&search.problem.setup, state, owed):
        return outcome
    return max(outcome, search.visit(search, state, turns))


cdef int after_draw(
    RelaxedSearch search, RelaxedState *state, int wanted, int turns, bint attacked
) except -1 nogil:
    cdef int outcome = FAILS_PARTIAL
    cdef int drawn = 0
    cdef int card
    state.old, state.old_held, state.old_most = state.pool, state.held, state.most
    while drawn < wanted and (state.on_top or state.size):
        if state.on_top:
            card = FIRST_ROYAL - 1 + (state.top_order & 15)
            state.on_top ^= bit(card)
            state.top_order >>= 4
        else:
            state.size -= 1
            card = search.tavern[state.size]
        state.pool |= bit(card)
        state.held += value(card)
        drawn += 1
    if drawn < wanted and state.has_healed:
        if state.is_rough:
            return SUCCEEDS  # Any card could come.
        outcome = FAILS
        drawn += draw_healed(state, search.heals, wanted - drawn)
    state.fewest += drawn
    state.most += drawn
    state.loose += drawn
    if attacked:
        return max(outcome, after_turn(search, state, turns))
    return max(outcome, search.visit(search, state, turns))


cdef int flip(RelaxedSearch search, RelaxedState *state, int turns, bint attacked) except -1 nogil:
    drop(state, state.pool)
    state.held = state.fewest = state.most = 0
    state.flips -= 1
    return after_draw(search, state, search.capacity, turns, attacked)


cdef int after_heal(
    RelaxedSearch search, RelaxedState *state, int draws, int turns
) except -1 nogil:
    cdef int outcome = FAILS_PARTIAL
    cdef int room = search.capacity - state.most
    cdef int wanted
    cdef RelaxedState drawn
    if not draws:
        return after_turn(search, state, turns)
    for wanted in range(min(draws, search.capacity - state.fewest), min(draws, room) - 1, -1):
        drawn = state[0]
        drawn.most = min(drawn.most, search.capacity - wanted)
        if wanted < draws:
            drawn.fewest = drawn.most  # Only full hands cut a draw short.
        tighten(&drawn)
        outcome = max(outcome, after_draw(search, &drawn, wanted, turns, True))
        if outcome >= SUCCEEDS:
            break
    return outcome


cdef int heal_and_draw(
    RelaxedSearch search, const RelaxedState *state, int power, int draws, int turns
) except -1 nogil:
    """A short discard pile is healed whole, so each size that it could have is tried apart."""
    cdef int outcome = FAILS_PARTIAL
    cdef int in_hand, size
    cdef RelaxedState healed
    for in_hand in range(state.most, state.fewest - 1, -1):
        size = min(power, state.loose - in_hand)
        healed = state[0]
        healed.most = in_hand
        if size < power:
            healed.fewest = in_hand
        tighten(&healed)
        if size > 0:
            make_heal(&search.problem.setup, &healed, search.heals, size)
        outcome = max(outcome, after_heal(search, &healed, draws, turns))
        if size == power or outcome >= SUCCEEDS:
            break
    return outcome


cdef inline bint take_cards(RelaxedState *state, u64 cards) noexcept nogil:
    """Move `cards` from the pool to the table. False if the hands cannot hold them all."""
    state.held -= worth(cards)
    state.most -= count(cards)
    state.old_held -= worth(cards & state.old)
    state.old_most -= count(cards & state.old)
    if state.held | state.most | state.old_held | state.old_most < 0:
        return False
    state.fewest = max(state.fewest - count(cards), 0)
    state.loose -= count(cards)
    state.pool ^= cards
    state.old &= ~cards
    state.table |= cards
    state.maybe_healed &= ~cards
    state.maybe_discarded &= ~cards
    tighten(state)
    return True


cdef int play(
    RelaxedSearch search, const RelaxedState *before, u64 cards, int turns
) except -1 nogil:
    cdef u64 blocked = blocked_suit(search, before)
    cdef int power = worth(cards)
    cdef int draws = power if cards & DIAMONDS & ~blocked else 0
    cdef RelaxedState state = before[0]
    if not take_cards(&state, cards):
        return FAILS_PARTIAL
    state.damage += damage_of(cards, blocked)
    if cards & SPADES:
        state.shield = min(state.shield + power, search.problem.setup.castle[state.enemies].attack)
    state.has_healed |= cards & HEARTS & ~blocked != 0
    if cards & HEARTS & ~blocked and not state.is_rough:
        return heal_and_draw(search, &state, power, draws, turns)
    return after_heal(search, &state, draws, turns)


cdef int try_others(RelaxedSearch search, const RelaxedState *state, int turns) except -1 nogil:
    """Jesters, a yield and a flip."""
    cdef u64 jesters = state.pool & JESTERS
    cdef int outcome = FAILS_PARTIAL
    cdef RelaxedState child
    while jesters and outcome < SUCCEEDS:
        child = state[0]
        if take_cards(&child, jesters & -jesters):
            outcome = max(outcome, search.visit(search, &child, turns - 1))
        jesters &= jesters - 1
    # With nothing to pay, a yield changes nothing in the pool.
    if outcome < SUCCEEDS and search.yields and attack_of(search, state):
        child = state[0]
        outcome = max(outcome, after_turn(search, &child, turns - 1))
    if outcome < SUCCEEDS and state.flips:
        child = state[0]
        outcome = max(outcome, flip(search, &child, turns, False))
    return outcome


cdef int try_plays(
    RelaxedSearch search, const RelaxedState *state, const CoarseState *coarse, int turns
) except -1 nogil:
    cdef Move listed[MAX_POOLED_PLAYS]
    cdef Move plays[MAX_POOLED_PLAYS]
    cdef u64 keys[MAX_POOLED_PLAYS]
    cdef u64 blocked = blocked_suit(search, state)
    cdef int health = search.problem.setup.castle[state.enemies].health - state.damage
    cdef int outcome = FAILS_PARTIAL
    cdef int found = 0
    cdef int score, i
    cdef Move cards
    for i in range(plays_from(&search.problem.setup, state.pool, listed) - 1, -1, -1):
        plays[found] = listed[i]
        found += (worth(listed[i]) <= state.held) & (count(listed[i]) <= state.most)
    charge(search.budget, found)  # Each play is a position to judge, even if it is never made.
    found = search.coarse.keep_useful(coarse, turns, plays, found)
    for i in range(found):
        score = 64 * min(damage_of(plays[i], blocked), health) - worth(plays[i])
        keys[i] = ranked(score + 8192 * (plays[i] == search.path[turns]), i)
    sort_keys(keys, listed, found)
    for i in range(found):
        cards = plays[<u32>keys[place_in_turn(i, found, search.thread, turns)]]
        outcome = max(outcome, play(search, state, cards, turns - 1))
        if outcome >= SUCCEEDS:
            if not state.is_rough:
                search.path[turns] = cards
            break
    return outcome


cdef inline HashKey partial_key(RelaxedSearch search, const RelaxedState *state) noexcept nogil:
    cdef HashKey key = search.tavern_keys[state.size]
    absorb(&key, state.pool | <u64>state.held << 54)
    absorb(&key, state.old | <u64>state.old_held << 54)
    absorb(&key, state.top_order | <u64>(state.damage | state.shield << 8) << 48)
    absorb(
        &key,
        state.fewest | state.most << 6 | state.old_most << 12 | state.enemies << 18
        | state.flips << 22 | state.has_healed << 24 | (state.table & JESTERS != 0) << 25
        | state.is_rough << 26,
    )
    return key


cdef inline HashKey full_key(HashKey key, const RelaxedState *state) noexcept nogil:
    absorb(&key, state.history.first)
    absorb(&key, state.history.second)
    absorb(&key, state.table | <u64>state.loose << 54)
    absorb(&key, state.maybe_healed)
    absorb(&key, state.maybe_discarded)
    absorb(&key, state.surely_discarded)
    absorb(&key, state.heals | <u64>state.dug << 32)
    return key


cdef CoarseState coarsened(RelaxedSearch search, const RelaxedState *state) noexcept nogil:
    """As if any used card could have been healed."""
    cdef CoarseState coarse
    coarse.pool, coarse.on_top, coarse.size = state.pool, state.on_top, state.size
    coarse.enemies, coarse.damage, coarse.flips = state.enemies, state.damage, state.flips
    coarse.jested = state.table & JESTERS != 0
    coarse.healed = used_cards(search.coarse, &coarse) if state.has_healed else 0
    return coarse


cdef inline int try_moves(
    RelaxedSearch search, const RelaxedState *state, const CoarseState *coarse, int turns
) except -1 nogil:
    cdef int outcome = try_plays(search, state, coarse, turns)
    if outcome < SUCCEEDS:
        outcome = max(outcome, try_others(search, state, turns))
        if outcome == SUCCEEDS and not state.is_rough:
            search.path[turns] = 0
    return outcome


cdef int explore_roughly(
    RelaxedSearch search, const RelaxedState *state, int turns
) except -1 nogil:
    cdef CoarseState coarse = coarsened(search, state)
    cdef HashKey key
    cdef u64 start = search.budget.nodes
    cdef int known, outcome

    # 1. With nothing to draw with, the hands must deal all the damage, and at most it doubles.
    if not state.pool & DIAMONDS and not state.flips and 2 * state.held < (
        search.problem.setup.castle[state.enemies].health - state.damage
        + search.problem.bounds_of[state.enemies].health_behind
    ):
        return FAILS_PARTIAL

    # 2. Ask the coarse game, then the table.
    key = partial_key(search, state)
    expect(search.table, key)
    if not search.coarse.allows(&coarse, turns):
        return FAILS_PARTIAL
    known = probe(search.table, key)
    if outcome_of(known, turns) != UNDECIDED:
        return outcome_of(known, turns)

    # 3. Try every move.
    outcome = try_moves(search, state, &coarse, turns)
    if outcome != UNDECIDED:
        search.table.store(key, noting(known, turns, outcome), search.budget.nodes - start)
    return outcome


cdef int explore(RelaxedSearch search, const RelaxedState *state, int turns) except -1 nogil:
    """The outcome for a state whose step is `play`."""
    cdef RelaxedState rough
    cdef CoarseState coarse, exact
    cdef HashKey partial, full
    cdef u64 start = search.budget.nodes
    cdef int outcome

    # 1. Stop at the target.
    if state.enemies <= search.problem.target:
        if not state.is_rough:
            search.spare_turns = turns
        return SUCCEEDS
    if not charge(search.budget, 1):
        return UNDECIDED
    if state.is_rough:
        return explore_roughly(search, state, turns)

    # 2. Ask the rough game, whose failures hold whatever the heals took.
    rough = state[0]
    rough.is_rough = True
    outcome = explore_roughly(search, &rough, turns)
    if outcome != SUCCEEDS or search.budget.nodes >= search.give_up_at:
        return outcome

    # 3. Ask the table, then the coarse game with only the cards that may have been healed.
    partial = partial_key(search, state)
    if probe(search.table, partial) >= turns:
        return FAILS_PARTIAL
    exact = coarse = coarsened(search, state)
    exact.healed = state.maybe_healed
    if state.has_healed and not search.coarse.allows(&exact, turns):
        return FAILS
    full = full_key(partial, state)
    if probe(search.table, full) >= turns:
        return FAILS

    # 4. Try every move.
    outcome = try_moves(search, state, &coarse, turns)
    if outcome < SUCCEEDS:
        search.table.store(
            full if outcome == FAILS else partial, turns, search.budget.nodes - start
        )
    return outcome


@cython.final
cdef class RelaxedSearch:
    def __init__(
        self, Problem problem not None, TranspositionTable table not None,
        CoarseGame coarse not None
    ):
        self.problem, self.table, self.coarse, self.budget = problem, table, coarse, coarse.budget
        self.visit = explore
        self.capacity = problem.setup.players * problem.setup.hand_size
        self.yields = problem.setup.yielding != NO_YIELDS and (
            problem.setup.players > 1 or problem.setup.yielding != STANDARD_YIELDS
        )
        self.tavern_keys[0] = new_key(problem.target | RELAXED)
        coarse.pose(problem)

    def allows(self, int turns):
        """False proves that the problem cannot be won in `turns`; None is for lack of budget."""
        cdef int outcome
        with nogil:
            outcome = self.run(&self.problem.root, turns, self.budget.most)
        return None if outcome == UNDECIDED else outcome == SUCCEEDS

    def propose(self, int turns, int tries):
        """Sequences of plays that win this game within `turns`, from `tries` orders of search.

        Whether any choice of payments allows one in the real game is for the caller to find out.
        """
        plans = []
        for attempt in range(tries if turns <= MAX_TURNS else 0):
            memset(self.path, 0, sizeof(self.path))
            self.thread = 2 * attempt
            if not self.allows(turns):
                break
            plan = [self.path[left] for left in range(turns, self.spare_turns, -1)]
            if all(plan) and plan not in plans:
                plans.append(plan)
        return plans

    cdef int run(self, const Position *position, int turns, u64 patience) except -1 nogil:
        """A failure is a proof for the real game. SUCCEEDS says only that none was found.

        After `patience` nodes it goes by the rough game alone.
        """
        cdef const u8 *known = position.tavern + position.healed
        cdef RelaxedState state
        cdef int slot, outcome
        if turns > MAX_TURNS:
            return SUCCEEDS
        self.give_up_at = self.budget.nodes + patience
        memset(&state, 0, sizeof(state))
        state.size = position.size - position.healed
        while state.size and bit(known[state.size - 1]) & ROYALS:
            state.size -= 1
        for slot in range(state.size, position.size - position.healed):
            put_on_top(&state, known[slot])
        for slot in range(state.size):
            if slot >= self.laid or self.tavern[slot] != known[slot]:
                self.tavern[slot], self.laid = known[slot], slot + 1
                self.tavern_keys[slot + 1] = self.tavern_keys[slot]
                absorb(&self.tavern_keys[slot + 1], known[slot])
                self.coarse.lay(slot, known[slot])
        known_heals(&state, self.heals, position)
        state.pool, state.table = all_hands(position), position.table
        state.held = worth(state.pool)
        state.fewest = state.most = count(state.pool)
        state.loose = state.most + count(position.discard)
        state.maybe_discarded = state.surely_discarded = position.discard
        state.enemies, state.damage = position.enemies, position.damage
        state.shield = min(position.shield, self.problem.setup.castle[state.enemies].attack)
        state.flips, state.heals = self.problem.setup.flips - position.flips, position.heals
        if position.paying:
            outcome = after_turn(self, &state, turns)
        else:
            outcome = self.visit(self, &state, turns)
        # The real game's partial key does not say whether anything has been healed.
        return max(outcome, FAILS) if not position.healed else outcome
