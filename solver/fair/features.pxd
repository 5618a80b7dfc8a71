# What the net is shown: the position after a move, as the seat that makes it can foresee it.
#
# Cards that the move draws or heals enter only as guesses, and a new enemy only as one of its
# rank. So a move is valued without sampling. Any change here needs new weights.

from ...engine.core.bitboard cimport (
    ACES,
    CARD_COUNT,
    CLUBS,
    DIAMONDS,
    FIRST_ROYAL,
    JESTERS,
    ROYALS,
    SPADES,
    bit,
    count,
    lowest,
    u64,
    value,
)
from ...engine.core.position cimport (
    FREE_YIELDS,
    MAX_ENEMIES,
    Enemy,
    Position,
    Setup,
    attack_of,
    blocked_suit,
    enemy_of,
    health_left,
    tavern_card,
)
from .belief cimport (
    DIAMOND_PART,
    HEART_PART,
    SPADE_PART,
    VALUE_PART,
    ExpectedCard,
    SeatBelief,
    guess_of,
    part_of,
    pile_worth,
)

cdef enum:
    MAX_ACTIVE = 96  # Ten cards, three royals, and fewer than 80 other groups.
    UNKNOWN_SUIT = 4

cdef struct Features:
    int size
    int rows  # Of the net, in the groups so far.
    int stage  # Which output weights apply.
    bint doomed  # The seat can see that it will not be able to pay.
    int active[MAX_ACTIVE]


cdef inline void mark(Features *features, int which, int size) noexcept nogil:
    """Add a group of `size` features, of which one is on."""
    features.active[features.size] = features.rows + max(0, min(which, size - 1))
    features.size += 1
    features.rows += size


cdef inline void mark_unless_zero(Features *features, int which, int size) noexcept nogil:
    mark(features, which - 1, size)
    features.size -= which == 0


cdef inline void mark_set(Features *features, u64 members, int size) noexcept nogil:
    while members:
        features.active[features.size] = features.rows + lowest(members)
        features.size += 1
        members &= members - 1
    features.rows += size


cdef inline u64 damages_in_reach(const Setup *setup, u64 hand, u64 blocked) noexcept nogil:
    """Roughly, the damage that one play can deal, as a set of numbers."""
    cdef u64 clubs = CLUBS & ~blocked
    cdef u64 rest = hand & ~JESTERS
    cdef u64 reach = 1
    cdef u64 aces, group
    cdef int card, power, doubled
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        power, doubled = value(card), clubs >> card & 1
        aces = hand & ACES & ~bit(card) if setup.companions >> card & 1 else 0
        reach |= bit(power << doubled)
        reach |= <u64>(aces & ~clubs != 0) << (power + 1 << doubled)
        reach |= <u64>(aces & clubs != 0) << 2 * (power + 1)
        group = rest & ACES << (card & ~3)
        if group and 2 <= power <= 10 and 2 * power <= setup.combo_limit:
            reach |= bit(2 * power << doubled)
            if power * (count(group) + 1) <= setup.combo_limit:
                reach |= bit(power * (count(group) + 1) << doubled)
    return reach


cdef inline int mark_hand(
    Features *features, const SeatBelief *seen, u64 hand, u64 blocked
) noexcept nogil:
    """Returns what the hand is likely to be worth."""
    cdef u64 named = hand & seen.known
    cdef ExpectedCard drawn = guess_of(seen, hand ^ named)
    cdef int total = part_of(drawn, VALUE_PART) >> 4
    cdef int suit, amount
    cdef u64 cards
    mark_set(features, named, CARD_COUNT)
    for suit in range(4):
        cards = named & CLUBS << suit
        amount = pile_worth(cards)
        total += amount
        mark(features, 12 * (blocked >> suit & 1) + min((amount + 2) // 3, 11), 24)
    mark(features, 11 * min(count(named & DIAMONDS & ~blocked), 2) + count(hand), 33)
    mark(features, 9 * min(count(named & DIAMONDS), 2) + min(count(hand ^ named), 8), 27)
    mark_unless_zero(features, part_of(drawn, DIAMOND_PART) + 3 >> 2, 12)
    mark(features, total // 3, 36)
    return total


cdef inline void mark_piles(
    Features *features, const SeatBelief *seen, const Position *after, u64 discard
) noexcept nogil:
    cdef ExpectedCard soon = 0
    cdef ExpectedCard whole = 0
    cdef int depth
    cdef int top = tavern_card(after, 0) if after.size else 0
    for depth in range(min(after.size, 5)):
        soon += seen.guesses[tavern_card(after, depth)]
    for depth in range(after.size):
        whole += seen.guesses[after.tavern[depth]]
    mark(features, after.size, 36)
    mark_unless_zero(features, top + 1 if after.size and seen.known >> top & 1 else 0, 54)
    mark(features, part_of(soon, VALUE_PART) >> 6, 18)
    mark(features, part_of(soon, DIAMOND_PART) >> 2, 13)
    mark(features, part_of(whole, VALUE_PART) >> 7, 32)
    mark(features, part_of(whole, DIAMOND_PART) + 8 >> 4, 11)
    mark(features, part_of(whole, HEART_PART) + 8 >> 4, 11)
    mark(features, part_of(whole, SPADE_PART) + 8 >> 4, 11)
    mark(features, count(after.discard) + 1 >> 1, 20)
    mark(features, count(discard & ROYALS), 8)
    mark(features, count(discard & DIAMONDS), 12)
    mark(features, 2 * pile_worth(discard) // max(count(discard), 1), 22)
    mark(features, pile_worth(after.table) // 5, 10)


cdef inline void mark_partners(
    Features *features, const Setup *setup, const SeatBelief *seen, const Position *after, int seat,
    int attack
) noexcept nogil:
    cdef int other, turn
    cdef u64 hand
    cdef ExpectedCard guess
    cdef int waiting = (after.seat - seat + setup.players) % setup.players
    mark(features, 4 * waiting + 2 * after.paying + (after.yielded >> seat & 1), 16)
    mark(features, count(after.yielded), 5)
    for turn in range(1, setup.players):
        other = seat + turn - (setup.players if seat + turn >= setup.players else 0)
        hand = after.hands[other]
        guess = guess_of(seen, hand)
        mark(features, count(hand), 9)
        mark(features, (part_of(guess, VALUE_PART) >> 4) - attack + 21 >> 2, 20)
        mark(features, part_of(guess, DIAMOND_PART) >> 2, 11)
        hand &= seen.known & ROYALS
        mark_unless_zero(features, lowest(hand) - FIRST_ROYAL + 1 if hand else 0, 12)


cdef inline void describe(
    const Setup *setup, const Position *before, const SeatBelief *seen, const Position *after,
    Features *features
) noexcept nogil:
    """The features of `after`, which follows a move from `before` and is not won."""
    cdef const Enemy *enemy = enemy_of(setup, after)
    cdef int tier = enemy.card - FIRST_ROYAL >> 2
    cdef u64 peers = 0
    cdef int i
    for i in range(after.enemies, max(after.enemies - 4, 0), -1):
        peers |= bit(setup.castle[i].card) & ACES << (enemy.card & ~3)
    cdef bint faced = after.enemies == before.enemies or count(peers) == 1
    cdef u64 blocked = blocked_suit(setup, after) if faced else 0
    cdef int suit = lowest(blocked) if blocked else UNKNOWN_SUIT + faced
    cdef u64 hand = after.hands[before.seat]
    cdef int health = health_left(setup, after)
    cdef int attack = attack_of(setup, after)
    cdef int flips = setup.flips - after.flips
    cdef u64 reach = damages_in_reach(setup, hand & seen.known, blocked) >> min(health, 63)

    features.size = features.rows = 0
    features.stage = after.enemies - 1
    cdef int total = mark_hand(features, seen, hand, blocked)
    features.doomed = after.paying and total < attack and not flips and not hand & ~seen.known
    mark(features, 3 * (after.enemies - 1) + flips, 3 * MAX_ENEMIES)
    mark(features, 6 * tier + suit, 18)
    mark_set(features, (peers ^ (bit(enemy.card) if faced else 0)) >> FIRST_ROYAL, MAX_ENEMIES)
    mark(features, health if health <= 40 else 36 + health // 8, 47)
    mark(features, 27 * after.paying + min(attack, 26), 54)
    mark(features, 20 * after.paying + max(0, min((total - attack + 6) // 3, 19)), 40)
    mark(features, 3 * after.paying + <int>(reach != 0) + <int>(reach & 1), 6)
    mark_piles(features, seen, after, before.discard | after.discard)

    # Each table option is 0 at its standard value.
    mark_unless_zero(features, (enemy.health - 10 * tier + 2) // 5 ^ 4, 15)
    mark_unless_zero(features, (enemy.attack - 5 * tier + 1) // 2 ^ 5, 15)
    mark_unless_zero(features, setup.hand_size ^ 9 - setup.players, 15)
    mark_unless_zero(features, 0 if setup.yielding > FREE_YIELDS else setup.yielding, 2)
    if setup.players > 1:
        mark_unless_zero(features, after.shield + 2 >> 2 if blocked == SPADES else 0, 5)
        mark(features, count(JESTERS & (before.discard | after.discard | after.table)), 3)
        mark_partners(features, setup, seen, after, before.seat, attack)
