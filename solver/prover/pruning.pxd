# Forward pruning for hands that are short of Diamonds, and so can draw few cards or none.
# Only the known part of the Tavern is looked at, so its failures hold under the partial key.

from ...engine.core.bitboard cimport (
    ACES,
    CLUBS,
    DIAMONDS,
    JESTERS,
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
from ...engine.core.position cimport Enemy, Position, Setup, all_hands, attack_of, tavern_card
from .problem cimport hardest_hit, hit_led_by, low_cards


cdef inline int power_with(const Setup *setup, int card, u64 cards) noexcept nogil:
    """No play from `cards`, which has no Jester, is worth more if `card` is in it."""
    return hit_led_by(setup, card, cards, bit(card)) // 2


cdef inline int most_doubled(const Setup *setup, u64 cards) noexcept nogil:
    """The worth of the Clubs, and of all that could be played with one."""
    cdef u64 clubs = cards & CLUBS
    cdef u64 ranks = (clubs & low_cards(setup)) * 15  # Each low Club, spread over its four suits.
    cdef u64 doubled = cards & (clubs | ranks | ACES) if clubs else 0
    cdef u64 others = cards ^ doubled
    return worth(doubled) + (value(highest(others)) if others and clubs & ACES else 0)


cdef inline int most_shielded(const Setup *setup, u64 cards, int plays, int attack) noexcept nogil:
    """The most that so many plays with Spades could take off one `attack` each."""
    cdef u64 spades = cards & SPADES
    cdef int powers[13]
    cdef int found = 0
    cdef int total = 0
    cdef int power, place
    while spades:
        power, place = min(attack, power_with(setup, lowest(spades), cards)), found
        while place and powers[place - 1] > power:
            powers[place] = powers[place - 1]
            place -= 1
        powers[place] = power
        found += 1
        spades &= spades - 1
    for place in range(max(found - plays, 0), found):
        total += powers[place]
    return total


cdef inline int least_cost(
    const Setup *setup, const Position *position, u64 cards, int target
) noexcept nogil:
    """What must be played or paid, from the next play on, to get down to `target` enemies.

    An enemy takes its health, less what Clubs double. Unless one play could defeat it, it attacks
    at least once, and only the Spades of its first play lower that. No card serves twice.
    """
    cdef const Enemy *enemy
    cdef u64 plain = cards & ~JESTERS
    cdef u64 blocked
    cdef int cost = 0
    cdef int shieldable = 0
    cdef int fiercest = 0
    cdef int enemies, health, attack
    for enemies in range(position.enemies, target, -1):
        enemy = &setup.castle[enemies]
        health, attack = enemy.health, enemy.attack
        blocked = 0 if cards & JESTERS else enemy.suit
        if enemies == position.enemies:
            blocked = 0 if position.table & JESTERS else blocked
            health -= position.damage
            attack -= 0 if blocked == SPADES else position.shield
        cost += health
        if attack > 0 and health > hardest_hit(setup, plain, CLUBS & ~blocked):
            cost += attack
            if blocked != SPADES:
                shieldable += 1
                fiercest = max(fiercest, attack)
    return cost - most_doubled(setup, plain) - most_shielded(setup, plain, shieldable, fiercest)


cdef enum:
    ANY_NUMBER = -1


cdef inline int most_drawn(const Setup *setup, const Position *position) noexcept nogil:
    """How many cards the Diamonds in hand can draw, if they cannot get to one in the Tavern."""
    cdef u64 diamonds = all_hands(position) & DIAMONDS
    cdef u64 partners = all_hands(position) | ROYALS
    cdef int plain = 0
    cdef int drawn = 0
    cdef int seat
    while diamonds and plain < position.size - position.healed:
        if bit(tavern_card(position, plain)) & DIAMONDS:
            break
        partners |= bit(tavern_card(position, plain))
        plain += 1
    for seat in range(setup.players if count(diamonds) == 1 else 0):
        if position.hands[seat] & diamonds:
            partners = position.hands[seat]  # Nothing is drawn before the only Diamond is played.
    while diamonds and drawn <= plain:
        drawn += power_with(setup, highest(diamonds), partners & ~JESTERS)
        diamonds ^= bit(highest(diamonds))
    return drawn if drawn <= plain else ANY_NUMBER


cdef inline bint may_afford(
    const Setup *setup, const Position *position, u64 held, u64 coming, int drawn, int target
) noexcept nogil:
    """Whether `held`, with any `drawn` of `coming`, could get down to `target` enemies."""
    cdef int cost = least_cost(setup, position, held | coming, target)
    coming &= ~JESTERS
    while coming and drawn:
        held |= bit(highest(coming))
        coming &= ~held
        drawn -= 1
    return cost + (attack_of(setup, position) if position.paying else 0) <= worth(held)


cdef inline bint fails_resource_bound(
    const Setup *setup, const Position *position, int target
) noexcept nogil:
    """Whether the cards that can ever be held are worth too little to get down to `target`.

    Royals that fall exactly may be drawn too. That of Diamonds could draw much more, so it is
    enough to defeat that one with a Diamond still in hand.
    """
    cdef u64 held = all_hands(position)
    cdef u64 coming = 0
    cdef int drawn = ANY_NUMBER if position.flips < setup.flips else most_drawn(setup, position)
    cdef int depth, enemies
    if drawn == ANY_NUMBER:
        return False
    for depth in range(drawn):
        coming |= bit(tavern_card(position, depth))
    for enemies in range(position.enemies if drawn else 0, target + 1, -1):
        if setup.castle[enemies].suit != DIAMONDS:
            coming |= bit(setup.castle[enemies].card)
        elif count(held & DIAMONDS) > 1:
            return not may_afford(setup, position, held, coming, drawn, enemies - 1)
        elif may_afford(setup, position, held & ~DIAMONDS, 0, 0, enemies - 1):
            return False
    return not may_afford(setup, position, held, coming, drawn, target)


cdef inline bint fails_immunity_bound(
    const Setup *setup, const Position *position, int target
) noexcept nogil:
    """Whether the cards in hand are worth too little for the enemies of Diamonds that come next.

    With no flip and no Jester, nothing can be drawn until the last of those has fallen.
    """
    cdef u64 held = all_hands(position)
    cdef int enemies = position.enemies
    if position.flips < setup.flips or (held | position.table) & JESTERS:
        return False
    while enemies > target and setup.castle[enemies].suit == DIAMONDS:
        enemies -= 1
    return enemies < position.enemies and not may_afford(setup, position, held, 0, 0, enemies)


cdef inline bint is_dominated_payment(
    const Setup *setup, const Position *position, u64 paid
) noexcept nogil:
    """Whether a payment ends all drawing, and would cover the attack without its cheapest card.

    The smaller payment is then as good: a card that is kept need never be played, and matters
    otherwise only to a draw.
    """
    return (
        not all_hands(position) & ~paid & DIAMONDS
        and position.flips == setup.flips
        and worth(paid) - (0 if paid & JESTERS else value(lowest(paid)))
        >= attack_of(setup, position)
    )
