# What the solo net is shown: an afterstate, the position after a move and before its luck.
#
# Cards that the move draws or heals enter only as guesses, and a new enemy only as one of its rank.
# Flips are left out: the net has a head for each number. Any change here needs new weights.

from ....engine.core.bitboard cimport (
    ACES,
    CLUBS,
    DIAMONDS,
    FIRST_JESTER,
    FIRST_ROYAL,
    HEARTS,
    SPADES,
    bit,
    count,
    lowest,
    u64,
    value,
    worth,
)
from ....engine.core.movegen cimport MAX_PLAYS, Move, plays_from
from ....engine.core.position cimport (
    MAX_ENEMIES,
    NO_YIELDS,
    Enemy,
    Position,
    Setup,
    attack_of,
    enemy_of,
    health_left,
    tavern_card,
)
from ..belief cimport pile_worth
from ..features cimport Features, mark, mark_set, mark_unless_zero
from .sight cimport (
    CLUB_PART,
    DIAMOND_PART,
    HEART_PART,
    ROYAL_PART,
    SPADE_PART,
    WHOLE,
    Sight,
    Tally,
    add,
    chance_of_none,
    guess_of,
    part_of,
    share_of,
    tally_of,
    value_of,
)

cdef struct Fight:
    # The enemy after a move.
    u64 blocked  # Empty if the enemy has yet to be turned up.
    int health
    int attack


cdef inline void mark_digits(Features *features, int number, int base, int size) noexcept nogil:
    """Two groups, so that a large number is told exactly by few features."""
    mark(features, number // base, size)
    mark_unless_zero(features, number % base if number < base * size else 0, base - 1)


cdef inline void mark_tavern(
    Features *features, const Sight *sight, const Position *after
) noexcept nogil:
    cdef Tally whole = Tally(0, 0)
    cdef Tally near = whole
    cdef Tally soon = whole
    cdef Tally ten = whole
    cdef u64 first_three = 0
    cdef u64 first_six = 0
    cdef u64 first_ten = 0
    cdef int depth, card
    cdef int top = tavern_card(after, 0) if after.size else 0
    for depth in range(min(after.size, 10)):
        card = tavern_card(after, depth)
        add(&whole, sight.guesses[card])
        ten, first_ten = whole, first_ten | bit(card)
        if depth < 3:
            near, first_three = whole, first_ten
        if depth < 6:
            soon, first_six = whole, first_ten
    for depth in range(10, after.size):
        add(&whole, sight.guesses[tavern_card(after, depth)])
    mark(features, after.size, 36)
    mark_unless_zero(features, top + 1 if after.size and sight.known >> top & 1 else 0, 52)
    mark(features, chance_of_none(sight, first_three, DIAMOND_PART), 17)
    mark(features, chance_of_none(sight, first_six, DIAMOND_PART), 17)
    mark_unless_zero(features, chance_of_none(sight, first_ten, DIAMOND_PART), 16)
    mark(features, value_of(near) // (3 * WHOLE), 16)
    mark(features, value_of(soon) // (3 * WHOLE), 28)
    mark(features, part_of(soon.worths, SPADE_PART) // (4 * WHOLE), 10)
    mark(features, part_of(soon.worths, CLUB_PART) // (4 * WHOLE), 10)
    mark(features, value_of(ten) // (5 * WHOLE), 26)
    mark(features, (3 * part_of(ten.counts, DIAMOND_PART) + 32) // WHOLE, 18)
    mark(features, (2 * part_of(ten.counts, HEART_PART) + 32) // WHOLE, 12)
    mark_digits(features, value_of(whole) // (3 * WHOLE), 4, 24)
    mark(features, (2 * part_of(whole.counts, DIAMOND_PART) + 32) // WHOLE, 22)
    mark(features, part_of(whole.worths, DIAMOND_PART) // (6 * WHOLE), 14)
    mark(features, part_of(whole.worths, HEART_PART) // (5 * WHOLE), 16)
    mark(features, part_of(whole.worths, SPADE_PART) // (6 * WHOLE), 14)
    mark(features, part_of(whole.worths, CLUB_PART) // (6 * WHOLE), 14)


cdef inline Tally discard_after(const Sight *sight, const Position *after) noexcept nogil:
    cdef Tally total = sight.discard
    cdef u64 before = sight.position.discard
    if before & ~after.discard:
        total = share_of(total, count(before & after.discard))
    add(&total, tally_of(after.discard & ~before))
    return total


cdef inline Fight describe_scene(
    const Sight *sight, const Position *after, Features *features
) noexcept nogil:
    """Begin the features of `after`, which is not won, with those that all payments share."""
    cdef const Setup *setup = sight.setup
    cdef const Enemy *enemy = enemy_of(setup, after)
    cdef int tier = enemy.card - FIRST_ROYAL >> 2
    cdef u64 peers = 0
    cdef int i
    for i in range(after.enemies, max(after.enemies - 4, 0), -1):
        peers |= bit(setup.castle[i].card) & ACES << (enemy.card & ~3)
    cdef bint faced = after.enemies == sight.position.enemies or count(peers) == 1
    cdef Fight fight = Fight(
        enemy.suit if faced else 0, health_left(setup, after), attack_of(setup, after)
    )
    cdef int size_class = max(0, min(setup.hand_size - 5, 3))
    cdef int health = fight.health if fight.health <= 40 else min(36 + fight.health // 8, 46)

    features.size = features.rows = 0
    features.stage = after.enemies - 1
    mark(features, MAX_ENEMIES * size_class + after.enemies - 1, 4 * MAX_ENEMIES)
    mark(features, 5 * tier + (enemy.card & 3 if faced else 4), 15)
    peers ^= bit(enemy.card) if faced else 0
    mark(features, 16 * faced + (peers >> (enemy.card & ~3)), 32)
    mark(features, 47 * (fight.blocked == CLUBS) + health, 94)
    mark(features, 27 * after.paying + min(fight.attack, 26), 54)
    cdef int played = min(pile_worth(after.table) // 6, 6)
    mark(features, 3 * played + min(count(after.table & DIAMONDS), 2), 21)
    mark_tavern(features, sight, after)

    # Each table option is 0 at its standard value.
    mark_unless_zero(features, (enemy.health - 10 * tier + 2) // 5 ^ 4, 15)
    mark_unless_zero(features, (enemy.attack - 5 * tier + 1) // 2 ^ 5, 15)
    mark_unless_zero(features, setup.hand_size ^ 8, 15)
    mark_unless_zero(features, setup.yielding > NO_YIELDS, 1)
    mark_unless_zero(features, min(setup.combo_limit // 2, 15) ^ 5, 15)
    mark_unless_zero(features, 10 - min(setup.companion_limit // 2, 10), 10)
    mark_unless_zero(features, sight.belief.pool & sight.position.discard != 0, 1)
    return fight


cdef inline void mark_plays(
    Features *features, const Setup *setup, const Fight *fight, u64 hand, int spare, int room
) noexcept nogil:
    """What the next play could do. `spare` is the hand's worth once any attack is paid."""
    cdef Move plays[MAX_PLAYS]
    cdef u64 play, powers
    cdef u64 diamonds = hand & DIAMONDS
    cdef int i, power, damage, left, slack
    cdef int kills = 0  # Bits: with a draw, with a Diamond kept, with neither; then those, exact.
    cdef int hardest = 0
    cdef int draw = 0
    cdef int heal = 0
    cdef int after_kill = -1
    cdef int after_hit = -99
    cdef int after_draw = -99
    cdef int after_keeping = -99  # A Diamond, that is.
    for i in range(plays_from(setup, hand, plays)):
        play = plays[i]
        power, powers = worth(play), play & ~fight.blocked
        left = spare - power
        if left < 0:
            continue
        damage = power << (powers & CLUBS != 0)
        hardest = max(hardest, damage)
        if damage >= fight.health:
            kills |= (1 if powers & DIAMONDS else 2 if diamonds & ~play else 4) << (
                3 * (damage == fight.health)
            )
            after_kill = max(after_kill, left)
            slack = left
        else:
            slack = left - max(fight.attack - (power if powers & SPADES else 0), 0)
            after_hit = max(after_hit, slack)
        if powers & DIAMONDS:
            draw = max(draw, min(power, room + count(play)))
            after_draw = max(after_draw, slack + 6 * min(power, room + count(play)))
        elif diamonds & ~play:
            after_keeping = max(after_keeping, slack - value(lowest(diamonds & ~play)))
        if powers & HEARTS and slack >= 0:
            heal = max(heal, power)
    mark(features, kills, 64)
    mark_unless_zero(features, (after_kill + 4) // 4, 14)
    mark(features, (fight.health - hardest + 3) // 2 if not kills else 0, 18)
    mark(features, (after_hit + 9) // 3, 20)
    mark(features, draw, 9)
    mark_unless_zero(features, max(after_draw + 8, 0) // 4, 18)
    mark_unless_zero(features, max(after_keeping + 9, 0) // 3, 16)
    mark_unless_zero(features, (heal + 1) // 2, 8)


cdef inline void describe_hand(
    const Sight *sight, const Position *after, const Fight *fight, Features *features
) noexcept nogil:
    """Add the rest: the hand and the discard pile."""
    cdef u64 hand = after.hands[0]
    cdef u64 named = hand & sight.known
    cdef Tally discard = discard_after(sight, after)
    cdef Tally drawn = guess_of(sight, hand ^ named)
    cdef int total = value_of(drawn) // WHOLE
    cdef int owed = fight.attack * after.paying
    cdef int diamonds = min(count(named & DIAMONDS), 3)
    cdef int room = sight.setup.hand_size - count(hand)
    cdef int suit, amount
    mark_set(features, named & ~fight.blocked if after.paying else 0, FIRST_JESTER)
    mark_set(features, 0 if after.paying else named & ~fight.blocked, FIRST_JESTER)
    mark_set(features, named & fight.blocked, FIRST_JESTER)
    for suit in range(4):
        amount = pile_worth(named & CLUBS << suit)
        total += amount
        mark(features, 12 * (fight.blocked >> suit & 1) + min((amount + 2) // 3, 11), 24)
    features.doomed = total < owed and hand == named
    mark(features, 11 * (diamonds + 4 * (fight.blocked == DIAMONDS)) + count(hand), 88)
    mark(features, 32 * after.paying + max(0, min((total - owed + 6) // 3, 31)), 64)
    if hand != named:
        mark(features, 8 * min(diamonds, 2) + min(count(hand ^ named), 8) - 1, 24)
        mark(features, 17 * (diamonds > 0) + chance_of_none(sight, hand ^ named, DIAMOND_PART), 34)
        mark(features, 2 * value_of(drawn) // (WHOLE * count(hand ^ named)), 28)
        mark(features, part_of(drawn.worths, DIAMOND_PART) // (3 * WHOLE), 10)
        mark(features, part_of(drawn.worths, HEART_PART) // (3 * WHOLE), 10)
        mark(features, part_of(drawn.worths, SPADE_PART) // (3 * WHOLE), 10)
        mark(features, part_of(drawn.worths, CLUB_PART) // (3 * WHOLE), 10)
    else:
        features.rows += 24 + 34 + 28 + 4 * 10
    # A payment makes room: about a card for each seven points.
    mark_plays(features, sight.setup, fight, named, total - owed, room + (owed + 6) // 7)
    mark(features, count(after.discard), 40)
    mark(features, (2 * part_of(discard.counts, DIAMOND_PART) + 32) // WHOLE, 20)
    mark(features, (part_of(discard.counts, HEART_PART) + 32) // WHOLE, 12)
    mark(features, (part_of(discard.counts, ROYAL_PART) + 32) // WHOLE, 8)
    mark(features, 4 * value_of(discard) // (WHOLE * max(count(after.discard), 1)), 44)


cdef inline void describe(
    const Sight *sight, const Position *after, Features *features
) noexcept nogil:
    cdef Fight fight = describe_scene(sight, after, features)
    describe_hand(sight, after, &fight, features)
