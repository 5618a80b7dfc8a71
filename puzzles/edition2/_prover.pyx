"""The frozen prover: depth-first search for every way to defeat some enemies in some turns."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.string cimport memcmp, memset

from ...engine.core.bitboard cimport u64
from ...engine.core.board cimport Board
from ...engine.core.makemove cimport apply_move, damage_of
from ...engine.core.movegen cimport MAX_MOVES, Move, cards_of, is_turn, list_moves
from ...engine.core.position cimport Position, Setup, blocked_suit
from ...engine.core.rng cimport mix
from ..edition1.judgement cimport judge_cards
from ._bounds cimport Task, is_done, is_hopeless

cdef enum:
    MAX_TURNS = 9
    SLOTS = 1 << 13

cdef struct Failure:  # The whole position is kept, so that no collision can make a false proof.
    u64 search
    int turns
    Position position


cdef inline int slot_of(const Position *position) noexcept nogil:
    cdef u64 hashed = position.discard + position.damage
    cdef int seat
    for seat in range(4):
        hashed = hashed * 0x9E3779B97F4A7C15ULL + position.hands[seat]
    return mix(hashed) % SLOTS


cdef inline bint is_same(const Position *one, const Position *other) noexcept nogil:
    return not memcmp(one, other, <const char *>&one.healed - <const char *>one)


cdef inline void put_greedy_first(
    const Setup *setup, const Position *position, Move *moves, int found, int wanted
) noexcept nogil:
    """Sort the first `wanted` places: the hardest hit, or the cheapest payment."""
    cdef int keys[MAX_MOVES]
    cdef int place, best, i
    for i in range(found):
        if position.paying:
            keys[i] = judge_cards(cards_of(moves[i]))
        else:
            keys[i] = -damage_of(cards_of(moves[i]), blocked_suit(setup, position))
    for place in range(wanted):
        best = place
        for i in range(place + 1, found):
            if keys[i] < keys[best] or keys[i] == keys[best] and moves[i] < moves[best]:
                best = i
        keys[place], keys[best] = keys[best], keys[place]
        moves[place], moves[best] = moves[best], moves[place]


@cython.final
cdef class Prover:
    """Searches positions with no flips left. Each search takes from `nodes`, and stops at 0."""

    cdef public long long nodes
    cdef int most_lines, payments, turns
    cdef const Setup *setup
    cdef Task task
    cdef u64 search_number
    cdef Failure *failures
    cdef Move path[2 * MAX_TURNS]
    cdef list lines, plays

    def __cinit__(self):
        self.failures = <Failure *>PyMem_Malloc(SLOTS * sizeof(Failure))
        if not self.failures:
            raise MemoryError
        memset(self.failures, 0, SLOTS * sizeof(Failure))

    def __dealloc__(self):
        PyMem_Free(self.failures)

    def wins(self, Board board, int left, int turns, int most_lines, int payments=0):
        """Every line that leaves `left` enemies within `turns`.

        None if one is faster, if two differ in their plays, if there are over `most_lines`, or if
        the nodes run out. So a list, even an empty one, is a proof, unless `payments` limits how
        many of the cheapest are tried.
        """
        self.payments = payments
        return self.lines if self.run(board, Task(left, 0), turns, most_lines) else None

    def reaches(self, Board board, int left, int spare, int turns):
        """Whether a line comes within `spare` damage of that. None if the nodes run out."""
        self.payments = 0
        if self.run(board, Task(left, spare), turns, 0):
            return False
        return True if self.lines else None

    cdef int run(self, Board board, Task task, int turns, int most_lines) except -1:
        self.setup, self.task, self.most_lines = &board.layout.setup, task, most_lines
        if not 0 <= turns <= MAX_TURNS or board.position.flips < self.setup.flips:
            raise ValueError("too many turns, or a flip is left")
        self.lines, self.turns = [], turns
        self.search_number += 1
        return self.search(&board.position, turns, 0)

    cdef int search(self, const Position *position, int turns, int length) except -1:
        """Returns whether the search may go on."""
        cdef Move moves[MAX_MOVES]
        cdef Position child
        cdef int found, tried, i
        if is_done(self.setup, position, self.task):
            return self.record(length)
        self.nodes -= 1
        if self.nodes < 0:
            return False
        if is_hopeless(self.setup, position, self.task, turns):
            return True
        cdef Failure *failure = &self.failures[slot_of(position)]
        if failure.search == self.search_number and failure.turns >= turns:
            if is_same(&failure.position, position):
                return True
        cdef Py_ssize_t lines = len(self.lines)
        found = list_moves(self.setup, position, moves)
        if position.paying and self.payments:
            tried = min(found, self.payments)
        else:
            tried = found
        put_greedy_first(self.setup, position, moves, found, tried)
        for i in range(tried):
            child = position[0]
            apply_move(self.setup, &child, moves[i])
            self.path[length] = moves[i]
            if not self.search(&child, turns - is_turn(moves[i]), length + 1):
                return False
        if len(self.lines) == lines:
            failure[0] = Failure(self.search_number, turns, position[0])
        return True

    cdef int record(self, int length) except -1:
        plays = [self.path[i] for i in range(length) if is_turn(self.path[i])]
        if not self.lines:
            self.plays = plays
        self.lines.append([self.path[i] for i in range(length)])
        is_alike = len(plays) == self.turns and plays == self.plays
        return is_alike and len(self.lines) <= self.most_lines
