# What the small nets see of a position: a list of weight rows to add up.
#
# The list comes in parts, so that the positions after each move can share most of the work.
# Changing anything here, or the summaries of a hand, means retraining the small nets.

from ...engine.core.bitboard cimport (
    CARD_COUNT,
    DIAMONDS,
    FIRST_ROYAL,
    HEARTS,
    ROYALS,
    count,
    lowest,
    u64,
    worth,
)
from ...engine.core.position cimport Position, Setup, all_hands, enemy_of, tavern_card
from .features cimport (
    HAND_ROWS,
    FeatureContext,
    clamp,
    hand_features,
    last_seat,
    measure_fight,
    suit_behind,
)

cdef enum:
    IN_SIGHT = 12  # Cards of the Tavern.
    CLASSES = 32  # Of those cards: each suit of some ranks that are alike.

    PLAYERS = 0
    HAND_SIZE = PLAYERS + 4
    HEALTH_BONUS = HAND_SIZE + 11
    ATTACK_BONUS = HEALTH_BONUS + 12
    COMBINING = ATTACK_BONUS + 11
    HELD_CARD = COMBINING + 4
    TAVERN_CARD = HELD_CARD + CARD_COUNT
    TAVERN_SIZE = TAVERN_CARD + IN_SIGHT * CLASSES
    TAVERN_DIAMONDS = TAVERN_SIZE + 40
    TAVERN_HEARTS = TAVERN_DIAMONDS + 11
    TAVERN_ROYALS = TAVERN_HEARTS + 11
    ENEMY = TAVERN_ROYALS + 12
    NEXT_ENEMIES = ENEMY + 13 * 5
    HEALTH = NEXT_ENEMIES + 25
    ATTACK = HEALTH + 2 * 48
    FLIPS_AND_YIELDS = ATTACK + 2 * 24
    SUPPLY = FLIPS_AND_YIELDS + 3 * 5
    PAYING_HAND = SUPPLY + 4 * (IN_SIGHT + 1)
    HANDS = PAYING_HAND + HAND_ROWS
    LATER_HANDS = HANDS + 2 * HAND_ROWS
    LATER_ROWS = 24 + 11 * 3
    SMALL_FEATURE_COUNT = LATER_HANDS + 2 * LATER_ROWS

    MAX_SMALL_FEATURES = 96  # 40 cards held, 16 summaries of hands, and 27 others.


cdef inline int table_rows(const Setup *setup, const Position *position, int *rows) noexcept nogil:
    """What no move changes."""
    cdef int tier = (enemy_of(setup, position).card - FIRST_ROYAL) >> 2
    rows[0] = PLAYERS + setup.players - 1
    rows[1] = HAND_SIZE + setup.hand_size
    rows[2] = HEALTH_BONUS + clamp((enemy_of(setup, position).health - 10 * tier - 3) // 5, 12)
    rows[3] = ATTACK_BONUS + clamp((enemy_of(setup, position).attack - 5 * tier) // 3, 11)
    rows[4] = COMBINING + 2 * (setup.combo_limit < 6) + (setup.companion_limit < 6)
    return 5


cdef inline int card_rows(u64 cards, int *rows) noexcept nogil:
    """Of cards in any hand."""
    cdef int found = 0
    while cards:
        rows[found] = HELD_CARD + lowest(cards)
        found += 1
        cards &= cards - 1
    return found


cdef inline int tavern_rows(
    const Position *position, FeatureContext *context, int *rows
) noexcept nogil:
    cdef const char *classes = b"\0\4\10\10\14\14\20\20\24\24\24\30\30\34"  # By rank.
    cdef u64 cards = ~(all_hands(position) | position.discard | position.table)  # Or in the castle.
    cdef int diamond_depths = 1 << IN_SIGHT
    cdef int seen = min(position.size, IN_SIGHT)
    cdef int depth, card
    rows[0] = TAVERN_SIZE + min(position.size, 39)
    rows[1] = TAVERN_DIAMONDS + count(cards & DIAMONDS & ~ROYALS)
    rows[2] = TAVERN_HEARTS + count(cards & HEARTS & ~ROYALS)
    rows[3] = TAVERN_ROYALS + clamp(count(cards & ROYALS) - position.enemies, 12)
    for depth in range(seen):
        card = tavern_card(position, depth)
        rows[4 + depth] = TAVERN_CARD + CLASSES * depth + classes[card >> 2] + (card & 3)
        diamond_depths |= (DIAMONDS >> card & 1) << depth
    context.first_diamond = lowest(diamond_depths)
    return 4 + seen


cdef inline int hand_rows(
    const Position *position, const FeatureContext *context, u64 hand, int place, int *rows
) noexcept nogil:
    """`place` counts seats from the one to move. Those that move late are seen only roughly."""
    cdef int block = HANDS + HAND_ROWS * (place or -<int>position.paying)
    if place < 2:
        return hand_features(context, hand, worth(hand), block, rows)
    block = LATER_HANDS + LATER_ROWS * (place - 2)
    rows[0] = block + min(worth(hand) >> 1, 23)
    rows[1] = block + 24 + 3 * count(hand) + min(count(hand & DIAMONDS), 2)
    return 2


cdef inline int fight_rows(
    const Setup *setup, const Position *position, FeatureContext *context, int *rows
) noexcept nogil:
    """The enemy, and every hand but the last. It completes `context`."""
    cdef int suit = measure_fight(setup, position, context)
    cdef int seat = position.seat
    cdef int found = 5
    cdef int place
    rows[0] = ENEMY + 5 * position.enemies + suit
    rows[1] = NEXT_ENEMIES + 5 * suit_behind(setup, position, 1) + suit_behind(setup, position, 2)
    rows[2] = HEALTH + 48 * (suit == 0) + min(context.health, 47)
    rows[3] = ATTACK + 24 * position.paying + min(context.attack, 23)
    rows[4] = FLIPS_AND_YIELDS + 5 * (setup.flips - position.flips) + count(position.yielded)
    for place in range(setup.players - 1):
        found += hand_rows(position, context, position.hands[seat], place, rows + found)
        seat = 0 if seat + 1 == setup.players else seat + 1
    return found


cdef inline int closing_rows(
    const Setup *setup, const Position *position, const FeatureContext *context, u64 paid, int *rows
) noexcept nogil:
    """The last hand, once the cards `paid` have left it."""
    cdef u64 hand = position.hands[last_seat(setup, position)] ^ paid
    cdef int diamonds = min(count((all_hands(position) ^ paid) & DIAMONDS), 3)
    rows[0] = SUPPLY + (IN_SIGHT + 1) * diamonds + context.first_diamond
    return 1 + hand_rows(position, context, hand, setup.players - 1, rows + 1)


cdef inline int all_rows(const Setup *setup, const Position *position, int *rows) noexcept nogil:
    cdef FeatureContext context
    cdef int found = table_rows(setup, position, rows)
    found += card_rows(all_hands(position), rows + found)
    found += tavern_rows(position, &context, rows + found)
    found += fight_rows(setup, position, &context, rows + found)
    return found + closing_rows(setup, position, &context, 0, rows + found)
