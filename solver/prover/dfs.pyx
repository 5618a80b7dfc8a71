"""Depth-first search with a transposition table: the complete search for a win of any length.

It can count turns too, but lazy.pyx does that far faster wherever they are few enough for it.
"""

cimport cython
from libc.stdlib cimport free, malloc

from ...engine.core.bitboard cimport u32, u64
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport (
    FLIP,
    MAX_MOVES,
    PAY,
    YIELD,
    Kind,
    Move,
    cards_of,
    is_turn,
    kind_of,
    list_turns,
    make_move,
    may_yield,
)
from ...engine.core.position cimport Position, Setup, forget_heals
from ...engine.core.rng cimport next_number
from ..budget cimport Budget, charge
from ..nets.movepick cimport NO_FLOOR, MovePicker, Turn
from ..nets.network cimport SCORE_UNIT
from .hash cimport HashKey, full_key, partial_key
from .problem cimport Problem, fewest_turns
from .pruning cimport fails_immunity_bound, fails_resource_bound, is_dominated_payment
from .sort cimport place_in_turn, ranked, rough_score, sort_keys
from .tt cimport ANY_TURNS, FAILS, FAILS_PARTIAL, SUCCEEDS, UNDECIDED, TranspositionTable, probe

cdef enum:
    MAX_DEPTH = 2000  # Moves. A longer line is left undecided, so the C stack stays small.
    STACK_ROOM = 1 << 16  # Moves listed along one line; likewise.
    ORDERING_AHEAD = 2000  # Nodes that the net may spend on ordering after each step forward.
    NODES_FOR_ORDERING = 8  # Otherwise it earns one node for every so many.


def is_out_of_reach(Problem problem not None):
    """Whether the resource bound refutes the root, which takes no table and no net."""
    return problem.root.enemies > problem.target and fails_resource_bound(
        &problem.setup, &problem.root, problem.target
    )


@cython.final
cdef class DepthFirstSearch:
    """One run at a problem. The table may be shared by any runs on the same game.

    `picker` orders moves, `seed` varies that order, and `thread` says where in it to start.
    `pruned=False` turns off every shortcut, for tests to compare with.

    At first it plays a lenient game, in which a play clears every seat's yield mark. Far fewer
    positions differ there, and what fails there fails under the rules. If it succeeds by a yield
    that the rules forbid, it starts again under the rules.
    """

    cdef Problem problem
    cdef TranspositionTable table
    cdef MovePicker picker
    cdef Budget budget
    cdef int thread
    cdef bint pruned
    cdef bint lenient
    cdef u64 generator
    cdef bint noisy
    cdef Move *stack
    cdef Move path[MAX_DEPTH]
    cdef Move best_path[MAX_DEPTH]
    cdef int best_depth
    cdef readonly int fewest_enemies
    cdef u64 first_node
    cdef u64 order_from  # The count of nodes from which the net may be asked again.
    cdef u64 keys[MAX_MOVES]
    cdef u64 spare[MAX_MOVES]

    def __init__(
        self, Problem problem not None, TranspositionTable table not None,
        Budget budget not None, MovePicker picker not None, u64 seed=0, int thread=0,
        bint pruned=True
    ):
        self.problem, self.table, self.picker, self.budget = problem, table, picker, budget
        self.thread = thread
        self.pruned, self.generator, self.noisy = pruned, seed, seed != 0
        self.lenient, self.first_node = pruned, budget.nodes
        self.fewest_enemies = problem.root.enemies
        self.stack = <Move *>malloc(STACK_ROOM * sizeof(Move))
        if not self.stack:
            raise MemoryError

    def __dealloc__(self):
        free(self.stack)

    def run(self, turns=None):
        """True if `line` reaches the target within `turns`, False if it is proved that no line
        does, and None if the budget ran out first. The table stays valid in every case.
        """
        cdef int allowed = ANY_TURNS if turns is None else turns
        cdef int outcome
        if turns is not None and not 0 <= turns < ANY_TURNS:
            return None
        with nogil:
            outcome = self.explore(&self.problem.root, allowed, 0, self.stack)
        if outcome == SUCCEEDS and self.fewest_enemies > self.problem.target:
            self.lenient = False
            return self.run(turns)
        return None if outcome == UNDECIDED else outcome == SUCCEEDS

    @property
    def line(self):
        """The first line seen that leaves `fewest_enemies`."""
        return [self.best_path[i] for i in range(self.best_depth)]

    cdef int explore(
        self, const Position *position, int turns, int depth, Move *moves
    ) except -1 nogil:
        cdef const Setup *setup = &self.problem.setup
        cdef HashKey partial, full
        cdef Position child
        cdef Kind kind
        cdef Move move
        cdef u64 start = self.budget.nodes
        cdef int outcome, found, i
        cdef bint counts_turns = turns != ANY_TURNS

        # 1. Note progress, and stop at the target.
        if position.enemies < self.fewest_enemies and self.path_is_legal(depth):
            self.note_progress(position, depth)
        if position.enemies <= self.problem.target:
            return SUCCEEDS

        # 2. Try the quick proofs.
        if not charge(self.budget, 1):
            return UNDECIDED
        if turns == 0 or self.pruned and (
            fails_resource_bound(setup, position, self.problem.target)
            or fails_immunity_bound(setup, position, self.problem.target)
            or counts_turns and fewest_turns(self.problem, position) > turns
        ):
            return FAILS_PARTIAL

        # 3. Ask the table.
        partial = partial_key(setup, position, self.problem.target)
        if probe(self.table, partial) >= turns:
            return FAILS_PARTIAL
        full = full_key(partial, position)
        if probe(self.table, full) >= turns:
            return FAILS

        # 4. Try every move. One cut short leaves this position undecided.
        if depth == MAX_DEPTH or moves + MAX_MOVES > self.stack + STACK_ROOM:
            return UNDECIDED
        found = self.list_in_order(position, moves)
        outcome = FAILS_PARTIAL if self.pruned else FAILS
        for i in range(found):
            move = moves[place_in_turn(i, found, self.thread, depth)]
            kind = kind_of(move)
            if kind == PAY and self.pruned and is_dominated_payment(
                setup, position, cards_of(move)
            ):
                continue
            child = position[0]
            apply_move(setup, &child, move)
            if self.lenient and kind != YIELD and is_turn(move):
                child.yielded = 0
            if child.dug:
                outcome = FAILS
                forget_heals(&child)  # From here on, the Tavern as it now lies is the known part.
            self.path[depth] = move
            outcome = max(outcome, self.explore(
                &child, turns - (counts_turns and is_turn(move)), depth + 1, moves + found
            ))
            if outcome >= SUCCEEDS:
                return outcome

        # 5. Every move fails: that is a proof.
        self.table.store(full if outcome == FAILS else partial, turns, self.budget.nodes - start)
        return outcome

    cdef bint path_is_legal(self, int depth) noexcept nogil:
        cdef Position position = self.problem.root
        cdef int i
        for i in range(depth):
            if kind_of(self.path[i]) == YIELD and not may_yield(&self.problem.setup, &position):
                return False
            apply_move(&self.problem.setup, &position, self.path[i])
        return True

    cdef void note_progress(self, const Position *position, int depth) noexcept nogil:
        cdef int i
        self.fewest_enemies, self.best_depth = position.enemies, depth
        self.order_from = 0
        for i in range(depth):
            self.best_path[i] = self.path[i]

    cdef int list_in_order(self, const Position *position, Move *moves) except -1 nogil:
        """Every legal move, the most promising first, and a flip last."""
        cdef const Setup *setup = &self.problem.setup
        cdef int found, i
        if position.paying:
            found = self.picker.payments.fill(setup, position, moves)
        else:
            found = list_turns(setup, position, moves)
        if found > 1:
            for i in range(found):
                self.keys[i] = ranked(NO_FLOOR + rough_score(setup, position, moves[i]), i)
            if self.budget.nodes >= self.order_from:
                self.order_by_net(position, moves, found)
            sort_keys(self.keys, self.spare, found)
            for i in range(found):
                self.spare[i] = moves[<u32>self.keys[i]]
            for i in range(found):
                moves[i] = self.spare[i]
        if position.flips < setup.flips:
            moves[found] = make_move(FLIP, 0)
            found += 1
        return found

    cdef int order_by_net(self, const Position *position, Move *moves, int found) except -1 nogil:
        """Rank by the net the moves that it likes.

        That costs as much as many nodes, and a refutation gains nothing by it. So it is done
        freely only while the search makes progress.
        """
        cdef const Turn *turn
        cdef int listed, i, noise
        self.picker.floor, self.picker.spread = NO_FLOOR, SCORE_UNIT // 16
        for listed in range(self.picker.fill(&self.problem.setup, position, self.problem.target)):
            turn = &self.picker.turns[listed]
            noise = next_number(&self.generator) % (SCORE_UNIT // 32) if self.noisy else 0
            for i in range(found):
                if moves[i] == (turn.payment if position.paying else turn.play):
                    if not turn.flips_before and not (position.paying and turn.flips_after):
                        self.keys[i] = min(self.keys[i], ranked(turn.score + noise, i))
                    break
        charge(self.budget, self.picker.scored)
        self.order_from = NODES_FOR_ORDERING * self.picker.scored + max(
            self.order_from, self.first_node,
            self.budget.nodes - min(self.budget.nodes, <u64>ORDERING_AHEAD)
        )
        return 0
