"""The frozen player: a beam search over whole turns, which a width of 1 makes a fallible player."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc

from ...engine.core.bitboard cimport u64
from ...engine.core.board cimport Board
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport (
    FLIP,
    MAX_MOVES,
    MAX_PLAYS,
    Move,
    cards_of,
    list_payments,
    list_turns,
    make_move,
)
from ...engine.core.position cimport Position, Setup, attack_of
from ...engine.core.rng cimport mix
from .judgement cimport judge, judge_cards
from .sorting cimport sort_numbers

cdef enum:
    MAX_WIDTH = 256
    MAX_STEPS = 160
    PAYMENTS_TRIED = 3
    WON = 1 << 28

cdef struct Step:  # A flip; or a turn, then a flip and a payment where there are any.
    int parent
    int length
    Move moves[3]

cdef struct Layer:
    int size
    u64 ranks[MAX_WIDTH]  # Best first: the score, above 32 bits of the position's hash.
    int slots[MAX_WIDTH]  # Where the position of each rank is kept.
    Position positions[MAX_WIDTH]


cdef inline u64 scramble(const Position *position, u64 seed) noexcept nogil:
    cdef u64 hashed = seed + position.damage + 256 * (position.seat + 4 * position.flips)
    cdef int seat
    for seat in range(4):
        hashed = (hashed ^ position.hands[seat]) * 0x9E3779B97F4A7C15ULL
        hashed ^= hashed >> 32
    return mix(mix(hashed + position.discard) + position.table)


cdef inline int cheapest(const Move *payments, const u64 *costs, int size) noexcept nogil:
    cdef int best = 0
    cdef int i
    for i in range(1, size):
        if costs[i] < costs[best] or costs[i] == costs[best] and payments[i] < payments[best]:
            best = i
    return best


@cython.final
cdef class Player:
    """Keeps the `width` best positions after each turn, misjudging each by up to `noise`."""

    cdef int width
    cdef int noise
    cdef u64 seed
    cdef const Setup *setup
    cdef Layer layers[2]
    cdef Step *steps  # `width` of them for each layer so far.
    cdef int depth

    def __cinit__(self, int width, int noise):
        if not 1 <= width <= MAX_WIDTH or noise < 0:
            raise ValueError("width or noise is out of range")
        self.width, self.noise = width, noise
        self.steps = <Step *>PyMem_Malloc(MAX_STEPS * width * sizeof(Step))
        if not self.steps:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.steps)

    def play(self, Board board, u64 seed):
        """From a play step: a win or the line that lasts longest, and the enemies it leaves."""
        cdef Layer *layer = &self.layers[0]
        cdef int i
        if board.position.paying:
            raise ValueError("a payment is owed")
        self.setup, self.seed, self.depth = &board.layout.setup, seed, 0
        layer.size, layer.slots[0], layer.positions[0] = 1, 0, board.position
        with nogil:
            while self.depth < MAX_STEPS and layer.positions[layer.slots[0]].enemies:
                self.layers[~self.depth & 1].size = 0
                for i in range(layer.size):
                    self.expand(&layer.positions[layer.slots[i]], layer.slots[i])
                if not self.layers[~self.depth & 1].size:
                    break
                self.depth += 1
                layer = &self.layers[self.depth & 1]
        return self.line_to(layer.slots[0]), layer.positions[layer.slots[0]].enemies

    cdef list line_to(self, int slot):
        cdef list line = []
        cdef Step *step
        cdef int depth, i
        for depth in range(self.depth - 1, -1, -1):
            step = &self.steps[depth * self.width + slot]
            for i in range(step.length - 1, -1, -1):
                line.append(step.moves[i])
            slot = step.parent
        line.reverse()
        return line

    cdef void expand(self, const Position *position, int slot) noexcept nogil:
        cdef Move turns[MAX_PLAYS]
        cdef Position child
        cdef Step step
        cdef int found = list_turns(self.setup, position, turns)
        cdef int i
        if position.flips < self.setup.flips:
            turns[found] = make_move(FLIP, 0)
            found += 1
        sort_numbers(turns, found)
        step.parent = slot
        for i in range(found):
            child = position[0]
            apply_move(self.setup, &child, turns[i])
            step.moves[0], step.length = turns[i], 1
            if not child.paying:
                self.offer(&child, &step)
            elif not self.pay(&child, step) and child.flips < self.setup.flips:
                step.moves[1], step.length = make_move(FLIP, 0), 2
                apply_move(self.setup, &child, step.moves[1])
                self.pay(&child, step)

    cdef int pay(self, const Position *position, Step step) noexcept nogil:
        """Offer the cheapest few payments. Returns how many payments there are."""
        cdef Move payments[MAX_MOVES]
        cdef u64 costs[MAX_MOVES]
        cdef Position child
        cdef int found = list_payments(
            position.hands[position.seat], attack_of(self.setup, position), False, payments
        )
        cdef int i, best
        for i in range(found):
            costs[i] = judge_cards(cards_of(payments[i]))
        step.length += 1
        for _ in range(min(found, PAYMENTS_TRIED)):
            best = cheapest(payments, costs, found)
            costs[best] = WON
            child = position[0]
            apply_move(self.setup, &child, payments[best])
            step.moves[step.length - 1] = payments[best]
            self.offer(&child, &step)
        return found

    cdef void offer(self, const Position *position, const Step *step) noexcept nogil:
        """Put a position in the next layer, if it is new and among the best."""
        cdef Layer *layer = &self.layers[~self.depth & 1]
        cdef u64 hashed = scramble(position, self.seed)
        cdef int score = judge(self.setup, position) if position.enemies else WON
        cdef u64 error = (hashed >> 32) % (self.noise + 1)
        cdef u64 rank = (WON + score + error) << 32 | hashed & 0xFFFFFFFFULL
        cdef int place = layer.size
        cdef int slot, i
        while place and layer.ranks[place - 1] < rank:
            place -= 1
        if place == self.width or place and layer.ranks[place - 1] == rank:
            return
        if layer.size < self.width:
            layer.slots[layer.size] = layer.size
            layer.size += 1
        slot = layer.slots[layer.size - 1]
        for i in range(layer.size - 1, place, -1):
            layer.ranks[i], layer.slots[i] = layer.ranks[i - 1], layer.slots[i - 1]
        layer.ranks[place], layer.slots[place] = rank, slot
        layer.positions[slot] = position[0]
        self.steps[self.depth * self.width + slot] = step[0]
