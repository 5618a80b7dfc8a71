# The least worth of cards that defeating enemies uses up, when only some cards can be played.

from regicide.engine._cardsets cimport (
    ACES,
    CLUBS,
    JESTERS,
    SPADES,
    bit,
    highest,
    lowest,
    u64,
    value,
    worth,
)
from regicide.engine._position cimport Enemy, Position, Setup
from regicide.solver.official._question cimport LOW_CARDS, hardest_hit, hit_led_by


cdef inline int power_with(int card, u64 cards) noexcept nogil:
    """No play from `cards`, which has no Jester, is worth more if `card` is in it."""
    return hit_led_by(card, cards, bit(card)) // 2


cdef inline int most_doubled(u64 cards) noexcept nogil:
    """The worth of the Clubs, and of all that could be played with one."""
    cdef u64 clubs = cards & CLUBS
    cdef u64 ranks = (clubs & LOW_CARDS) * 15  # Each low Club, spread over its four suits.
    cdef u64 doubled = cards & (clubs | ranks | ACES) if clubs else 0
    cdef u64 others = cards ^ doubled
    return worth(doubled) + (value(highest(others)) if others and clubs & ACES else 0)


cdef inline int most_shielded(u64 cards, int plays, int attack) noexcept nogil:
    """The most that so many plays with Spades could take off one `attack` each."""
    cdef u64 spades = cards & SPADES
    cdef int powers[13]
    cdef int found = 0
    cdef int total = 0
    cdef int power, place
    while spades:
        power, place = min(attack, power_with(lowest(spades), cards)), found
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
        if attack > 0 and health > hardest_hit(plain, CLUBS & ~blocked):
            cost += attack
            if blocked != SPADES:
                shieldable += 1
                fiercest = max(fiercest, attack)
    return cost - most_doubled(plain) - most_shielded(plain, shieldable, fiercest)
