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
from libc.string cimport memcmp, memset

from ...engine.core.bitboard cimport ACES, DECK, DIAMONDS, HEARTS, count, highest, lowest, worth
from ...engine.core.makemove cimport damage_of
from ...engine.core.movegen cimport Move, plays_from
from ...engine.core.position cimport MAX_ENEMIES, Enemy, Setup
from ..budget cimport charge
from .hash cimport HashKey, absorb, new_key
from .problem cimport turns_needed
from .tt cimport FAILS, SUCCEEDS, UNDECIDED, noting, outcome_of, probe

cdef enum:
    RECENT_BITS = 11  # The answers kept fill a third of a megabyte.

cdef u32 TRACKED[LEVELS]
TRACKED[0] = 0xFF1  # The Ace of Clubs, the Queens and the Kings.
TRACKED[1] = ALL_TRACKED


cdef inline bint dominates(const CoarsePlay *play, const CoarsePlay *other) noexcept nogil:
    return (
        not play.needs & ~other.needs and play.hit >= other.hit and play.draws >= other.draws
        and play.heals >= other.heals
    )


cdef inline CoarsePlay coarse_play(
    const Setup *setup, u64 cards, u64 blocked, int health, int level
) noexcept nogil:
    cdef int draws = worth(cards) if cards & DIAMONDS & ~blocked else 0
    return CoarsePlay(
        tracked(cards) & TRACKED[level],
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
        play = coarse_play(setup, moves[i], blocked, setup.castle[enemies].health, level)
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


cdef inline void draw(CoarseState *state, int cards) noexcept nogil:
    """The royals on top come free, since the real game need not have put them there."""
    cdef int size = highest(state.depths)
    state.pool |= state.on_top
    state.on_top = 0
    if cards > size:
        state.pool |= state.healed
        state.healed, cards = 0, size
    for _ in range(count(state.depths & bit(cards) - 1)):
        state.pool |= 1 << (state.order & 15)
        state.order >>= 4
    state.depths >>= cards
    state.ahead &= ~state.pool


cdef inline void pack(
    CoarseGame game, const CoarseState *state, int turns, int damage, u64 *words
) noexcept nogil:
    words[0] = state.depths | <u64>turns << 56
    words[1] = state.order | <u64>(state.pool | game.problem.target << 12) << 48
    words[2] = (
        state.on_top | state.healed << 12 | state.enemies << 24 | state.flips << 28
        | state.jested << 30 | <u64>damage << 32
    )


cdef inline int number_of(u64 cards) noexcept nogil:
    """A play's own number, below 512."""
    cdef int first = lowest(cards)
    if not cards & cards - 1:
        return first
    if cards & ACES:
        return 64 * (first + 1) + highest(cards)
    return 304 + 4 * (first & ~3) + (cards >> (first & ~3))


cdef int search(CoarseGame game, int level, const CoarseState *given, int turns) except -1 nogil:
    """Whether the coarse game of `level` can be won within `turns`.

    More damage never hurts, so one entry of the table serves a whole band of amounts.
    """
    cdef CoarseState state = given[0]
    cdef HashKey key = new_key(0)
    cdef u64 start = game.budget.nodes
    cdef int band = state.damage // MAX_TURNS
    cdef int damage = state.damage % MAX_TURNS + 1
    cdef u64 words[3]
    cdef int known, won
    if state.enemies <= game.problem.target:
        return True
    if turns_needed(game.problem, state.enemies, state.damage) > turns:
        return False
    state.pool &= TRACKED[level]
    state.on_top &= TRACKED[level]
    state.healed &= TRACKED[level] & ~state.pool
    pack(game, &state, turns, band, words)
    absorb(&key, words[0] | <u64>level << 63)
    absorb(&key, words[1])
    absorb(&key, words[2])

    known = probe(game.table, key)
    if outcome_of(known, damage) != UNDECIDED:
        return outcome_of(known, damage) == SUCCEEDS
    if not charge(game.budget, 4):
        return True  # That rules nothing out, and the caller stops at its next node.
    won = (not level or search(game, level - 1, &state, turns)) and expand(
        game, level, &state, turns
    )
    if not (won and game.budget.exhausted):
        known = noting(known, damage, SUCCEEDS if won else FAILS)
        game.table.store(key, known, game.budget.nodes - start)
    return won


cdef inline int after_play(
    CoarseGame game, int level, const CoarseState *state, const CoarsePlay *play, int turns
) except -1 nogil:
    cdef const Enemy *enemy = &game.problem.setup.castle[state.enemies]
    cdef CoarseState child = state[0]
    child.pool ^= play.needs
    if play.heals:
        child.healed = used_cards(game.problem, state)
    if play.draws:
        draw(&child, play.draws)
    child.damage += play.hit
    if child.damage >= enemy.health:
        child.on_top |= tracked(bit(enemy.card))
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
        draw(&child, setup.hand_size)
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
        self.recent = <Answers *>calloc(1 << RECENT_BITS, sizeof(Answers))
        if not self.lists or not self.recent:
            raise MemoryError

    def __dealloc__(self):
        free(self.lists)
        free(self.recent)

    cdef Answers *answers(self, const CoarseState *state, int turns) except NULL nogil:
        """They are valid until the next call."""
        cdef u64 words[3]
        cdef Answers *found
        pack(self, state, turns, state.damage, words)
        found = &self.recent[
            (words[0] * 0x9E3779B97F4A7C15ULL + words[1] * 0xD6E8FEB86659FD93ULL
             + words[2] * 0x9FB21C651E98DF25ULL) >> 64 - RECENT_BITS
        ]
        if memcmp(found.question, words, sizeof(words)):
            found.allowed = search(self, LEVELS - 1, state, turns)
            found.question = words
            memset(found.asked, 0, sizeof(found.asked))
            memset(found.useful, 0, sizeof(found.useful))
        return found

    cdef int allows(self, const CoarseState *state, int turns) except -1 nogil:
        """False proves that no real position that `state` stands for is won within `turns`."""
        return self.answers(state, turns).allowed

    cdef int keep_useful(
        self, const CoarseState *state, int turns, Move *plays, int size
    ) except -1 nogil:
        """Keep the plays after which this game can still be won. Returns how many there are.

        A real kill cannot spare the enemy, so it is judged as a kill.
        """
        cdef const Enemy *enemy = &self.problem.setup.castle[state.enemies]
        cdef Answers *known = self.answers(state, turns)
        cdef CoarsePlay play
        cdef int kept = 0
        cdef int i, word, place
        cdef u64 wins
        for i in range(size):
            word, place = number_of(plays[i]) >> 6, number_of(plays[i]) & 63
            if not known.asked[word] >> place & 1:
                play = coarse_play(
                    &self.problem.setup, plays[i], 0 if state.jested else enemy.suit,
                    enemy.health - state.damage, LEVELS - 1
                )
                wins = after_play(self, LEVELS - 1, state, &play, turns)
                known.useful[word] |= wins << place
                known.asked[word] |= bit(place)
            plays[kept] = plays[i]
            kept += known.useful[word] >> place & 1
        return kept
