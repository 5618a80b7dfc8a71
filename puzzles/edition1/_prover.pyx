"""The frozen prover: every win of an endgame within a number of turns, by plain search."""

cimport cython

from ...engine.core.bitboard cimport ACES, CLUBS, DIAMONDS, JESTERS, bit, count, highest, u64, value
from ...engine.core.board cimport Board
from ...engine.core.makemove cimport apply_move, seat_after
from ...engine.core.movegen cimport MAX_MOVES, Move, is_turn, list_moves
from ...engine.core.position cimport Position, Setup, all_hands, health_left, tavern_card
from .sorting cimport sort_numbers

cdef enum:
    MAX_TURNS = 8


cdef inline int hardest_hit(const Setup *setup, u64 cards) noexcept nogil:
    """No play from `cards` deals more than this."""
    cdef u64 group
    cdef int ace = cards & ACES != 0
    cdef int best, rank, power
    cards &= ~JESTERS
    if not cards:
        return 0
    best = (value(highest(cards)) + ace) << (cards & ACES & CLUBS != 0)
    if cards & CLUBS:
        best = max(best, 2 * (value(highest(cards & CLUBS)) + ace))
    for rank in range(1, setup.combo_ranks):
        group = cards & ACES << 4 * rank
        power = min(setup.combo_limit, value(4 * rank) * count(group))
        best = max(best, power << (group & CLUBS != 0))
    return best


cdef inline bint is_hopeless(
    const Setup *setup, const Position *position, int turns
) noexcept nogil:
    """Whether the enemies outlast `turns` plays, each as hard as the cards within reach allow.

    The first play comes from the next hand. With no flips only a Diamond draws, so without one the
    others come from the hands too. Before a second and last play there is at most one draw, of no
    more cards than the hands hold, from the Tavern and then from what the same play heals.
    """
    cdef int seat = seat_after(setup, position.seat) if position.paying else position.seat
    cdef u64 hand = position.hands[seat]
    cdef u64 reach = all_hands(position)
    cdef int room = setup.players * setup.hand_size
    cdef int health = health_left(setup, position) - hardest_hit(setup, hand)
    cdef int needed, hit, i
    if turns < position.enemies or turns == position.enemies and health > 0:
        return True
    if turns > 2 and reach & DIAMONDS:
        return False
    if turns == 2 and hand & DIAMONDS:
        for i in range(min(room, position.size)):
            reach |= bit(tavern_card(position, i))
        if room > position.size:
            reach |= position.discard
    hit = max(1, hardest_hit(setup, reach))
    needed = 1 + (max(0, health) + hit - 1) // hit
    for i in range(1, position.enemies):
        needed += (setup.castle[i].health + hit - 1) // hit
    return needed > turns


@cython.final
cdef class Prover:
    """Lists wins until `nodes` positions have been seen, in all of its searches together."""

    cdef readonly long long nodes
    cdef int max_lines
    cdef const Setup *setup
    cdef Move path[2 * MAX_TURNS]
    cdef list lines
    cdef list plays

    def __init__(self, long long nodes, int max_lines):
        self.nodes, self.max_lines = nodes, max_lines

    def wins(self, Board board, int turns):
        """Every line that wins within `turns`, from a position with no flips left.

        None if two of them differ in their plays, if there are over `max_lines`, or if the nodes
        run out. So a list, even an empty one, is a proof.
        """
        self.setup, self.lines = &board.layout.setup, []
        if not 0 <= turns <= MAX_TURNS or board.position.flips < self.setup.flips:
            raise ValueError("too many turns, or a flip is left")
        return self.lines if self.search(&board.position, turns, 0) else None

    cdef int search(self, const Position *position, int turns, int length) except -1:
        """Returns whether the search may go on."""
        cdef Move moves[MAX_MOVES]
        cdef Position child
        cdef int found, i
        if not position.enemies:
            return self.record(length)
        self.nodes -= 1
        if self.nodes < 0:
            return False
        if is_hopeless(self.setup, position, turns):
            return True
        found = list_moves(self.setup, position, moves)
        sort_numbers(moves, found)
        for i in range(found):
            child = position[0]
            apply_move(self.setup, &child, moves[i])
            self.path[length] = moves[i]
            if not self.search(&child, turns - is_turn(moves[i]), length + 1):
                return False
        return True

    cdef int record(self, int length) except -1:
        plays = [self.path[i] for i in range(length) if is_turn(self.path[i])]
        if not self.lines:
            self.plays = plays
        self.lines.append([self.path[i] for i in range(length)])
        return plays == self.plays and len(self.lines) <= self.max_lines
