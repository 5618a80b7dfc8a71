"""Greedy search with a small net, which finds most wins in little more than one line of play.

It follows the move that the net likes until the game is won or lost, and then starts again from the
best move that it has passed over anywhere. It finds lines, and proves nothing.
"""

cimport cython
from libc.stdint cimport SIZE_MAX, int32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ...engine.core.bitboard cimport high_product, highest, u32, u64, worth
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport MAX_MOVES, Move, cards_of, list_moves
from ...engine.core.position cimport Position, Setup, attack_of
from ...engine.core.rng cimport mix, next_number
from ..budget cimport Budget, charge
from ..nets.history cimport order_by_history, take_likeliest
from ..nets.small_net cimport (
    CERTAIN,
    ODDS_UNIT,
    Rating,
    SmallNet,
    cost_of,
    prepare_rating,
    rate_move,
)
from ..prover.problem cimport Problem
from ..prover.pruning cimport fails_immunity_bound, fails_resource_bound
from .hoarding cimport hoard_score

cdef enum:
    AT_ONCE = 5  # The most moves that one visit rates.
    SAFE = 3 * ODDS_UNIT // 2  # A move with this score is taken without a look at the others.
    UNRATED = ODDS_UNIT // 2  # The moves that are not rated count as this much worse than the best.
    DOUBTFUL = 0  # Below this score the bounds are worth asking.
    WASTE = 2
    ENOUGH_PAYMENTS = 8
    FORKS_A_POSITION = 6

cdef struct Node:
    Position position
    Move move  # That led here.
    int parent

cdef struct Fork:
    # A way on from a node: one move, or else all that are not yet rated.
    Move move
    int32_t score
    u32 node
    int rated  # How many moves that leaves out; 0 for one move.

BYTES_PER_POSITION = sizeof(Node) + FORKS_A_POSITION * sizeof(Fork) + 2 * sizeof(u32)


cdef inline void sift_up(Fork *heap, int at) noexcept nogil:
    cdef Fork fork = heap[at]
    while at and heap[at - 1 >> 1].score < fork.score:
        heap[at] = heap[at - 1 >> 1]
        at = at - 1 >> 1
    heap[at] = fork


cdef inline Fork pop_best(Fork *heap, int size) noexcept nogil:
    """Leaves a heap of one fewer."""
    cdef Fork best = heap[0]
    cdef int at = 0
    cdef int child = 1
    size -= 1
    while child < size:
        child += child + 1 < size and heap[child + 1].score > heap[child].score
        if heap[child].score <= heap[size].score:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = heap[size]
    return best


cdef inline int keep_close_payments(Move *moves, int size, int owed) noexcept nogil:
    """Drop the payments that waste much, if enough others are left. Returns how many moves are."""
    cdef int kept = 0
    cdef int i
    cdef Move move
    for i in range(size):
        move = moves[i]
        moves[i], moves[kept] = moves[kept], move
        kept += worth(cards_of(move)) <= owed + WASTE
    return kept if kept >= ENOUGH_PAYMENTS else size


cdef inline u64 likeness(const Setup *setup, const Position *position) noexcept nogil:
    """Equal for positions that differ only in their past, or in the order of the Tavern."""
    cdef u64 key = position.damage | position.shield << 8 | position.size << 16
    cdef int seat
    key = key << 12 | position.enemies << 8 | position.seat << 4 | position.flips << 1
    key |= position.paying
    for seat in range(setup.players):
        key = key * 0x9E3779B97F4A7C15ULL + position.hands[seat]
    return mix(key)


@cython.final
cdef class GreedySearch:
    """One run, which visits at most `positions`.

    Each score is lowered by up to `noise`, in a way that `seed` fixes, so that runs differ.
    With `wall`, it saves strong cards for when so many enemies are left.
    """

    cdef Problem problem
    cdef Setup setup
    cdef SmallNet net
    cdef Budget budget
    cdef int positions, wall
    cdef u32 noise
    cdef u64 generator
    cdef Node *nodes
    cdef Fork *forks  # The first `ordered` are a heap. A line that wins never needs one.
    cdef u32 *seen
    cdef u32 seen_mask
    cdef int node_count, fork_count, ordered, best_node
    cdef readonly int fewest_enemies
    cdef readonly list line  # The first seen that leaves `fewest_enemies`.

    def __init__(
        self, Problem problem not None, SmallNet net not None, Budget budget not None,
        int positions, u32 noise=0, u64 seed=0, int wall=0
    ):
        self.problem, self.net, self.budget = problem, net, budget
        self.positions, self.noise, self.generator = max(positions, 1), noise, seed
        self.setup, self.wall = problem.setup, wall
        self.setup.overpay = False  # That multiplies the payments, and a win seldom needs it.

    def run(self):
        """Whether `line` reaches the target. The memory is held only meanwhile."""
        cdef u64 size = <u64>self.positions * <u64>BYTES_PER_POSITION
        cdef int at
        self.nodes = <Node *>malloc(size) if size <= SIZE_MAX else NULL  # size_t may have 32 bits.
        if not self.nodes:
            raise MemoryError
        try:
            with nogil:
                self.lay_out()
                self.search()
            self.line, at = [], self.best_node
            while at:
                self.line.append(self.nodes[at].move)
                at = self.nodes[at].parent
            self.line.reverse()
        finally:
            free(self.nodes)
        return self.fewest_enemies <= self.problem.target

    cdef void lay_out(self) noexcept nogil:
        self.forks = <Fork *>(self.nodes + self.positions)
        self.seen = <u32 *>(self.forks + FORKS_A_POSITION * self.positions)
        self.seen_mask = (<u32>2 << highest(self.positions)) - 1
        memset(self.seen, 0, (self.seen_mask + 1) * sizeof(u32))
        self.nodes[0].position, self.fewest_enemies = self.problem.root, self.problem.root.enemies
        self.node_count, self.fork_count, self.ordered, self.best_node = 1, 0, 0, 0

    cdef int search(self) except -1 nogil:
        cdef Fork fork = Fork(0, SAFE, 0, 0)
        cdef bint goes_on = self.fewest_enemies > self.problem.target and self.choose(&fork)
        while (
            self.fewest_enemies > self.problem.target and self.node_count < self.positions
            and self.fork_count + AT_ONCE < FORKS_A_POSITION * self.positions
            and not self.budget.exhausted and (goes_on or self.fork_count)
        ):
            if goes_on:
                goes_on = self.follow(&fork) and self.choose(&fork)
                continue
            fork = self.take_best_fork()
            goes_on = not fork.rated
            if fork.rated:
                self.choose(&fork)
                self.add_fork(fork)
        return 0

    cdef inline void add_fork(self, Fork fork) noexcept nogil:
        self.forks[self.fork_count] = fork
        self.fork_count += 1

    cdef inline Fork take_best_fork(self) noexcept nogil:
        cdef int at
        for at in range(self.ordered, self.fork_count):
            sift_up(self.forks, at)
        self.ordered = self.fork_count = self.fork_count - 1
        return pop_best(self.forks, self.fork_count + 1)

    cdef inline bint follow(self, Fork *fork) noexcept nogil:
        """Make the move of `fork`, which then names the new node. False if the line ends there."""
        cdef Node *node = &self.nodes[self.node_count]
        cdef u64 key
        node.position, node.move, node.parent = self.nodes[fork.node].position, fork.move, fork.node
        apply_move(&self.setup, &node.position, fork.move)
        key = likeness(&self.setup, &node.position)
        if self.seen[key & self.seen_mask] == key >> 32:
            return False
        self.seen[key & self.seen_mask] = key >> 32
        fork.node = self.node_count
        self.node_count += 1
        if node.position.enemies < self.fewest_enemies:
            self.fewest_enemies, self.best_node = node.position.enemies, fork.node
        return self.fewest_enemies > self.problem.target and not (
            fork.score < DOUBTFUL and (
                fails_resource_bound(&self.setup, &node.position, self.problem.target)
                or fails_immunity_bound(&self.setup, &node.position, self.problem.target)
            )
        )

    cdef int hoard_after(self, const Position *position, Move move) noexcept nogil:
        cdef Position child = position[0]
        apply_move(&self.setup, &child, move)
        return hoard_score(self.problem, &child, self.wall)

    cdef inline int choose(self, Fork *fork) except -1 nogil:
        """Rate the next few moves of the node of `fork`, which becomes the best of them.

        On a first visit, one that is as good as the node itself ends that. False if there is none.
        """
        cdef const Position *position = &self.nodes[fork.node].position
        cdef Move moves[MAX_MOVES]
        cdef u32 keys[MAX_MOVES]
        cdef Rating rating
        cdef Fork other = Fork(0, 0, fork.node, 0)
        cdef int size = list_moves(&self.setup, position, moves)
        cdef int enough = CERTAIN if fork.rated else min(fork.score, SAFE)
        cdef int first = fork.rated
        cdef int rated = first
        if size <= 1:
            fork.move = moves[0] if size else 0
            return charge(self.budget, 1) and size
        if position.paying and size > ENOUGH_PAYMENTS:
            size = keep_close_payments(moves, size, attack_of(&self.setup, position))
        order_by_history(self.net.weights.history, &self.setup, position, moves, size, keys)
        prepare_rating(self.net, &self.setup, position, &rating)
        for _ in range(first):
            take_likeliest(keys, size)
        while rated < min(size, first + AT_ONCE) and (rated == first or fork.score < enough):
            other.move = moves[take_likeliest(keys, size)]
            other.score = rate_move(
                self.net, &self.setup, position, &rating, other.move, self.problem.target
            ) - cost_of(other.move)
            if self.wall:
                other.score += self.hoard_after(position, other.move)
            if self.noise:
                other.score -= high_product(next_number(&self.generator), self.noise)
            if rated > first:
                self.add_fork(fork[0] if other.score > fork.score else other)
            if rated == first or other.score > fork.score:
                fork[0] = other
            rated += 1
        if rated < size:
            self.add_fork(Fork(0, fork.score - UNRATED, fork.node, rated))
        return charge(self.budget, 1 + rated - first)
