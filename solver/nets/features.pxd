# What the value nets see of a position whose step is `play`: a list of weight rows to add up.
#
# The list comes in three parts, so that the positions after one turn can share most of the work:
# the Tavern; the rest that a payment leaves alone or only takes rows from; and the summaries of
# the hand that paid last. Changing anything here means retraining the nets.

from ...engine.core.bitboard cimport (
    ACES,
    CARD_COUNT,
    CLUBS,
    DIAMONDS,
    FIRST_ROYAL,
    HEARTS,
    JESTERS,
    SPADES,
    bit,
    count,
    highest,
    lowest,
    u64,
    value,
    worth,
)
from ...engine.core.movegen cimport may_yield
from ...engine.core.position cimport (
    Position,
    Setup,
    all_hands,
    attack_of,
    blocked_suit,
    enemy_of,
    health_left,
    tavern_card,
)

cdef enum:
    # Within the block of one hand.
    HELD = 0
    WORTH = HELD + 11
    REACH = WORTH + 48
    DRAW = REACH + 2 * 32
    GUARD = DRAW + 11 * 4
    SUITS = GUARD + 24
    HAND_ROWS = SUITS + 27

    CARD_BY_BLOCKED_SUIT = 0
    CARD_BY_PLACE = CARD_BY_BLOCKED_SUIT + 5 * CARD_COUNT
    TAVERN_CARD = CARD_BY_PLACE + 4 * CARD_COUNT
    TAVERN_SIZE = TAVERN_CARD + 8 * CARD_COUNT
    TAVERN_SUITS = TAVERN_SIZE + 48
    DIAMOND_GAP = TAVERN_SUITS + 2 * 12
    HEART_DEPTH = DIAMOND_GAP + 2 * 14
    ENEMY = HEART_DEPTH + 20
    NEXT_ENEMIES = ENEMY + 13 * 5
    HEALTH = NEXT_ENEMIES + 25 + 5
    ATTACK = HEALTH + 2 * 48
    TABLE = ATTACK + 32
    SEATING = TABLE + 8
    HAND_SIZE = SEATING + 4 * 6
    HEALTH_BONUS = HAND_SIZE + 11
    ATTACK_BONUS = HEALTH_BONUS + 12
    DISCARDS = ATTACK_BONUS + 11
    SUPPLY = DISCARDS + 24
    HANDS = SUPPLY + 4 * 14
    FEATURE_COUNT = HANDS + 4 * HAND_ROWS

    MAX_FEATURES = 192  # Two for each of 40 cards held, or one in the Tavern, and 50 others.
    NEAR = 18  # Deeper in the Tavern, only the cards from HIGH_CARD up are seen.
    HIGH_CARD = 28


cdef struct FeatureContext:
    # What the summaries of a hand are measured against.
    u64 blocked
    u64 exact  # Cards that would defeat the enemy exactly.
    u64 exact_with_ace
    int health
    int attack
    int hand_size
    int first_diamond  # Its depth in the Tavern.
    int suit_rows  # Where the rows of held cards start, for this enemy.
    int tier


cdef inline int clamp(int number, int size) noexcept nogil:
    return max(0, min(number, size - 1))


cdef inline int best_value(u64 cards) noexcept nogil:
    return value(highest(cards | 1)) - (cards == 0)


cdef inline int best_with_suit(u64 hand, u64 suit) noexcept nogil:
    """About the most valuable play with a card of `suit`; sets of one rank are left out."""
    cdef u64 cards = hand & suit
    cards |= hand & -<u64>(cards & ACES != 0)
    return best_value(cards) + ((cards > ACES) & (hand & ACES != 0))


cdef inline u64 cards_worth(int amount) noexcept nogil:
    # The ranks from this to that one, for each amount from 0 to 21.
    cdef const char *first = b"\0\0\1\2\3\4\5\6\7\10\11\0\0\0\0\13\0\0\0\0\14\0"
    cdef const char *after = b"\0\1\2\3\4\5\6\7\10\11\13\0\0\0\0\14\0\0\0\0\15\0"
    amount = clamp(amount, 22)
    return bit(4 * after[amount]) - bit(4 * first[amount])


cdef inline u64 cards_dealing(int damage, int companion, u64 blocked) noexcept nogil:
    cdef u64 doubling = CLUBS & ~blocked
    cdef u64 cards = cards_worth(damage - companion) & ~doubling
    return cards | cards_worth(damage // 2 - companion) & doubling & <u64>(damage & 1) - 1


cdef inline int tavern_features(
    const Position *position, FeatureContext *context, int *rows
) noexcept nogil:
    cdef const char *bands = b"012233445556666666"
    cdef u64 diamond_depths = <u64>7 << 61
    cdef u64 heart_depths = <u64>1 << 63
    cdef int found = 0
    cdef int depth, card, gap, previous
    for depth in range(position.size):
        card = tavern_card(position, depth)
        rows[found] = TAVERN_CARD + card + CARD_COUNT * (bands[depth] - 48 if depth < NEAR else 7)
        found += (depth < NEAR) | (card >= HIGH_CARD)
        diamond_depths |= (DIAMONDS >> card & 1) << depth
        heart_depths |= (HEARTS >> card & 1) << depth
    rows[found] = TAVERN_SIZE + clamp(position.size, 48)
    rows[found + 1] = TAVERN_SUITS + clamp(count(diamond_depths) - 3, 12)
    rows[found + 2] = TAVERN_SUITS + 12 + clamp(count(heart_depths) - 1, 12)
    rows[found + 3] = HEART_DEPTH + clamp(lowest(heart_depths), 20)
    context.first_diamond = lowest(diamond_depths)
    for gap in range(2):
        previous = lowest(diamond_depths)
        diamond_depths &= diamond_depths - 1
        depth = 13 if previous > 60 else clamp(lowest(diamond_depths) - previous - 1, 14)
        rows[found + 4 + gap] = DIAMOND_GAP + 14 * gap + depth
    return found + 6


cdef inline int suit_behind(
    const Setup *setup, const Position *position, int places
) noexcept nogil:
    return setup.castle[position.enemies - places].card & 3 if position.enemies > places else 4


cdef inline int card_features(
    const Setup *setup, const FeatureContext *context, u64 cards, int place, int *rows
) noexcept nogil:
    """The rows of held cards. `place` counts seats from the one to move."""
    cdef int block = place if setup.players > 1 else context.tier
    cdef int place_rows = CARD_BY_PLACE + CARD_COUNT * block
    cdef int found = 0
    while cards:
        rows[found] = context.suit_rows + lowest(cards)
        rows[found + 1] = place_rows + lowest(cards)
        found += 2
        cards &= cards - 1
    return found


cdef inline int hand_features(
    const FeatureContext *context, u64 hand, int hand_worth, int block, int *rows
) noexcept nogil:
    """The summaries of a hand, among the HAND_ROWS rows from `block` on."""
    cdef u64 plain = hand & ~JESTERS
    cdef int hit = max(
        best_with_suit(plain, plain), 2 * best_with_suit(plain, CLUBS & ~context.blocked)
    )
    cdef u64 with_ace = context.exact_with_ace & -<u64>(hand & ACES != 0)
    cdef bint exact = plain & (context.exact | with_ace) != 0
    cdef int guard = best_with_suit(plain, SPADES & ~context.blocked)
    rows[0] = block + HELD + count(hand)
    rows[1] = block + WORTH + clamp((hand_worth - context.attack + 16) >> 1, 48)
    rows[2] = block + REACH + 32 * exact + clamp(context.health - hit + 4, 32)
    rows[3] = (
        block + DRAW + 4 * clamp(best_with_suit(plain, DIAMONDS), 11)
        + clamp((context.hand_size - count(hand)) >> 1, 4)
    )
    rows[4] = block + GUARD + clamp(context.attack - guard + 3, 24)
    rows[5] = (
        block + SUITS + 9 * min(count(hand & DIAMONDS), 2) + 3 * min(count(hand & HEARTS), 2)
        + min(count(hand & ACES), 2)
    )
    return 6


cdef inline int last_seat(const Setup *setup, const Position *position) noexcept nogil:
    return (position.seat or setup.players) - 1


cdef inline int measure_fight(
    const Setup *setup, const Position *position, FeatureContext *context
) noexcept nogil:
    """Fill in what `hand_features` needs. Returns the suit that is blocked, or 4."""
    context.blocked = blocked_suit(setup, position)
    context.health = health_left(setup, position)
    context.attack = attack_of(setup, position)
    context.exact = cards_dealing(context.health, 0, context.blocked)
    context.exact_with_ace = cards_dealing(context.health, 1, context.blocked)
    context.hand_size = setup.hand_size
    return lowest(context.blocked | 1 << 4)


cdef inline int fight_features(
    const Setup *setup, const Position *position, FeatureContext *context, int *rows
) noexcept nogil:
    """Everything but the Tavern and the last hand's summaries. It completes `context`."""
    cdef int tier = (enemy_of(setup, position).card - FIRST_ROYAL) >> 2
    cdef int suit = measure_fight(setup, position, context)
    cdef int place, seat
    cdef int found = 10
    context.suit_rows = CARD_BY_BLOCKED_SUIT + CARD_COUNT * suit
    context.tier = tier
    rows[0] = ENEMY + 5 * position.enemies + suit
    rows[1] = NEXT_ENEMIES + 5 * suit_behind(setup, position, 1) + suit_behind(setup, position, 2)
    rows[2] = NEXT_ENEMIES + 25 + suit_behind(setup, position, 3)
    rows[3] = HEALTH + 48 * (suit == 0) + clamp(context.health, 48)
    rows[4] = ATTACK + clamp(context.attack, 32)
    rows[5] = TABLE + clamp(count(position.table), 8)
    rows[6] = (
        SEATING + 6 * (setup.players - 1) + 2 * (setup.flips - position.flips)
        + may_yield(setup, position)
    )
    rows[7] = HAND_SIZE + setup.hand_size
    rows[8] = HEALTH_BONUS + clamp((enemy_of(setup, position).health - 10 * tier - 3) // 5, 12)
    rows[9] = ATTACK_BONUS + clamp((enemy_of(setup, position).attack - 5 * tier) // 3, 11)
    seat = position.seat
    for place in range(setup.players):
        found += card_features(setup, context, position.hands[seat], place, rows + found)
        if place < setup.players - 1:
            found += hand_features(
                context, position.hands[seat], worth(position.hands[seat]),
                HANDS + HAND_ROWS * place, rows + found
            )
        seat = 0 if seat + 1 == setup.players else seat + 1
    return found


cdef inline int closing_features(
    const Setup *setup, const Position *position, const FeatureContext *context, u64 paid,
    int kept_worth, int *rows
) noexcept nogil:
    """The summaries of the last hand, once the cards `paid` have left it."""
    cdef u64 hand = position.hands[last_seat(setup, position)] ^ paid
    cdef int diamonds = count((all_hands(position) ^ paid) & DIAMONDS)
    rows[0] = DISCARDS + clamp(count(position.discard | paid) >> 1, 24)
    rows[1] = SUPPLY + 14 * min(diamonds, 3) + clamp(context.first_diamond, 14)
    return 2 + hand_features(
        context, hand, kept_worth, HANDS + HAND_ROWS * (setup.players - 1), rows + 2
    )


cdef inline int all_features(
    const Setup *setup, const Position *position, int *rows
) noexcept nogil:
    cdef FeatureContext context
    cdef int found = tavern_features(position, &context, rows)
    found += fight_features(setup, position, &context, rows + found)
    return found + closing_features(
        setup, position, &context, 0, worth(position.hands[last_seat(setup, position)]),
        rows + found
    )
