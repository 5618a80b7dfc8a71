"""Walls: enemies of Diamonds in a row, which one hand must defeat with no draw.

In solo play with no flip left, the hand that meets a wall is all there is until the wall has
fallen. This search picks that hand as it plays, from every card that could be in it. If no hand
will do, no line gets through, whatever comes before.

A yield only costs cards, so none is tried. The attacks are paid at the end, with the best cards
that were not played.
"""

cimport cython

from ...engine.core.bitboard cimport DECK, DIAMONDS, JESTERS, bit, count, highest, u64, worth
from ...engine.core.makemove cimport apply_play
from ...engine.core.movegen cimport MAX_MOVES, Move, cards_of, list_payments, plays_from
from ...engine.core.position cimport MAX_ENEMIES, Position, Setup, attack_of
from ..budget cimport Budget, charge
from .problem cimport MAX_POOLED_PLAYS, Problem

cdef enum:
    MOST_CARDS = 10  # In a hand.


def walls_of(Problem problem not None):
    """Those behind the present enemy, up to the target. Each is a range of enemies left."""
    cdef const Setup *setup = &problem.setup
    cdef int first = problem.root.enemies - 1
    cdef int last
    walls = []
    if setup.players > 1 or problem.has_jesters:
        return walls
    while first > problem.target:
        last = first
        while last > problem.target and setup.castle[last].suit == DIAMONDS:
            last -= 1
        if last < first:
            walls.append(range(first, last, -1))
        first = last - 1
    return walls


def is_walled_in(Problem problem not None, Budget budget not None):
    """Whether no hand gets through some wall. None if the budget runs out first."""
    cdef int room
    cdef u64 cards
    if problem.root.flips < problem.setup.flips:
        return False
    for wall in walls_of(problem):
        room = problem.setup.hand_size - (wall.stop > problem.target)  # One more play is due.
        # The enemy before it falls after the last draw.
        cards = DECK & ~problem.bounds_of[wall.start + 1].castle
        needed = WallSearch(problem, wall, cards, budget).fewest_cards(room)
        if needed is None or needed > room:
            return None if needed is None else True
    return False


cdef inline u64 best_of(u64 cards, int how_many) noexcept nogil:
    cdef u64 best = 0
    while how_many > 0 and best != cards:
        best |= bit(highest(cards ^ best))
        how_many -= 1
    return best


cdef bint can_pay(u64 hand, const int *attacks, int size) noexcept nogil:
    cdef Move payments[MAX_MOVES]
    cdef int i
    for i in range(list_payments(hand, attacks[0], False, payments) if size else 0):
        if can_pay(hand ^ cards_of(payments[i]), attacks + 1, size - 1):
            return True
    return not size


@cython.final
cdef class WallSearch:
    """For one of `walls_of(problem)`, with hands made of any of `cards`."""

    cdef Problem problem
    cdef Budget budget
    cdef Position start  # Its hand has all the cards.
    cdef int last  # The enemies left behind the wall.
    cdef Move plays[MAX_POOLED_PLAYS]
    cdef int play_count
    cdef int attacks[MOST_CARDS + 1]  # Of the present line.
    cdef int fewest[MAX_ENEMIES + 1]  # Cards for the rest of the wall, by the enemies left.
    cdef bint is_cut_short

    def __init__(self, Problem problem not None, wall, u64 cards, Budget budget not None):
        self.problem, self.budget = problem, budget
        self.start.hands[0], self.start.enemies, self.last = cards & ~JESTERS, wall.start, wall.stop
        self.play_count = plays_from(&problem.setup, cards, self.plays)

    def fewest_cards(self, int most):
        """In a hand that defeats the wall, or `most` + 1. None if the budget runs out first."""
        cdef Position position = self.start
        cdef int needed = 0
        cdef int enemies
        most = min(most, MOST_CARDS)
        with nogil:
            for enemies in range(self.last + 1, self.start.enemies + 1):
                position.enemies, needed = enemies, needed + 1
                while needed <= most and not self.fight(&position, needed, 0, 0):
                    needed += 1
                self.fewest[enemies] = needed
        return None if self.is_cut_short else min(needed, most + 1)

    cdef int fight(self, const Position *position, int room, int unpaid, int owed) except -1 nogil:
        """Whether `room` more cards do, and pay the `unpaid` attacks, which add up to `owed`."""
        cdef const Setup *setup = &self.problem.setup
        cdef int behind = self.fewest[position.enemies - 1]
        cdef Position child
        cdef u64 paying
        cdef int i, left, attack, due
        for i in range(self.play_count):
            left = room - count(self.plays[i])
            if self.plays[i] & ~position.hands[0] or left < unpaid + behind:
                continue
            if not charge(self.budget, 1):
                self.is_cut_short = True
                return True
            child = position[0]
            child.discard = child.paying = 0  # So nothing is healed.
            apply_play(setup, &child, self.plays[i])
            attack = self.attacks[unpaid] = attack_of(setup, &child) if child.paying else 0
            due = behind + (child.enemies == position.enemies)
            paying = best_of(child.hands[0], left - due)
            if left < due or worth(paying) < owed + attack:
                continue
            if child.enemies == self.last:
                if can_pay(paying, self.attacks, unpaid):
                    return True
            elif self.fight(&child, left, unpaid + (attack > 0), owed + attack):
                return True
        return False
