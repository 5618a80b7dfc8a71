"""The complete search for a win within some turns. It chooses payments lazily.

Which cards were paid matters only to a draw or a heal. So an attack is first booked as a debt, and
play goes on with any card of the hand while what is left is worth the debts. A draw, a heal or the
last blow settles them: it is tried with every outlay (see debts.pyx). All the ways to split one
outlay are then one position, and plays that fail are refuted once for all their payments.

Only settled states go in the table. Each is searched with the nearest horizon first (see
horizon.pxd), since far more positions share that result, and with the next only if that succeeds.
"""

cimport cython
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ...engine.core.bitboard cimport DIAMONDS, JESTERS, count, u32, worth
from ...engine.core.makemove cimport apply_payment, damage_of
from ...engine.core.movegen cimport (
    FLIP,
    MAX_PLAYS,
    PAY,
    PLAY,
    cards_of,
    is_turn,
    kind_of,
    list_turns,
    make_move,
)
from ...engine.core.position cimport (
    Position,
    Setup,
    all_hands,
    attack_of,
    blocked_suit,
    forget_heals,
    health_left,
)
from ..budget cimport charge
from .coarse cimport take_fight, take_tavern, tracked, used_cards
from .debts cimport DEBT_BITS, MAX_OUTLAYS, latest_payment, list_outlays
from .hash cimport HashKey, with_hands
from .horizon cimport (
    HORIZONS,
    NO_HORIZON,
    heal_window,
    horizon_after,
    is_closed,
    is_heal,
    move_view,
    nearest_horizon,
    set_horizon,
    view_key,
)
from .sort cimport place_in_turn, ranked, sort_keys
from .tt cimport FAILS, SUCCEEDS, UNDECIDED, expect, noting, outcome_of, probe

cdef enum:
    ROOM_A_SEAT = 2 * MAX_OUTLAYS * (MAX_TURNS + 3)  # Two lists for each turn and flip.
    BATCH = 32  # Entries of the table that are fetched at once.

cdef u64 NO_LAST_NODE = ~<u64>0
MOST_TURNS = MAX_TURNS


cdef inline u64 worth_over(int amount) noexcept nogil:
    """The cards that are each worth more than `amount`."""
    cdef int ranks = amount if amount < 10 else 11 + (amount >= 15) + (amount >= 20)
    return ~JESTERS & ~<u64>0 << 4 * ranks


cdef inline void pay_out(Position *position, u64 outlay) noexcept nogil:
    cdef int seat
    for seat in range(MAX_PLAYERS):
        position.hands[seat] &= ~outlay
    position.discard |= outlay


cdef inline bint step(LazySearch search, LazyState *state, Move move) noexcept nogil:
    """Make a move that is no payment. False if that wins, or passes the horizon."""
    search.path[state.depth].move = move
    state.depth += 1
    state.turns -= is_turn(move)
    return move_view(&search.problem.setup, &state.view, move) and (
        state.view.position.enemies > search.problem.target
    )


cdef int coarse_allows(LazySearch search, LazyState *state, u64 pool) except -1 nogil:
    """For hands that hold no more than `pool`. The coarse Tavern must be up to date."""
    take_fight(&state.coarse, search.problem, &state.view.position)
    state.coarse.pool = tracked(pool)
    state.coarse.healed = used_cards(search.problem, &state.coarse) if state.view.has_beyond else 0
    return search.coarse.allows(&state.coarse, state.turns)


# From one settled state up to the next move that settles.

cdef int expand(LazySearch search, LazyState *state) except -1 nogil:
    cdef int seat
    state.settled = state.depth
    for seat in range(search.problem.setup.players):
        state.debts[seat], state.spare[seat] = 0, worth(state.view.position.hands[seat])
    return face_attack(search, state)


cdef inline int face_attack(LazySearch search, LazyState *state) except -1 nogil:
    """Book what is owed, if anything, and go on. It changes `state`."""
    cdef const Setup *setup = &search.problem.setup
    cdef Position *position = &state.view.position
    cdef int outcome, seat, owed
    if not state.turns:
        return FAILS
    if position.paying:
        if position.flips < setup.flips:
            outcome = settle(search, state, make_move(FLIP, 0))
            if outcome != FAILS:
                return outcome
        seat, owed = position.seat, attack_of(setup, position)
        state.spare[seat] -= owed
        if state.spare[seat] < 0:
            return FAILS
        if state.debts[seat] >> DEBT_BITS * (count(position.hands[seat]) - 1):
            return FAILS  # Each debt takes a card.
        state.debts[seat] = state.debts[seat] << DEBT_BITS | owed
        search.path[state.depth] = Step(make_move(PAY, 0), seat)
        state.depth += 1
        apply_payment(setup, position, 0)
    return try_turns(search, state)


cdef inline int may_win(LazySearch search, LazyState *state) except -1 nogil:
    """A card worth more than its hand can spare is sure to be paid."""
    cdef const Position *position = &state.view.position
    cdef u64 pool = 0
    cdef int spare = 0
    cdef int seat
    for seat in range(search.problem.setup.players):
        pool |= position.hands[seat] & ~worth_over(state.spare[seat])
        spare += state.spare[seat]
    # With nothing to draw with, the hands must deal all the damage, and at most it doubles.
    if not pool & DIAMONDS and position.flips == search.problem.setup.flips and 2 * spare < (
        health_left(&search.problem.setup, position)
        + search.problem.bounds_of[position.enemies].health_behind
    ):
        return False
    return coarse_allows(search, state, pool)


cdef inline int list_in_order(LazySearch search, LazyState *state, Move *moves) except -1 nogil:
    """The turns that are left to try: the hardest hits first, and Jesters and a yield last."""
    cdef const Setup *setup = &search.problem.setup
    cdef const Position *position = &state.view.position
    cdef Move listed[MAX_PLAYS]
    cdef Move plays[MAX_PLAYS]
    cdef u64 keys[MAX_PLAYS]
    cdef int found = 0
    cdef int others = 0
    cdef int hit, i
    for i in range(list_turns(setup, position, listed)):
        if kind_of(listed[i]) != PLAY:
            listed[others] = listed[i]
            others += 1
        else:
            plays[found] = listed[i]
            found += worth(listed[i]) <= state.spare[position.seat]
    found = search.coarse.keep_useful(&state.coarse, state.turns, plays, found)
    for i in range(found):
        hit = min(damage_of(plays[i], blocked_suit(setup, position)), health_left(setup, position))
        keys[i] = ranked(64 * hit - worth(plays[i]), i)
    sort_keys(keys, moves, found)
    for i in range(found):
        moves[i] = plays[<u32>keys[i]]
    for i in range(others):
        moves[found + i] = listed[i]
    return found + others


cdef inline bint settles(LazySearch search, const View *view, Move move) noexcept nogil:
    cdef const Setup *setup = &search.problem.setup
    cdef u64 blocked = blocked_suit(setup, &view.position)
    return (
        cards_of(move) & DIAMONDS & ~blocked
        or is_heal(setup, view, move) and not is_closed(view)
        or view.position.enemies == search.problem.target + 1
        and damage_of(cards_of(move), blocked) >= health_left(setup, &view.position)
    )


cdef int try_turns(LazySearch search, LazyState *state) except -1 nogil:
    cdef const Position *position = &state.view.position
    cdef Move moves[MAX_PLAYS]
    cdef LazyState child
    cdef int outcome, found, i
    cdef Move move
    if not charge(search.budget, 3) or search.budget.nodes > search.last_node:
        return UNDECIDED
    if not may_win(search, state):
        return FAILS
    found = list_in_order(search, state, moves)
    for i in range(found):
        move = moves[place_in_turn(i, found, search.thread, state.turns)]
        if settles(search, &state.view, move):
            outcome = settle(search, state, move)
        else:
            child = state[0]
            child.spare[position.seat] -= worth(cards_of(move))
            step(search, &child, move)
            if child.view.position.size != position.size:
                take_tavern(&child.coarse, &child.view.position)
            outcome = face_attack(search, &child)
        if outcome != FAILS:
            return outcome
    if position.flips < search.problem.setup.flips:
        return settle(search, state, make_move(FLIP, 0))
    return FAILS


# A move that settles, with every outlay. Outlays that change nothing but the hands go together.

cdef int settle(LazySearch search, const LazyState *state, Move move) except -1 nogil:
    cdef const Setup *setup = &search.problem.setup
    cdef u64 *lists[MAX_PLAYERS + 1]  # Each seat's list ends where the next one starts.
    cdef u64 nothing = 0
    cdef int seat, outcome
    lists[0] = search.top
    for seat in range(setup.players):
        lists[seat + 1] = lists[seat] + list_outlays(
            state.view.position.hands[seat] & ~cards_of(move), state.debts[seat], setup.overpay,
            lists[seat]
        )
    search.top = lists[setup.players]
    outcome = by_size(search, state, move, lists, setup.players, &nothing, 1)
    search.top = lists[0]
    return outcome


cdef int by_size(
    LazySearch search, const LazyState *state, Move move, u64 **lists, int seats, u64 *outlays,
    int size
) except -1 nogil:
    """Join `outlays` with those of the next of `seats`, a size at a time: sizes decide the draw."""
    cdef u64 *joined = search.top
    cdef u64 *first
    cdef u64 *end
    cdef int outcome = FAILS
    cdef int i, j
    if not seats:
        return by_heal(search, state, move, outlays, size)
    end = lists[1]
    while end > lists[0] and outcome == FAILS:
        first = end - 1
        while first > lists[0] and count((first - 1)[0]) == count(first[0]):
            first -= 1
        i = 0
        while i < size and outcome == FAILS:
            while i < size and search.top + (end - first) <= joined + MAX_OUTLAYS:
                for j in range(end - first):
                    search.top[j] = outlays[i] | first[j]
                search.top, i = search.top + (end - first), i + 1
            outcome = by_size(
                search, state, move, lists + 1, seats - 1, joined, search.top - joined
            )
            search.top = joined
        end = first
    return outcome


cdef int by_heal(
    LazySearch search, const LazyState *state, Move move, u64 *outlays, int size
) except -1 nogil:
    """Make the move once for each set of `outlays` that agree on the cards that a heal may take."""
    cdef const Setup *setup = &search.problem.setup
    cdef const Position *position = &state.view.position
    cdef LazyState child
    cdef u64 window = 0
    cdef u64 first, outlay
    cdef int outcome, alike, i, seat
    if kind_of(move) == FLIP:
        size, window = 1, all_hands(position)  # The whole hand goes, whatever was paid.
    elif is_heal(setup, &state.view, move) and not is_closed(&state.view):
        window = heal_window(setup, position, worth(move))
    while size:
        first, alike = outlays[0], 0
        for i in range(size):
            outlay = outlays[i]
            if not (outlay ^ first) & window:
                outlays[i] = outlays[alike]
                outlays[alike] = outlay & ~window
                alike += 1
        child = state[0]
        pay_out(&child.view.position, first)
        if step(search, &child, move):
            for seat in range(setup.players):
                child.view.position.hands[seat] |= position.hands[seat] & outlays[0]
            child.view.position.discard &= ~outlays[0]
            outcome = search.visit(search, &child, outlays, alike)
        else:
            outcome, search.last_outlay, search.length = SUCCEEDS, outlays[0], child.depth
        if outcome == SUCCEEDS and state.view.horizon == NO_HORIZON:
            write_payments(search, state, first & window | search.last_outlay)
        if outcome != FAILS:
            return outcome
        outlays, size = outlays + alike, size - alike
    return FAILS


cdef void write_payments(LazySearch search, const LazyState *state, u64 outlay) noexcept nogil:
    """Share out `outlay` among the debts of `state`, in the path."""
    cdef LazyState left = state[0]
    cdef u64 cards
    cdef int at, seat
    for at in range(state.depth - 1, state.settled - 1, -1):
        if kind_of(search.path[at].move) == PAY:
            seat = search.path[at].payer
            cards = latest_payment(
                outlay & state.view.position.hands[seat], left.debts[seat],
                search.problem.setup.overpay
            )
            search.path[at].move = make_move(PAY, cards)
            left.debts[seat] >>= DEBT_BITS
            outlay ^= cards


# The settled states.

cdef inline int keep_allowed(
    LazySearch search, LazyState *state, u64 *outlays, int size
) except -1 nogil:
    """Keep the outlays after which the coarse game can be won. Returns how many there are."""
    cdef u64 pool = all_hands(&state.view.position)
    cdef u64 asked = 0
    cdef bint allowed = True
    cdef int kept = 0
    cdef int i
    take_tavern(&state.coarse, &state.view.position)
    if not coarse_allows(search, state, pool):
        return 0
    for i in range(size):
        if tracked(outlays[i]) != asked and tracked(outlays[i]):
            asked, allowed = tracked(outlays[i]), coarse_allows(search, state, pool & ~outlays[i])
        outlays[kept] = outlays[i]
        kept += allowed | (not tracked(outlays[i]))
    return kept


cdef int try_hands(LazySearch search, LazyState *state, u64 *outlays, int size) except -1 nogil:
    """Search `state` less each of `outlays`, with one horizon after another up to its own."""
    cdef const Setup *setup = &search.problem.setup
    cdef const Position *position = &state.view.position
    cdef View views[HORIZONS]
    cdef HashKey view_keys[HORIZONS]
    cdef HashKey keys[BATCH]
    cdef int ready = 1
    cdef int outcome, i, j, level
    size = keep_allowed(search, state, outlays, size)
    if not size:
        return FAILS
    if not charge(search.budget, 2 + size // 2):
        return UNDECIDED
    views[0] = state.view
    set_horizon(&views[0], nearest_horizon(&state.view))
    view_keys[0] = view_key(setup, &views[0], search.problem.target)
    for i in range(size):
        if i % BATCH == 0:
            for j in range(min(BATCH, size - i)):
                keys[j] = with_hands(view_keys[0], setup, position, outlays[i + j])
                expect(search.table, keys[j])
        outcome, level = try_view(search, state, &views[0], outlays[i], keys[i % BATCH]), 0
        while outcome == SUCCEEDS and views[level].horizon != state.view.horizon:
            level += 1
            if level == ready:
                views[level], ready = state.view, ready + 1
                set_horizon(&views[level], horizon_after(views[level - 1].horizon))
                view_keys[level] = view_key(setup, &views[level], search.problem.target)
            outcome = try_view(
                search, state, &views[level], outlays[i],
                with_hands(view_keys[level], setup, position, outlays[i])
            )
        if outcome != FAILS:
            search.last_outlay = outlays[i]
            return outcome
    return FAILS


cdef inline int try_view(
    LazySearch search, const LazyState *state, const View *view, u64 outlay, HashKey key
) except -1 nogil:
    """A real win is not stored, since its line must be played out."""
    cdef int known = probe(search.table, key)
    cdef int outcome = outcome_of(known, state.turns)
    cdef u64 start = search.budget.nodes
    cdef LazyState child
    if outcome != UNDECIDED:
        return outcome
    child = state[0]
    child.view = view[0]
    pay_out(&child.view.position, outlay)
    if view.position.healed != state.view.position.healed:
        take_tavern(&child.coarse, &view.position)
    outcome = expand(search, &child)
    if outcome == FAILS or outcome == SUCCEEDS and view.horizon != NO_HORIZON:
        search.table.store(key, noting(known, state.turns, outcome), search.budget.nodes - start)
    return outcome


@cython.final
cdef class LazySearch:
    """The table may be shared by any searches of the same game.

    It spends the budget of `coarse`, and `thread` says where in each list of moves to start.
    """

    def __init__(
        self, Problem problem not None, TranspositionTable table not None,
        CoarseGame coarse not None, int thread=0
    ):
        self.problem, self.table, self.coarse, self.budget = problem, table, coarse, coarse.budget
        self.visit, self.thread = try_hands, thread
        self.fewest_enemies, self.line = problem.root.enemies, []
        self.stack = <u64 *>malloc(problem.setup.players * ROOM_A_SEAT * sizeof(u64))
        if not self.stack:
            raise MemoryError

    def __dealloc__(self):
        free(self.stack)

    def run(self, turns):
        """True if `line` reaches the target within `turns`, False if it is proved that no line
        does, and None if the budget ran out first. The table stays valid in every case.

        It decides nothing without a number of turns, or with more than MOST_TURNS.
        """
        cdef int outcome = SUCCEEDS
        cdef int allowed
        if turns is None or not 0 <= turns <= MAX_TURNS:
            return None
        self.fewest_enemies, self.line, self.length = self.problem.root.enemies, [], 0
        if self.fewest_enemies > self.problem.target:
            allowed = turns
            with nogil:
                outcome = self.attempt(&self.problem.root, allowed, NO_LAST_NODE)
        if outcome == SUCCEEDS:
            self.fewest_enemies = min(self.fewest_enemies, self.problem.target)
            self.line = self.winning_line()
        return None if outcome == UNDECIDED else outcome == SUCCEEDS

    cdef int attempt(self, const Position *position, int turns, u64 last_node) except -1 nogil:
        """The outcome of a position that play from the root reaches, and that has not won."""
        cdef LazyState state = self.start(position, turns)
        cdef u64 nothing = 0
        if self.coarse.problem is not self.problem:
            with gil:
                self.coarse.problem = self.problem
        self.last_node = last_node
        return try_hands(self, &state, &nothing, 1)

    cdef list winning_line(self):
        return [self.path[i].move for i in range(self.length)]

    cdef LazyState start(self, const Position *position, int turns) noexcept nogil:
        cdef LazyState state
        self.top, self.length, self.last_node = self.stack, 0, NO_LAST_NODE
        memset(&state, 0, sizeof(state))
        state.view.position, state.view.horizon, state.turns = position[0], NO_HORIZON, turns
        forget_heals(&state.view.position)
        take_tavern(&state.coarse, &state.view.position)
        return state
