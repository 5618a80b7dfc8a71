"""A beam: breadth first by turns, keeping the positions that the net likes best.

It finds lines, and proves nothing. The nets misjudge the last turns, which hang on single cards,
and there the complete search is quick. So a beam may hand its late positions to that search.
"""

cimport cython
from libc.stdint cimport SIZE_MAX, int32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ...engine.core.bitboard cimport high_product, highest, u32, u64
from ...engine.core.movegen cimport FLIP, is_turn, make_move
from ...engine.core.position cimport Position
from ...engine.core.rng cimport mix
from ..budget cimport Budget, charge
from ..nets.movepick cimport NO_FLOOR, WINNING_SCORE, MovePicker, Turn, apply_turn
from ..prover.lazy cimport LazySearch
from ..prover.problem cimport Problem, fewest_turns
from ..prover.pruning cimport fails_resource_bound
from ..prover.sort cimport ranked, sort_keys
from ..prover.tt cimport FAILS, SUCCEEDS, UNDECIDED

cdef struct Candidate:
    Turn turn
    u32 parent  # Its place in the layer before.

cdef enum:
    POINTER_LAYERS = 40  # Room for this many full layers; a longer beam narrows.
    MAX_TURNS = 2000
    # With more turns left, the finisher seldom decides anything.
    SOLO_ENDING = 16
    TEAM_ENDING = 9
    ENDING_NODES = 200  # For a layer's endings, by its width. The net takes about 45.

cdef u64 FLIP_BITS = <u64>3 << 54

cdef struct BackPointer:
    # A step of the way back to the root.
    u64 play  # With `flips_before` in the two bits that a move leaves free.
    u64 payment  # Likewise `flips_after`.
    int32_t parent

BYTES_PER_WIDTH = (
    2 * sizeof(Position) + 4 * sizeof(Candidate) + 4 * sizeof(u64) + 8 * sizeof(u32)
    + POINTER_LAYERS * sizeof(BackPointer)
)


@cython.final
cdef class BeamSearch:
    """One run, with at most `width` positions a layer.

    Each score is lowered by up to `noise`, in a way that `seed` fixes, so that runs differ.

    `finisher` is a search of the same problem. It tries the endings of a late layer, best first,
    for as long as that layer's nodes last. What it refutes is dropped. After a win of its own, the
    beam goes on to look for a shorter one.
    """

    cdef Problem problem
    cdef MovePicker picker
    cdef Budget budget
    cdef LazySearch finisher
    cdef int width
    cdef u32 noise
    cdef u64 seed
    cdef Position *layer
    cdef Position *next_layer
    cdef Candidate *candidates
    cdef Candidate *survivors
    cdef u64 *keys
    cdef u32 *slots  # From diversity to a place among the candidates, counted from 1.
    cdef BackPointer *pointers
    cdef u32 slot_mask
    cdef int layer_size, candidate_count, pointer_count
    cdef int best_pointer
    cdef int turns  # That a position of the layer may still take.
    cdef list finished  # The finisher's best win, from the root.
    cdef readonly int fewest_enemies
    cdef readonly list line  # The first seen that leaves `fewest_enemies`.
    cdef readonly bint was_full

    def __init__(
        self, Problem problem not None, MovePicker picker not None, Budget budget not None,
        int width, u32 noise=0, u64 seed=0, LazySearch finisher=None
    ):
        self.noise, self.seed = noise, mix(seed)
        self.problem, self.picker, self.budget, self.width = problem, picker, budget, width
        self.finisher = finisher

    def run(self, turns=None):
        """Whether `line` reaches the target within `turns`.

        The memory is held only meanwhile, so a finished beam leaves the next its full share.
        """
        cdef int allowed = MAX_TURNS - 1 if turns is None else min(turns, MAX_TURNS - 1)
        cdef u64 size = <u64>self.width * <u64>BYTES_PER_WIDTH + MAX_TURNS * sizeof(BackPointer)
        cdef void *memory = malloc(size) if size <= SIZE_MAX else NULL  # size_t may have 32 bits.
        if not memory:
            raise MemoryError
        self.turns, self.finished = allowed + self.problem.root.paying, None
        try:
            with nogil:
                self.lay_out(memory)
                self.advance()
            self.line = self.line_to(self.best_pointer)
        finally:
            free(memory)
        if self.finished and self.fewest_enemies > self.problem.target:
            self.line, self.fewest_enemies = self.finished, self.problem.target
        return self.fewest_enemies <= self.problem.target

    cdef void lay_out(self, void *memory) noexcept nogil:
        cdef int width = self.width
        self.layer = <Position *>memory
        self.next_layer = self.layer + width
        self.candidates = <Candidate *>(self.next_layer + width)
        self.survivors = self.candidates + 2 * width
        self.keys = <u64 *>(self.survivors + 2 * width)
        self.slots = <u32 *>(self.keys + 4 * width)
        self.pointers = <BackPointer *>(self.slots + 8 * width)
        self.slot_mask = (<u32>1 << highest(8 * width)) - 1
        self.fewest_enemies, self.best_pointer = self.problem.root.enemies, -1
        self.pointer_count = 0

    cdef list line_to(self, int at):
        cdef u64 move
        backwards = []
        while at >= 0:
            for move in (self.pointers[at].payment, self.pointers[at].play):
                if move & ~FLIP_BITS:
                    backwards.append(move & ~FLIP_BITS)
                backwards += [make_move(FLIP, 0)] * <int>(move >> 54 & 3)
            at = self.pointers[at].parent
        return backwards[::-1]

    cdef int advance(self) except -1 nogil:
        cdef int layer_start = -1
        cdef int parent, i, width
        cdef Turn *turn
        self.layer[0], self.layer_size = self.problem.root, 1
        self.picker.spread = 0 if self.width == 1 else WINNING_SCORE
        while self.layer_size and self.turns > 0 and self.fewest_enemies > self.problem.target:
            # The pointers always has room for one position a layer.
            width = max(1, min(self.width, (POINTER_LAYERS * self.width - self.pointer_count) // 6))
            self.picker.floor, self.candidate_count = NO_FLOOR, 0
            self.clear_slots()
            for parent in range(self.layer_size):
                self.picker.fill(&self.problem.setup, &self.layer[parent], self.problem.target)
                if not charge(self.budget, self.picker.scored + 1):
                    return 0
                for i in range(self.picker.found):
                    turn = &self.picker.turns[i]
                    if turn.score == WINNING_SCORE:
                        self.add_pointer(turn, layer_start + parent, self.problem.target)
                        return 0
                    if self.noise:
                        turn.score -= <int>high_product(mix(turn.diversity ^ self.seed), self.noise)
                    if turn.score >= self.picker.floor:
                        self.consider(turn, parent, width)
            self.turns -= 1
            self.keep_best(width)
            layer_start = self.step_forward(layer_start)
        return 0

    cdef inline void clear_slots(self) noexcept nogil:
        memset(self.slots, 0, (self.slot_mask + 1) * sizeof(u32))

    cdef inline u32 *slot_of(self, u64 diversity) noexcept nogil:
        cdef u32 at = mix(diversity) & self.slot_mask
        while self.slots[at] and self.candidates[self.slots[at] - 1].turn.diversity != diversity:
            at = (at + 1) & self.slot_mask
        return &self.slots[at]

    cdef void consider(self, const Turn *turn, int parent, int width) noexcept nogil:
        """Of turns that end alike only the best is kept, so that the beam stays varied."""
        cdef u32 *slot = self.slot_of(turn.diversity)
        cdef int i
        if not slot[0]:
            self.candidate_count += 1
            slot[0] = self.candidate_count
        elif self.candidates[slot[0] - 1].turn.score >= turn.score:
            return
        self.candidates[slot[0] - 1].turn = turn[0]
        self.candidates[slot[0] - 1].parent = parent
        if self.candidate_count == 2 * width:
            self.keep_best(width)
            self.picker.floor = max(self.picker.floor, self.candidates[width - 1].turn.score)
            self.clear_slots()
            for i in range(width):
                self.slot_of(self.candidates[i].turn.diversity)[0] = i + 1

    cdef void keep_best(self, int width) noexcept nogil:
        """Sort the candidates, best first, and drop all but `width`."""
        cdef int i
        for i in range(self.candidate_count):
            self.keys[i] = ranked(self.candidates[i].turn.score, i)
        sort_keys(self.keys, self.keys + 2 * self.width, self.candidate_count)
        self.was_full |= self.candidate_count >= width
        self.candidate_count = min(self.candidate_count, width)
        for i in range(self.candidate_count):
            self.survivors[i] = self.candidates[<u32>self.keys[i]]
        self.candidates, self.survivors = self.survivors, self.candidates

    cdef int step_forward(self, int layer_start) except -1 nogil:
        """Make the candidates the layer. Returns where its pointers start."""
        cdef int start = self.pointer_count
        cdef u64 last_node = self.budget.nodes + <u64>self.width * ENDING_NODES
        cdef Candidate *candidate
        cdef Position *position
        cdef int outcome, i
        self.layer_size = 0
        for i in range(self.candidate_count):
            candidate, position = &self.candidates[i], &self.next_layer[self.layer_size]
            position[0] = self.layer[candidate.parent]
            apply_turn(&self.problem.setup, position, &candidate.turn)
            outcome = self.judge(position, last_node)
            if outcome == FAILS:
                continue
            self.add_pointer(&candidate.turn, layer_start + <int>candidate.parent, position.enemies)
            self.layer_size += 1
            while outcome == SUCCEEDS:
                with gil:
                    self.take_ending()
                outcome = self.judge(position, last_node)
        self.layer, self.next_layer = self.next_layer, self.layer
        return start

    cdef inline int judge(self, const Position *position, u64 last_node) except -1 nogil:
        cdef int ending = SOLO_ENDING if self.problem.setup.players == 1 else TEAM_ENDING
        if fewest_turns(self.problem, position) > self.turns or fails_resource_bound(
            &self.problem.setup, position, self.problem.target
        ):
            return FAILS
        if self.finisher is None or self.turns > ending:
            return UNDECIDED
        if self.budget.exhausted or self.budget.nodes >= last_node:
            return UNDECIDED
        return self.finisher.attempt(position, self.turns, last_node)

    cdef take_ending(self):
        """The finisher has won from the latest position."""
        ending = self.finisher.winning_line()
        self.finished = self.line_to(self.pointer_count - 1) + ending
        self.turns = sum([is_turn(move) for move in ending]) - 1

    cdef void add_pointer(self, const Turn *turn, int parent, int enemies) noexcept nogil:
        cdef BackPointer *pointer = &self.pointers[self.pointer_count]
        pointer.play = turn.play | <u64>turn.flips_before << 54
        pointer.payment = turn.payment | <u64>turn.flips_after << 54
        pointer.parent = parent
        if enemies < self.fewest_enemies:
            self.fewest_enemies, self.best_pointer = enemies, self.pointer_count
        self.pointer_count += 1
