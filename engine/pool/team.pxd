# The team's side of a turn: healing, milling, the royal's attack and the draw.
# The search and PoolState both play by these functions.

from ..core.bitboard cimport DIAMONDS, HEARTS, SPADES, bit, count, u64, u8, worth

cdef enum:
    MAX_SEATS = 4
    POOL_CARDS = 40

# What stays the same from turn to turn.
cdef struct Deal:
    u8 tavern[POOL_CARDS]
    int tavern_size
    int hand_size
    int seats
    bint deck_out_loses

cdef struct Holdings:
    u64 hands[MAX_SEATS]
    int taken  # From the top of the Tavern, by drawing or milling.
    int seat
    int health


cdef inline u64 doublable(u64 played) noexcept nogil:
    """The cards of a play that may be doubled: those with a Spade beside them."""
    cdef u64 spades = played & SPADES
    if not spades:
        return 0
    return played if spades & (spades - 1) else played ^ spades


cdef inline int health_after(int health, u64 played, int attack) noexcept nogil:
    return health + worth(played & HEARTS) - max(0, attack - worth(played & DIAMONDS))


cdef inline void finish_turn(
    const Deal *deal, Holdings *team, u64 played, int mills, int attack
) noexcept nogil:
    """All that follows the attacks of a play that did not win."""
    cdef u64 hand = team.hands[team.seat] & ~played
    team.health = health_after(team.health, played, attack)
    team.taken = min(team.taken + mills, deal.tavern_size)
    if team.health <= 0:
        team.hands[team.seat] = hand
        return
    while count(hand) < deal.hand_size and team.taken < deal.tavern_size:
        hand |= bit(deal.tavern[team.taken])
        team.taken += 1
    team.hands[team.seat] = hand
    team.seat = team.seat + 1 if team.seat + 1 < deal.seats else 0


cdef inline bint is_lost(const Deal *deal, const Holdings *team) noexcept nogil:
    """Given that a royal still lives."""
    return (
        team.health <= 0
        or not team.hands[team.seat]
        or (deal.deck_out_loses and team.taken == deal.tavern_size)
    )


cdef class Team:
    cdef Deal deal
    cdef Holdings holdings

    cdef Team copy(self)
