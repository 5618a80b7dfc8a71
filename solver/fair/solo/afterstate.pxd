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
    ROYALS,
    SPADES,
    bit,
    count,
    highest,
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
from ..belief cimport (
    DIAMOND_PART,
    HEART_PART,
    SPADE_PART,
    VALUE_PART,
    Belief,
    ExpectedCard,
    SeatBelief,
    guess_of,
    part_of,
    pile_worth,
)
from ..features cimport Features, mark, mark_set, mark_unless_zero

cdef struct Sight:
    # What the player knows before a move.
    const Setup *setup
    const Position *position
    const Belief *belief
    SeatBelief seen

cdef struct Fight:
    # The enemy after a move.
    u64 blocked  # Empty if the enemy has yet to be turned up.
    int health
    int attack


cdef inline int dry_chance(const Sight *sight, u64 cards) noexcept nogil:
    """In sixteenths, rounded up: that these face-down cards, ten at most, hold no Diamond."""
    cdef u64 ways = 16
    cdef u64 out_of = 1
    cdef u64 batch
    cdef int i, taken, size, others
    if cards & sight.seen.known & DIAMONDS:
        return 0
    cards &= ~sight.seen.known
    for i in range(sight.belief.size + 1):
        batch = sight.belief.batches[i] if i < sight.belief.size else sight.position.discard
        if batch & cards:
            batch &= ~sight.position.hands[0]
            size, others = count(batch), count(batch & ~DIAMONDS)
            for taken in range(count(batch & cards)):
                ways *= max(others - taken, 0)
                out_of *= size - taken
    return (ways + out_of - 1) // out_of


cdef inline void mark_tavern(
    Features *features, const Sight *sight, const Position *after
) noexcept nogil:
    cdef ExpectedCard near = 0
    cdef ExpectedCard soon = 0
    cdef ExpectedCard whole = 0
    cdef u64 first_three = 0
    cdef u64 first_six = 0
    cdef int depth, card
    cdef int top = tavern_card(after, 0) if after.size else 0
    for depth in range(min(after.size, 10)):
        card = tavern_card(after, depth)
        whole += sight.seen.guesses[card]
        if depth < 3:
            near, first_three = whole, first_three | bit(card)
        if depth < 6:
            soon, first_six = whole, first_six | bit(card)
    mark(features, part_of(whole, DIAMOND_PART) + 4 >> 3, 12)
    mark(features, part_of(whole, HEART_PART) + 4 >> 3, 12)
    for depth in range(10, after.size):
        whole += sight.seen.guesses[tavern_card(after, depth)]
    mark(features, after.size, 36)
    mark_unless_zero(features, top + 1 if after.size and sight.seen.known >> top & 1 else 0, 52)
    mark(features, dry_chance(sight, first_three), 17)
    mark(features, dry_chance(sight, first_six), 17)
    mark(features, part_of(near, VALUE_PART) // 48, 16)
    mark(features, part_of(soon, VALUE_PART) >> 6, 22)
    mark(features, part_of(soon, SPADE_PART) + 4 >> 3, 8)
    mark(features, part_of(whole, VALUE_PART) // 192, 24)
    mark(features, part_of(whole, DIAMOND_PART) + 8 >> 4, 12)
    mark(features, part_of(whole, HEART_PART) + 8 >> 4, 11)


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
    cdef u64 named = hand & sight.seen.known
    cdef u64 discard = sight.position.discard | after.discard
    cdef ExpectedCard drawn = guess_of(&sight.seen, hand ^ named)
    cdef int total = part_of(drawn, VALUE_PART) >> 4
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
    mark(features, 24 * after.paying + max(0, min((total - owed + 6) // 3, 23)), 48)
    if hand != named:
        mark(features, 8 * min(diamonds, 2) + min(count(hand ^ named), 8) - 1, 24)
        mark(features, 17 * (diamonds > 0) + dry_chance(sight, hand ^ named), 34)
        mark(features, part_of(drawn, VALUE_PART) // (16 * count(hand ^ named)), 16)
    else:
        features.rows += 24 + 34 + 16
    # A payment makes room: about a card for each seven points.
    mark_plays(features, sight.setup, fight, named, total - owed, room + (owed + 6) // 7)
    mark(features, count(after.discard) + 1 >> 1, 20)
    mark(features, 4 * min(count(discard & DIAMONDS), 9) + min(count(discard & ROYALS), 3), 40)
    mark(features, 2 * pile_worth(discard) // max(count(discard), 1), 22)
