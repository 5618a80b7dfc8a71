"""A question for the searches, and the facts about its enemies that bound every answer."""

cimport cython

from regicide.engine._board cimport Board
from regicide.engine._cardsets cimport ACES, CLUBS, DECK, JESTERS, bit, highest, lowest, value
from regicide.engine._position cimport forget_heals


cdef int hardest_hit_with(int card, u64 cards, u64 doubling) noexcept:
    """No play from `cards` deals more, if `card` is its doubling Club, or else its highest card."""
    cdef int power = value(card) + 1
    if bit(card) & ACES:
        power = value(highest(cards)) + 1 if bit(card) & doubling else 2
    elif value(card) <= 5:
        power = 10
    return 2 * power if bit(card) & doubling else power


@cython.final
cdef class Question:
    """Play from `board`, with at most `flips` further flips, down to `target` enemies."""

    def __init__(self, Board board not None, int flips, int target=0):
        cdef u64 cards = DECK & ~JESTERS
        cdef u64 doubling, rest
        cdef int enemies, hit, health
        cdef bint jesters = board.layout.setup.players > 1
        self.layout, self.setup, self.root = board.layout, board.layout.setup, board.position
        self.setup.flips = min(self.setup.flips, self.root.flips + max(flips, 0))
        self.target = max(target, 0)
        forget_heals(&self.root)
        for enemies in range(1, self.root.enemies + 1):
            cards &= ~bit(self.setup.castle[enemies].card)
            health = self.setup.castle[enemies].health
            doubling = CLUBS if jesters else CLUBS & ~self.setup.castle[enemies].suit
            rest = cards
            while rest:
                hit = hardest_hit_with(lowest(rest), cards, doubling)
                self.hardest_hit[enemies] = max(self.hardest_hit[enemies], hit)
                # A Jester cannot have lifted the immunity before the first play.
                if hardest_hit_with(
                    lowest(rest), cards, CLUBS & ~self.setup.castle[enemies].suit
                ) >= health:
                    self.killers[enemies] |= rest & -rest
                rest &= rest - 1
            if self.target < enemies < self.root.enemies:
                self.health_behind[enemies + 1] = self.health_behind[enemies] + health
                self.turns_behind[enemies + 1] = self.turns_behind[enemies] + max(
                    1 if self.killers[enemies] else 2, (health - 1) // self.hardest_hit[enemies] + 1
                )

    @property
    def fewest_turns(self):
        """A lower bound on the turns of any line that reaches the target."""
        return fewest_turns(self, &self.root) if self.root.enemies > self.target else 0
