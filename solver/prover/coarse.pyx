"""A pattern database, filled on demand: the fewest turns in a coarse game of the strongest cards.

Only a few cards are tracked. Every other card is always at hand, nothing is ever paid, every
defeated royal goes on top of the Tavern, and a heal takes every tracked card that has been used.
What is left is the timing: a tracked card must be drawn before it is played, and it comes back
only by a heal and then draws through the whole Tavern. Those take turns, and hit weakly.

A play that would defeat the enemy may also leave it with 1 health. Without that, more damage could
hurt: it would force the kill, and the next enemy may be immune to the draw or heal that is needed.
With it, a state with more damage can follow any line of one with less.

Every real line is a line of this game, so where this game fails, so does the real one. The second
level tracks more cards than the first, and asks the first before it searches.
"""

cimport cython
from libc.stdlib cimport calloc, free

from ...engine.core.bitboard cimport ACES, DECK, DIAMONDS, HEARTS, JESTERS, bit, worth
from ...engine.core.makemove cimport damage_of
from ...engine.core.movegen cimport Move, plays_from
from ...engine.core.position cimport Enemy, Setup
from ..budget cimport charge
from .hash cimport absorb, new_key
from .problem cimport turns_needed
from .tt cimport FAILS_PARTIAL, SUCCEEDS, UNDECIDED, noting, outcome_of, probe

cdef u64 TRACKED[LEVELS]
TRACKED[0] = 0xFF00000000001  # The Ace of Clubs, the Queens and the Kings.
TRACKED[1] = TRACKED[0] | ACES  # Tracking more cards than these costs more than it saves.


cdef inline bint dominates(const CoarsePlay *play, const CoarsePlay *other) noexcept nogil:
    return (
        not play.needs & ~other.needs and play.hit >= other.hit and play.draws >= other.draws
        and play.heals >= other.heals
    )


cdef inline CoarsePlay coarse_play(
    const Setup *setup, u64 cards, u64 blocked, int health, u64 tracked
) noexcept nogil:
    cdef int draws = worth(cards) if cards & DIAMONDS & ~blocked else 0
    return CoarsePlay(
        cards & tracked,
        min(damage_of(cards, blocked), health),
        min(draws, setup.players * setup.hand_size),
        cards & HEARTS & ~blocked != 0,
    )


cdef void list_best_plays(
    const Setup *setup, int level, int enemies, bint jested, PlayList *found
) noexcept nogil:
    """The plays of the whole deck that no other play dominates, the hardest hit first."""
    cdef Move moves[MAX_POOLED_PLAYS]
    cdef u64 cards = DECK & ~JESTERS
    cdef u64 blocked = 0 if jested else setup.castle[enemies].suit
    cdef CoarsePlay play
    cdef int i, j, kept
    for i in range(1, enemies + 1):
        cards ^= bit(setup.castle[i].card)
    for i in range(plays_from(setup, cards, moves) - 1, -1, -1):
        play = coarse_play(setup, moves[i], blocked, setup.castle[enemies].health, TRACKED[level])
        for j in range(found.size):
            if dominates(&found.plays[j], &play):
                break
        else:
            kept = 0
            for j in range(found.size):
                found.plays[kept] = found.plays[j]
                kept += not dominates(&play, &found.plays[j])
            found.size = kept + 1
            while kept and found.plays[kept - 1].hit < play.hit:
                found.plays[kept] = found.plays[kept - 1]
                kept -= 1
            found.plays[kept] = play


cdef inline void draw(const KnownTavern *tavern, CoarseState *state, int cards) noexcept nogil:
    """The royals on top come free, since the real game need not have put them there."""
    state.pool |= state.on_top | tavern.cards[state.size]
    state.on_top = 0
    if cards > state.size:
        state.pool |= state.healed
        state.healed = 0
    state.size = max(state.size - cards, 0)
    state.pool &= ~tavern.cards[state.size]


cdef int search(CoarseGame game, int level, const CoarseState *given, int turns) except -1 nogil:
    """Whether the coarse game of `level` can be won within `turns`."""
    cdef CoarseState state = given[0]
    cdef HashKey key
    cdef u64 start = game.budget.nodes
    cdef int known, won
    if state.enemies <= game.problem.target:
        return True
    if turns_needed(game.problem, state.enemies, state.damage) > turns:
        return False
    state.pool &= TRACKED[level]
    state.on_top &= TRACKED[level]
    state.healed &= TRACKED[level] & ~state.pool
    key = game.tavern.coarse_keys[state.size]
    absorb(
        &key,
        state.pool | state.healed | <u64>(state.enemies | state.flips << 4 | level << 6) << 54,
    )
    absorb(&key, state.on_top | state.healed | <u64>(state.damage | state.jested << 8) << 54)

    known = probe(game.table, key)
    if outcome_of(known, turns) != UNDECIDED:
        return outcome_of(known, turns) == SUCCEEDS
    if not charge(game.budget, 4):
        return True  # That rules nothing out, and the caller stops at its next node.
    won = (not level or search(game, level - 1, &state, turns)) and expand(
        game, level, &state, turns
    )
    if not (won and game.budget.exhausted):
        known = noting(known, turns, SUCCEEDS if won else FAILS_PARTIAL)
        game.table.store(key, known, game.budget.nodes - start)
    return won


cdef inline int after_play(
    CoarseGame game, int level, const CoarseState *state, const CoarsePlay *play, int turns
) except -1 nogil:
    cdef const Enemy *enemy = &game.problem.setup.castle[state.enemies]
    cdef CoarseState child = state[0]
    child.pool ^= play.needs
    if play.heals:
        child.healed = used_cards(game, state)
    if play.draws:
        draw(&game.tavern, &child, play.draws)
    child.damage += play.hit
    if child.damage >= enemy.health:
        child.on_top |= bit(enemy.card)
        child.enemies, child.damage, child.jested = state.enemies - 1, 0, False
    return search(game, level, &child, turns - 1)


cdef int expand(CoarseGame game, int level, const CoarseState *state, int turns) except -1 nogil:
    cdef const Setup *setup = &game.problem.setup
    cdef PlayList *listed = &game.lists[2 * (LEVELS * state.enemies + level) + state.jested]
    cdef int health = setup.castle[state.enemies].health - state.damage
    cdef const CoarsePlay *play
    cdef CoarsePlay sparing
    cdef CoarseState child
    cdef int i
    if not listed.size:
        list_best_plays(setup, level, state.enemies, state.jested, listed)
    for i in range(listed.size):
        play = &listed.plays[i]
        if play.needs & ~state.pool:
            continue
        if after_play(game, level, state, play, turns):
            return True
        if play.hit >= health:
            sparing = play[0]
            sparing.hit = health - 1
            if after_play(game, level, state, &sparing, turns):
                return True
    if state.flips:
        child = state[0]
        child.flips -= 1
        draw(&game.tavern, &child, setup.hand_size)
        if search(game, level, &child, turns):
            return True
    if game.problem.has_jesters and not state.jested:
        child = state[0]
        child.jested = True
        return search(game, level, &child, turns - 1)
    return False


@cython.final
cdef class CoarseGame:
    """For the positions of one game, and for one thread. Threads may share `table`."""

    def __cinit__(self, TranspositionTable table not None, Budget budget not None):
        self.table, self.budget = table, budget
        self.lists = <PlayList *>calloc(2 * LEVELS * (MAX_ENEMIES + 1), sizeof(PlayList))
        if not self.lists:
            raise MemoryError

    def __dealloc__(self):
        free(self.lists)

    cdef void pose(self, Problem problem) noexcept:
        """Answer for `problem` from now on. The Tavern is then laid anew."""
        self.problem = problem
        self.tavern.cards[0], self.tavern.coarse_keys[0] = 0, new_key(problem.target)

    cdef void lay(self, int size, int card) noexcept nogil:
        """Put `card` on the bottom `size` cards of the known Tavern."""
        self.tavern.cards[size + 1] = self.tavern.cards[size] | bit(card)
        self.tavern.coarse_keys[size + 1] = self.tavern.coarse_keys[size]
        absorb(&self.tavern.coarse_keys[size + 1], bit(card) & TRACKED[LEVELS - 1])

    cdef int allows(self, const CoarseState *state, int turns) except -1 nogil:
        """False proves that no real position that `state` stands for is won within `turns`."""
        return search(self, LEVELS - 1, state, turns)

    cdef int keep_useful(
        self, const CoarseState *state, int turns, Move *plays, int size
    ) except -1 nogil:
        """Keep the plays after which this game can still be won. Returns how many there are.

        A real kill cannot spare the enemy, so its failure says nothing of a play that does.
        """
        cdef const Enemy *enemy = &self.problem.setup.castle[state.enemies]
        cdef u64 blocked = 0 if state.jested else enemy.suit
        cdef int health = enemy.health - state.damage
        cdef CoarsePlay failures[MAX_POOLED_PLAYS]
        cdef CoarsePlay play
        cdef int failed = 0
        cdef int kept = 0
        cdef int i, j
        for i in range(size):
            play = coarse_play(&self.problem.setup, plays[i], blocked, health, TRACKED[LEVELS - 1])
            for j in range(failed):
                if dominates(&failures[j], &play) and (
                    (failures[j].hit == health) == (play.hit == health)
                ):
                    break
            else:
                if after_play(self, LEVELS - 1, state, &play, turns):
                    plays[kept] = plays[i]
                    kept += 1
                else:
                    failures[failed] = play
                    failed += 1
        return kept
