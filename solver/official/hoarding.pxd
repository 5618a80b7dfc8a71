# What a greedy search adds to the net's score, to bring a strong hand to a wall (see wall.pyx).
#
# The nets see only two enemies ahead, and spend the very cards that the wall will need.

from ...engine.core.bitboard cimport ACES, CLUBS, FIRST_ROYAL, ROYALS, bit, lowest, u64, value
from ...engine.core.position cimport Position, tavern_card
from ..prover.problem cimport Problem

cdef enum:
    # In a small net's score, where 1 is 1,024.
    HELD = 50  # For each point of strength in the hand.
    IN_REACH = 100  # For each point of a Queen or King that is held, or may soon be.
    ENEMY = 900  # Or the search would stay where it has not yet had to spend anything.
    SHORTFALL = 5_000  # Of every position before the wall, so that those in it come first.
    SOON = 2  # Cards of the Tavern.


cdef inline int strength(u64 cards) noexcept nogil:
    """From 0 to 10 for each card. The Seven of Clubs is the least that counts."""
    cdef int total = 0
    cdef int card
    while cards:
        card = lowest(cards)
        total += max(0, min(value(card) * (6 if bit(card) & CLUBS else 4) // 3 - 12, 10))
        cards &= cards - 1
    return total


cdef inline int hoard_score(Problem problem, const Position *position, int wall) noexcept nogil:
    """`wall` is the number of enemies left at its start."""
    cdef u64 near = position.hands[0]
    cdef int depth
    if position.enemies < wall or position.enemies == wall and position.damage:
        return 0
    near |= problem.bounds_of[position.enemies].castle & ~problem.bounds_of[wall].castle
    for depth in range(min(position.size, SOON) if position.enemies > wall else 0):
        near |= bit(tavern_card(position, depth))
    return (
        HELD * strength(position.hands[0])
        + IN_REACH * strength(near & ROYALS & ~(ACES << FIRST_ROYAL))
        - ENEMY * max(position.enemies - wall - 1, 0) - SHORTFALL
    )
