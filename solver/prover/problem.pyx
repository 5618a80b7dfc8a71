"""What a search is asked, with an admissible lower bound on its turns that takes no search."""

cimport cython

from ...engine.core.bitboard cimport CLUBS, DECK, FIRST_JESTER, JESTERS, bit, count, lowest
from ...engine.core.board cimport Board
from ...engine.core.position cimport Enemy, all_hands, forget_heals


cdef void find_killers(
    const Setup *setup, EnemyBounds *bounds, const Enemy *enemy, u64 cards
) noexcept:
    """`cards` are all that could be in the first play against `enemy`; no Jester precedes that."""
    cdef u64 rest = cards if bounds.hardest_hit >= enemy.health else 0
    cdef int card
    while rest:
        card = lowest(rest)
        rest ^= bit(card)
        if hit_led_by(setup, card, cards, CLUBS & ~enemy.suit) >= enemy.health:
            bounds.killers |= bit(card)


cdef int turns_from(Problem problem, int first) noexcept:
    """The fewest turns for enemy `first`, from full health, and those behind it.

    Two or three enemies that fall in one play each, one after another, need a killer each. For
    the first killer to come back, the second play must both heal and draw, and such a play deals
    at most 21, or twice the limit on a set. Flips draw too, so with any left this rule is not used.
    """
    cdef const EnemyBounds *bounds_of = problem.bounds_of
    cdef int best = 1 << 20
    cdef int both_suits = max(21, 2 * problem.setup.combo_limit)
    cdef int enemies
    cdef u64 killers = 0
    cdef bint may_return = problem.setup.flips > problem.root.flips
    for enemies in range(first, problem.target, -1):
        best = min(
            best, first - enemies + bounds_of[enemies].slow_turns + bounds_of[enemies].turns_behind
        )
        killers |= bounds_of[enemies].killers
        if not bounds_of[enemies].killers or count(killers) <= first - enemies and not may_return:
            return best
        may_return |= problem.setup.castle[enemies].health <= both_suits or first - enemies == 2
    return first - problem.target


@cython.final
cdef class Problem:
    """Play from `board`, with at most `flips` further flips, down to `target` enemies.

    `overpay=False` forbids overpaying even where the table allows it. That is for beams only.
    """

    def __init__(self, Board board not None, int flips, int target=0, bint overpay=True):
        cdef u64 cards = DECK & ~JESTERS
        cdef u64 absent
        cdef Enemy *enemy
        cdef EnemyBounds *bounds
        cdef int enemies, i
        self.layout, self.setup, self.root = board.layout, board.layout.setup, board.position
        self.setup.flips = min(self.setup.flips, self.root.flips + max(flips, 0))
        self.setup.overpay &= overpay
        self.target = max(target, 0)
        forget_heals(&self.root)
        self.has_jesters = JESTERS & (
            all_hands(&self.root) | self.root.discard | self.root.table
        ) != 0
        for i in range(self.root.size):
            self.has_jesters |= self.root.tavern[i] >= FIRST_JESTER
        for enemies in range(1, self.root.enemies + 1):
            enemy = &self.setup.castle[enemies]
            cards &= ~bit(enemy.card)
            bounds = &self.bounds_of[enemies]
            bounds.castle = DECK & ~JESTERS & ~cards
            bounds.hardest_hit = hardest_hit(
                &self.setup, cards, CLUBS if self.setup.players > 1 else CLUBS & ~enemy.suit
            )
            bounds.slow_turns = max(2, (enemy.health - 1) // bounds.hardest_hit + 1)
            # Only a flip can fetch the royal just defeated in time for the first play.
            late = enemies < self.root.enemies and self.setup.flips == self.root.flips
            absent = bit(self.setup.castle[enemies + 1].card) if late else 0
            find_killers(&self.setup, bounds, enemy, cards & ~absent)
            if self.target < enemies < self.root.enemies:
                self.bounds_of[enemies + 1].turns_behind = turns_from(self, enemies)
                self.bounds_of[enemies + 1].health_behind = bounds.health_behind + enemy.health

    @property
    def fewest_turns(self):
        """A lower bound on the turns of any line that reaches the target."""
        return fewest_turns(self, &self.root) if self.root.enemies > self.target else 0
