"""A relaxation: an easier game, where the court is one heap of health and no damage is wasted.

Whatever wins the real game wins this one, so a loss here is a proof. It has few positions: the
cards held, the place in the Tavern and three numbers, of which more is always better (health,
turns) or always worse (damage missing). One table entry therefore settles many positions.
"""

cimport cython
from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memset

from ...engine.core.bitboard cimport (
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    bit,
    count,
    highest,
    lowest,
    u32,
    u64,
    value,
    worth,
)
from ...engine.core.rng cimport mix
from ...engine.pool.team cimport (
    MAX_SEATS,
    POOL_CARDS,
    Deal,
    Holdings,
    Team,
    doublable,
    finish_turn,
    is_lost,
)

cdef enum:
    NO_LIMIT = 63  # No game has this many turns.
    FACTS = 23
    PROBES = 4
    FIRST_SIZE = 256
    NODES_A_REPORT = 2048

ANY_TURNS = NO_LIMIT

# A fact is three numbers, each with a spare bit above it, so that one subtraction compares them:
#   bit 31: won   27: spare   26..21: turns   20: spare   19..11: 511 - missing   10: spare
#   9..0: health
cdef u32 WON = 1U << 31
cdef u32 SPARE = 1U << 27 | 1U << 20 | 1U << 10

cdef struct Entry:
    u64 key[MAX_SEATS]  # Exact: the hands, with all else that matters above their cards.
    u32 size
    u32 facts[FACTS]


cdef inline bint at_least_as_good(u32 one, u32 other) noexcept:
    return ((one | SPARE) - (other & ~WON)) & SPARE == SPARE


cdef inline bint implies(u32 known, u32 fact) noexcept:
    """Whether the outcome of `known` holds for the numbers of `fact` too."""
    return at_least_as_good(fact, known) if known & WON else at_least_as_good(known, fact)


@cython.final
cdef class PoolRelaxation:
    """Answers for the positions of one game. Call `pursue` first."""

    cdef Entry *entries
    cdef size_t size, used, most
    cdef Deal deal
    cdef u64 drawn_before[POOL_CARDS + 1]
    cdef int most_damage, queen_from, jack_from
    cdef object spend
    cdef int unreported

    def __cinit__(self, u64 megabytes):
        self.size = FIRST_SIZE
        # While the table doubles, the old one is still there.
        self.most = min(megabytes << 20, <u64>SIZE_MAX) // sizeof(Entry) * 2 // 3
        self.entries = <Entry *>calloc(self.size, sizeof(Entry))
        if not self.entries:
            raise MemoryError

    def __dealloc__(self):
        free(self.entries)

    def pursue(self, Team team not None, int most_damage, int queen_from, int jack_from, spend):
        """No card deals over `most_damage`. The attack is a King's while more than `queen_from`
        damage is missing, then a Queen's down to `jack_from`. `spend(nodes)` may raise."""
        cdef int place
        self.deal = team.deal
        for place in range(self.deal.tavern_size):
            self.drawn_before[place + 1] = self.drawn_before[place] | bit(self.deal.tavern[place])
        self.most_damage, self.queen_from, self.jack_from = most_damage, queen_from, jack_from
        self.spend = spend
        self.unreported = 0

    def allows(self, Team team not None, int missing, int turns):
        """False proves that the team cannot deal `missing` damage in `turns` and live till then."""
        cdef bint won = missing <= 0 or self.search(&team.holdings, missing, min(turns, NO_LIMIT))
        self.report()
        return won

    def fewest_turns(self, Team team not None, int missing):
        """A lower bound that takes no search."""
        cdef int turns = 1
        while turns < NO_LIMIT and self.damage_bound(&team.holdings, turns) < missing:
            turns += 1
        return turns

    cdef int report(self) except -1:
        nodes, self.unreported = self.unreported, 0
        self.spend(nodes)
        return 0

    cdef int search(self, const Holdings *team, int missing, int turns) except -1:
        cdef u32 fact = turns << 21 | (511 - missing) << 11 | team.health
        cdef Entry *entry = self.entry_of(team, False)
        cdef u32 i
        cdef int won
        self.unreported += 1
        if self.unreported >= NODES_A_REPORT:
            self.report()
        if entry:
            for i in range(entry.size):
                if implies(entry.facts[i], fact):
                    return entry.facts[i] & WON != 0
        if self.damage_bound(team, turns) < missing:
            return False
        won = self.any_play_wins(team, missing, turns)
        self.remember(team, fact | WON if won else fact)
        return won

    cdef int any_play_wins(self, const Holdings *team, int missing, int turns) except -1:
        cdef u64 hand = team.hands[team.seat]
        cdef u64 played = hand
        cdef Holdings after
        cdef int left, mills, attack
        while played:
            left = missing - self.damage_of(played)
            if left <= 0:
                return True
            if turns == 1:
                return False  # The whole hand, tried first, deals the most.
            attack = self.attack_while(left)
            for mills in range(count(played & CLUBS) + 1):
                after = team[0]
                finish_turn(&self.deal, &after, played, mills, attack)
                if is_lost(&self.deal, &after):
                    break  # Milling more saves nobody.
                if self.search(&after, left, turns - (turns != NO_LIMIT)):
                    return True
            played = (played - 1) & hand
        return False

    cdef int attack_while(self, int missing) noexcept:
        return 10 if missing <= self.jack_from else 15 if missing <= self.queen_from else 20

    cdef int damage_of(self, u64 played) noexcept:
        cdef u64 choice = doublable(played)
        cdef int total = 0, gain = 0, card, single
        while played:
            card = lowest(played)
            single = min(value(card), self.most_damage)
            total += single
            if choice & bit(card):
                gain = max(gain, min(single, self.most_damage - single))
            played &= played - 1
        return total + gain

    cdef u64 playable(self, const Holdings *team, int turns) noexcept:
        """Every card that can be in the hand to move within `turns`."""
        cdef u64 held = 0, cards
        cdef int turn, end = team.taken, further
        # A card is of use only if its seat moves again, and each Club played may mill one.
        cdef int draws = (turns - self.deal.seats) * self.deal.hand_size
        for turn in range(min(turns, self.deal.seats)):
            held |= team.hands[(team.seat + turn) % self.deal.seats]
        while draws > 0:
            cards = held | self.drawn_before[end] ^ self.drawn_before[team.taken]
            further = min(team.taken + draws + count(cards & CLUBS), self.deal.tavern_size)
            if further <= end:
                return cards
            end = further
        return held

    cdef int damage_bound(self, const Holdings *team, int turns) noexcept:
        """The best cards that can be played in time, with the very best doubled."""
        cdef u64 cards = self.playable(team, turns)
        cdef int attack = self.attack_while(1)
        cdef int lives = 1 + (team.health - 1 + worth(cards & (HEARTS | DIAMONDS))) // attack
        cdef int plays, doubles, total = 0
        if lives < turns:
            turns, cards = lives, self.playable(team, lives)
        plays = turns * self.deal.hand_size
        if self.deal.deck_out_loses:  # Each card played before the last turn is replaced.
            plays = min(plays, self.deal.tavern_size - team.taken - 1 + self.deal.hand_size)
        doubles = min(turns, count(cards & SPADES))
        while cards and plays:
            total += min(value(highest(cards)), self.most_damage)
            if doubles > 0:  # Doubling gains no more than half of the most that counts.
                total += min(value(highest(cards)), self.most_damage // 2)
            cards ^= bit(highest(cards))
            plays -= 1
            doubles -= 1
        return total

    cdef Entry *entry_of(self, const Holdings *team, bint make) noexcept:
        cdef u64 key[MAX_SEATS]
        key[0] = team.hands[0] | <u64>(self.deal.tavern_size - team.taken) << 40
        key[1] = team.hands[1] | <u64>(team.seat | self.most_damage << 2) << 40
        key[2] = team.hands[2] | <u64>self.queen_from << 40
        key[3] = team.hands[3] | <u64>self.jack_from << 40
        return self.entry_with(key, make)

    cdef Entry *entry_with(self, const u64 *key, bint make) noexcept:
        cdef u64 first = mix(mix(mix(mix(key[0]) + key[1]) + key[2]) + key[3]) % self.size
        cdef Entry *entry = NULL
        cdef int probe
        for probe in range(PROBES):
            entry = &self.entries[(first + probe) & (self.size - 1)]
            if not entry.size:
                self.used += make
                break
            if memcmp(entry.key, key, sizeof(entry.key)) == 0:
                return entry
        if not make:
            return NULL
        memset(entry, 0, sizeof(Entry))
        for probe in range(MAX_SEATS):
            entry.key[probe] = key[probe]
        return entry

    cdef int remember(self, const Holdings *team, u32 fact) except -1:
        cdef Entry *entry
        cdef u32 i, kept = 0
        if self.used * 2 > self.size and self.size * 2 <= self.most:
            self.grow()
        entry = self.entry_of(team, True)
        for i in range(entry.size == FACTS, entry.size):  # A full entry loses its oldest fact.
            if not implies(fact, entry.facts[i]):
                entry.facts[kept] = entry.facts[i]
                kept += 1
        entry.facts[kept] = fact
        entry.size = kept + 1
        return 0

    cdef int grow(self) except -1:
        cdef Entry *old = self.entries
        cdef Entry *larger = <Entry *>calloc(self.size * 2, sizeof(Entry))
        cdef size_t i
        if not larger:
            raise MemoryError
        self.entries, self.size, self.used = larger, self.size * 2, 0
        for i in range(self.size // 2):
            if old[i].size:
                self.entry_with(old[i].key, True)[0] = old[i]
        free(old)
        return 0
