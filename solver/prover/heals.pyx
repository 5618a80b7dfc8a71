"""Depth-first search of two games in which no heal has an order. They bound every shuffle.

With *chosen* heals the player picks each healed card as it is drawn, from all that it could be.
Any win under any shuffle is a win there, so a failure there holds for every shuffle.

With *blank* heals a healed card takes up room, but is never played or paid. The size of every pile
is the same under every shuffle, so a win there is legal, and wins, under every shuffle.

The shortcuts and the lenient first pass are those of dfs.pyx. They read only the part of the Tavern
that no heal has placed.
"""

cimport cython
from libc.stdlib cimport free, malloc

from ...engine.core.bitboard cimport CARD_COUNT, DECK, bit, count, highest, lowest, u32, u64
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport (
    MAX_MOVES,
    PAY,
    YIELD,
    Move,
    cards_of,
    is_turn,
    kind_of,
    list_moves,
)
from ...engine.core.position cimport MAX_PLAYERS, Position, Setup, all_hands
from ..budget cimport Budget, charge
from .hash cimport HashKey, absorb, partial_key
from .problem cimport Problem, fewest_turns
from .pruning cimport fails_resource_bound, is_dominated_payment
from .sort cimport ranked, rough_score, sort_keys
from .tt cimport ANY_TURNS, FAILS, FAILS_PARTIAL, SUCCEEDS, UNDECIDED, TranspositionTable, probe

cdef enum:
    MAX_DEPTH = 400  # Moves and choices. A longer line is left undecided, to spare the C stack.
    STACK_ROOM = 1 << 16
    MOST_BATCHES = 16  # Likewise.

cdef struct Healed:
    u64 blanks  # With blank heals: every card that has been healed.
    # With chosen heals: the batches still in the Tavern, from the top. The cards that lie there
    # only hold places, until a choice swaps them.
    int size
    u64 cards[MOST_BATCHES]
    u64 could_be[MOST_BATCHES]  # Each lies within the next.


@cython.final
cdef class HealSearch:
    """One run at a problem. Runs on one game may share a table, but not with other searches."""

    cdef Problem problem
    cdef TranspositionTable table
    cdef Budget budget
    cdef bint chosen
    cdef bint lenient
    cdef Move *stack
    cdef Move path[MAX_DEPTH]
    cdef int length
    cdef u64 keys[MAX_MOVES]
    cdef u64 spare[MAX_MOVES]

    def __init__(
        self, Problem problem not None, TranspositionTable table not None, Budget budget not None,
        bint chosen
    ):
        self.problem, self.table, self.budget, self.chosen = problem, table, budget, chosen
        self.stack = <Move *>malloc(STACK_ROOM * sizeof(Move))
        if not self.stack:
            raise MemoryError

    def __dealloc__(self):
        free(self.stack)

    def run(self, turns=None):
        """Whether the target can be reached within `turns`. None if the budget ran out first."""
        cdef int allowed = ANY_TURNS if turns is None else min(turns, ANY_TURNS - 1)
        cdef int outcome = SUCCEEDS
        cdef Healed healed
        healed.blanks = healed.size = 0
        for lenient in [True, False] if self.problem.setup.players > 1 else [False]:
            if outcome == SUCCEEDS:
                self.lenient = lenient
                with nogil:
                    outcome = self.explore(&self.problem.root, &healed, allowed, 0, self.stack)
        return None if outcome == UNDECIDED else outcome == SUCCEEDS

    @property
    def line(self):
        """With blank heals: the win that `run` found."""
        return [self.path[i] for i in range(self.length)]

    cdef int explore(
        self, const Position *position, const Healed *healed, int turns, int depth, Move *moves
    ) except -1 nogil:
        cdef const Setup *setup = &self.problem.setup
        cdef Position usable = position[0]
        cdef u64 start = self.budget.nodes
        cdef int outcome = FAILS_PARTIAL
        cdef int seat, found, i
        # 1. Stop at the target.
        if position.enemies <= self.problem.target:
            self.length = depth
            return SUCCEEDS
        # 2. Try the quick proofs.
        if not charge(self.budget, 1):
            return UNDECIDED
        for seat in range(MAX_PLAYERS):
            usable.hands[seat] &= ~healed.blanks
        if fails_resource_bound(setup, &usable, self.problem.target) or (
            turns != ANY_TURNS and fewest_turns(self.problem, position) > turns
        ):
            return FAILS_PARTIAL
        # 3. Ask the table.
        cdef HashKey partial = partial_key(
            setup, &usable, self.problem.target | self.chosen << 8 | self.lenient << 9
        )
        for seat in range(setup.players):
            absorb(&partial, count(position.hands[seat]))
        if probe(self.table, partial) >= turns:
            return FAILS_PARTIAL
        cdef HashKey full = self.full_key(partial, position, healed)
        if probe(self.table, full) >= turns:
            return FAILS
        # 4. Try every move.
        if (
            depth >= MAX_DEPTH or healed.size == MOST_BATCHES
            or moves + MAX_MOVES > self.stack + STACK_ROOM
        ):
            return UNDECIDED
        found = self.list_in_order(&usable, moves)
        for i in range(found):
            if kind_of(moves[i]) == PAY and is_dominated_payment(
                setup, &usable, cards_of(moves[i])
            ):
                continue
            self.path[depth] = moves[i]
            outcome = max(outcome, self.make(
                position[0], healed[0], moves[i], turns, depth + 1, moves + found
            ))
            if outcome >= SUCCEEDS:
                return outcome
        # 5. Every move fails: that is a proof.
        self.table.store(full if outcome == FAILS else partial, turns, self.budget.nodes - start)
        return outcome

    cdef int make(
        self, Position position, Healed healed, Move move, int turns, int depth, Move *moves
    ) except -1 nogil:
        cdef u64 discard = position.discard
        cdef u64 placed = 0
        cdef int i
        position.dug = False
        apply_move(&self.problem.setup, &position, move)
        if self.lenient and kind_of(move) != YIELD and is_turn(move):
            position.yielded = 0
        for i in range(healed.size):
            placed |= healed.cards[i]
        cdef u64 taken = discard & ~position.discard
        if not self.chosen:
            healed.blanks |= taken
        elif taken:
            healed.cards[healed.size], healed.could_be[healed.size] = taken, discard | placed
            healed.size += 1
            placed |= taken
        turns -= turns != ANY_TURNS and is_turn(move)
        return max(FAILS if position.dug else FAILS_PARTIAL, self.choose(
            &position, &healed, placed & all_hands(&position), DECK, turns, depth, moves
        ))

    cdef int choose(
        self, const Position *position, const Healed *healed, u64 drawn, u64 allowed, int turns,
        int depth, Move *moves
    ) except -1 nogil:
        """Try each card for the first of `drawn`, which are in the hands and hold places.

        One seat takes its cards of one batch in falling order, so each set is tried once.
        """
        if not drawn:
            return self.explore(position, healed, turns, depth, moves)
        cdef Position child
        cdef Healed rest
        cdef u64 alike
        cdef int outcome = FAILS
        cdef int seat = 0
        cdef int card
        while not position.hands[seat] & drawn & healed.cards[0]:
            seat += 1
        alike = position.hands[seat] & drawn & healed.cards[0]
        allowed &= healed.could_be[0]
        while count(allowed) >= count(alike) and outcome < SUCCEEDS:
            card = highest(allowed)
            allowed ^= bit(card)
            child, rest = position[0], healed[0]
            swap_cards(&child, &rest, lowest(alike), card)
            reveal(&rest, card)
            outcome = max(outcome, self.choose(
                &child, &rest, swapped(drawn, lowest(alike), card) ^ bit(card),
                allowed if count(alike) > 1 else DECK, turns, depth + self.chosen, moves
            ))
        return outcome

    cdef HashKey full_key(
        self, HashKey key, const Position *position, const Healed *healed
    ) noexcept nogil:
        """The discard pile holds what is nowhere else, and which cards hold places is left out."""
        cdef int i
        absorb(&key, position.table if self.chosen else count(position.table))
        absorb(&key, position.healed | count(position.discard) << 8)
        for i in range(healed.size):
            absorb(&key, healed.could_be[i] | <u64>count(healed.cards[i]) << CARD_COUNT)
        return key

    cdef int list_in_order(self, const Position *position, Move *moves) noexcept nogil:
        cdef int found = list_moves(&self.problem.setup, position, moves)
        cdef int i
        cdef int others = found - (position.flips < self.problem.setup.flips)  # A flip stays last.
        for i in range(others):
            self.keys[i] = ranked(rough_score(&self.problem.setup, position, moves[i]), i)
        sort_keys(self.keys, self.spare, others)
        for i in range(others):
            self.spare[i] = moves[<u32>self.keys[i]]
        for i in range(others):
            moves[i] = self.spare[i]
        return found


cdef inline u64 swapped(u64 cards, int one, int other) noexcept nogil:
    return cards ^ (bit(one) | bit(other)) if (cards >> one ^ cards >> other) & 1 else cards


cdef void swap_cards(Position *position, Healed *healed, int one, int other) noexcept nogil:
    """Both are in the discard pile, or hold places."""
    cdef int i
    position.discard = swapped(position.discard, one, other)
    for i in range(MAX_PLAYERS):
        position.hands[i] = swapped(position.hands[i], one, other)
    for i in range(position.healed):
        if position.tavern[i] == one or position.tavern[i] == other:
            position.tavern[i] ^= one ^ other
    for i in range(healed.size):
        healed.cards[i] = swapped(healed.cards[i], one, other)


cdef void reveal(Healed *healed, int card) noexcept nogil:
    cdef int kept = 0
    cdef int i
    for i in range(healed.size):
        healed.cards[kept] = healed.cards[i] & ~bit(card)
        healed.could_be[kept] = healed.could_be[i] & ~bit(card)
        kept += healed.cards[kept] != 0
    healed.size = kept
