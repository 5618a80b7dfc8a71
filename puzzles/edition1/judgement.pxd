# What the frozen player thinks that cards and positions are worth. A point of damage is 10.

from ...engine.core.bitboard cimport ACES, DIAMONDS, HEARTS, JESTERS, ROYALS, count, u64, worth
from ...engine.core.position cimport Position, Setup, all_hands, attack_of, health_left


cdef inline int judge_cards(u64 cards) noexcept nogil:
    return (
        12 * worth(cards)
        + 6 * worth(cards & DIAMONDS)
        + 5 * count(cards)
        + 20 * count(cards & DIAMONDS)
        + 70 * count(cards & ACES)
        + 110 * count(cards & JESTERS)
    )


cdef inline int judge(const Setup *setup, const Position *position) noexcept nogil:
    cdef u64 held = all_hands(position)
    cdef int diamonds = count(held & DIAMONDS)
    cdef int attack = attack_of(setup, position)
    cdef int score = judge_cards(held)
    cdef int i
    # The work that is left.
    score -= 10 * health_left(setup, position) + 25 * attack + 60 * position.enemies
    for i in range(1, position.enemies):
        score -= 10 * setup.castle[i].health + 25 * setup.castle[i].attack
    # The means to refill a hand, and the Tavern.
    score += 250 * (diamonds > 0) + 40 * (diamonds > 1) + 11 * min(10, worth(held & DIAMONDS))
    score += 27 * min(position.size, 12) + 16 * position.size + 10 * (held & HEARTS != 0)
    score -= 4 * worth(position.discard & ROYALS)
    # The danger that the next attack cannot be paid.
    score -= 37 * max(0, attack + 8 - worth(position.hands[position.seat]))
    # A flip loses its worth as the game goes on, so that endgames have none left.
    if position.enemies > 4:
        score += (setup.flips - position.flips) * (200 + 70 * position.enemies)
    else:
        score -= (setup.flips - position.flips) * 70
    return score
