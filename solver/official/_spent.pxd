# What follows when the hands are short of Diamonds, and so can draw few cards or none.
# Only the known part of the Tavern is looked at, so what is ruled out here is a blind failure.

from regicide.engine._cardsets cimport (
    DIAMONDS,
    JESTERS,
    ROYALS,
    bit,
    count,
    highest,
    lowest,
    u64,
    value,
    worth,
)
from regicide.engine._position cimport Position, Setup, all_hands, attack_of, tavern_card
from regicide.solver.official._costs cimport least_cost, power_with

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
        drawn += power_with(highest(diamonds), partners & ~JESTERS)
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


cdef inline bint is_spent(const Setup *setup, const Position *position, int target) noexcept nogil:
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


cdef inline bint is_wasteful(const Setup *setup, const Position *position, u64 paid) noexcept nogil:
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
