"""The steps of the bounds, one at a time, for the tests of their arguments. No search uses it.

A set of cards is a mask. A state of the coarse game is a dict of its struct's fields, and one of
the lazy search is its struct's bytes.
"""

cimport cython
from libc.string cimport memcpy

from ...engine.core.bitboard cimport CARD_COUNT, u64
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport PAY, Move, kind_of
from ...engine.core.position cimport Position, all_hands
from . cimport horizon
from . cimport problem as bounds
from . cimport pruning
from .arena cimport Arena, new_arena, release
from .coarse cimport CoarseGame, CoarseState, take_tavern
from .debts cimport DEBT_BITS, MAX_OUTLAYS, list_outlays
from .dominance cimport Holdings, add_holding, no_holdings
from .hash cimport with_hands
from .lazy cimport LazySearch, LazyState, Visit, coarse_allows, expand
from .problem cimport MAX_POOLED_PLAYS, Problem
from .tt cimport FAILS, SUCCEEDS, TranspositionTable

cdef list reached = []


cdef bytes saved(const LazyState *state):
    return (<const char *>state)[:sizeof(LazyState)]


cdef LazyState loaded(bytes given, int turns=0):
    cdef LazyState state
    memcpy(&state, <const char *>given, sizeof(LazyState))
    state.turns, state.depth = turns, 0
    take_tavern(&state.coarse, &state.view.position)
    return state


cdef int note(LazySearch search, LazyState *state, u64 *outlays, int size) except -1 nogil:
    cdef LazyState child
    with gil:
        for i in range(size):
            child = state[0]
            for seat in range(search.problem.setup.players):
                child.view.position.hands[seat] &= ~outlays[i]
            child.view.position.discard |= outlays[i]
            reached.append((child.turns, saved(&child)))
    return FAILS


def undominated(u64 cards, int most_shield, list holdings):
    """Those that are added to an empty set, in turn. Each is its cards and its shield."""
    cdef Arena arena = new_arena(1 << 20)
    cdef Holdings found = no_holdings(cards, most_shield)
    try:
        return [it for it in holdings if add_holding(&arena, &found, it[0] | it[1] << CARD_COUNT)]
    finally:
        release(&arena)


@cython.final
cdef class Inspector:
    """`root` is the lazy search's state for the root of the problem."""

    cdef Problem problem
    cdef LazySearch search
    cdef Visit try_hands
    cdef readonly bytes root

    def __init__(
        self, Problem problem not None, TranspositionTable table not None,
        CoarseGame coarse not None
    ):
        self.problem, self.search = problem, LazySearch(problem, table, coarse)
        cdef LazyState root = self.search.start(&problem.root, 0)
        coarse.problem = problem
        self.root, self.try_hands = saved(&root), self.search.visit

    # The turns for each enemy.

    def hardest_hit(self, u64 cards, u64 doubling):
        return bounds.hardest_hit(&self.problem.setup, cards, doubling)

    def killers(self, int enemies):
        return self.problem.bounds_of[enemies].killers

    def turns_needed(self, int enemies, int damage):
        return bounds.turns_needed(self.problem, enemies, damage)

    # The resource bound, and payments.

    def power_with(self, int card, u64 cards):
        return pruning.power_with(&self.problem.setup, card, cards)

    def most_doubled(self, u64 cards):
        return pruning.most_doubled(&self.problem.setup, cards)

    def most_shielded(self, u64 cards, int plays, int attack):
        return pruning.most_shielded(&self.problem.setup, cards, plays, attack)

    def most_drawn(self):
        """None if there is no limit."""
        drawn = pruning.most_drawn(&self.problem.setup, &self.problem.root)
        return None if drawn == pruning.ANY_NUMBER else drawn

    def least_cost(self, u64 cards):
        cdef Problem asked = self.problem
        return pruning.least_cost(&asked.setup, &asked.root, cards, asked.target)

    def fails_resource_bound(self):
        cdef Problem asked = self.problem
        return pruning.fails_resource_bound(&asked.setup, &asked.root, asked.target)

    def fails_immunity_bound(self):
        cdef Problem asked = self.problem
        return pruning.fails_immunity_bound(&asked.setup, &asked.root, asked.target)

    def is_dominated_payment(self, u64 paid):
        return pruning.is_dominated_payment(&self.problem.setup, &self.problem.root, paid)

    # The coarse game.

    def pose_coarse(self, Problem problem not None):
        """With a problem that is won already, the coarse game cuts nothing."""
        self.search.coarse.problem = problem

    def coarse_allows(self, CoarseState state, int turns):
        return bool(self.search.coarse.allows(&state, turns))

    def useful_plays(self, CoarseState state, int turns, list plays):
        cdef Move moves[MAX_POOLED_PLAYS]
        cdef int size = min(len(plays), MAX_POOLED_PLAYS)
        for i in range(size):
            moves[i] = plays[i]
        return [moves[i] for i in range(self.search.coarse.keep_useful(&state, turns, moves, size))]

    # Debts.

    def outlays(self, u64 hand, list debts):
        cdef u64 found[MAX_OUTLAYS]
        cdef u64 packed = sum([owed << DEBT_BITS * at for at, owed in enumerate(debts)])
        cdef int size = list_outlays(hand, packed, self.problem.setup.overpay, found)
        return [found[i] for i in range(size)]

    # Horizons.

    def shown(self, bytes given):
        cdef LazyState state = loaded(given)
        cdef Position *position = &state.view.position
        return {
            **<dict>state.view,
            "tavern": [position.tavern[at] for at in range(position.healed, position.size)][::-1],
        }

    def with_horizon(self, bytes given, int nearer):
        """None if the draws have passed it."""
        cdef LazyState state = loaded(given)
        return saved(&state) if horizon.set_horizon(&state.view, nearer) else None

    def moved(self, bytes given, Move move):
        """None if the move passes the horizon."""
        cdef LazyState state = loaded(given)
        if kind_of(move) == PAY:
            apply_move(&self.problem.setup, &state.view.position, move)
        elif not horizon.move_view(&self.problem.setup, &state.view, move):
            return None
        return saved(&state)

    def key(self, bytes given):
        cdef LazyState state = loaded(given)
        key = horizon.view_key(&self.problem.setup, &state.view, self.problem.target)
        return with_hands(key, &self.problem.setup, &state.view.position, 0)

    # The lazy search.

    def coarsened(self, bytes given):
        cdef LazyState state = loaded(given)
        coarse_allows(self.search, &state, all_hands(&state.view.position))
        return state.coarse

    def lazy_allows(self, bytes given, int turns):
        cdef LazyState state = loaded(given, turns)
        cdef u64 nothing = 0
        self.search.visit = self.try_hands
        return self.try_hands(self.search, &state, &nothing, 1) == SUCCEEDS

    def next_settled(self, bytes given, int turns):
        """The turns left and the state, for each that comes next. None if a line wins by then."""
        cdef LazyState state = loaded(given, turns)
        self.search.visit = note
        reached.clear()
        return None if expand(self.search, &state) == SUCCEEDS else reached.copy()
