"""The steps of the bounds, one at a time, for the tests of their arguments. No search uses it.

A set of cards is a mask, and a state of an easier game is a dict of its struct's fields.
"""

cimport cython

from ...engine.core.bitboard cimport u64
from ...engine.core.movegen cimport Move
from . cimport problem as bounds
from . cimport pruning
from .coarse cimport MAX_TURNS, CoarseGame, CoarseState
from .problem cimport MAX_POOLED_PLAYS, Problem
from .relaxation cimport RelaxedSearch, Visit, coarsened, play, try_others
from .relaxed_state cimport RelaxedState
from .tt cimport FAILS_PARTIAL, SUCCEEDS, TranspositionTable

cdef list reached = []


cdef int note(RelaxedSearch search, const RelaxedState *state, int turns) except -1 nogil:
    with gil:
        heals = [search.heals[number] for number in range(state.last_heal + 1)]
        reached.append((MAX_TURNS - turns, {**<dict>state[0], "heal_list": heals}))
    return FAILS_PARTIAL


@cython.final
cdef class Inspector:
    """`first_states` are those of the relaxed game that the root of the problem leads to."""

    cdef Problem problem
    cdef RelaxedSearch search
    cdef Visit explore
    cdef readonly list first_states

    def __init__(
        self, Problem problem not None, TranspositionTable table not None,
        CoarseGame coarse not None
    ):
        self.problem, self.search = problem, RelaxedSearch(problem, table, coarse)
        self.explore, self.search.visit = self.search.visit, note
        reached.clear()
        self.search.run(&problem.root, MAX_TURNS, coarse.budget.most)
        self.first_states = [state for _, state in reached]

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

    def is_dominated_payment(self, u64 paid):
        return pruning.is_dominated_payment(&self.problem.setup, &self.problem.root, paid)

    # The coarse game, over the root's Tavern less the royals on top.

    def coarse_allows(self, CoarseState state, int turns):
        return bool(self.search.coarse.allows(&state, turns))

    def useful_plays(self, CoarseState state, int turns, list plays):
        cdef Move moves[MAX_POOLED_PLAYS]
        cdef int size = min(len(plays), MAX_POOLED_PLAYS)
        for i in range(size):
            moves[i] = plays[i]
        return [moves[i] for i in range(self.search.coarse.keep_useful(&state, turns, moves, size))]

    # The relaxed game.

    def coarsened(self, dict given):
        cdef RelaxedState state = self.load(given)
        return coarsened(self.search, &state)

    def relaxed_allows(self, dict given, int turns):
        cdef RelaxedState state = self.load(given)
        self.search.visit = self.explore
        return self.explore(self.search, &state, turns) == SUCCEEDS

    def relaxed_after(self, dict given, u64 cards):
        """The turns taken and the state reached, for each way to play `cards`.

        No cards stand for the Jesters, a yield and a flip. None if the rough game gives up.
        """
        cdef RelaxedState state = self.load(given)
        self.search.visit = note
        reached.clear()
        if cards:
            outcome = play(self.search, &state, cards, MAX_TURNS - 1)
        else:
            outcome = try_others(self.search, &state, MAX_TURNS)
        return None if outcome == SUCCEEDS else reached.copy()

    cdef RelaxedState load(self, dict given):
        for number, heal in enumerate(given["heal_list"]):
            self.search.heals[number] = heal
        return given
