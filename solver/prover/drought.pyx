"""The drought game: how far can hands get that draw no Diamond from the Tavern?

Rich hands with no Diamond to draw can be played and paid out in hundreds of millions of ways, and
nearly all of those only waste cards. The depth-first search cannot skip them, because under the
rules a card in hand can hurt: it takes the place of one that would be drawn.

Here a seat may throw cards away before a draw, and no yield is marked. Every real line is a line of
this game. Now more cards or more shield never hurt, so it is enough to go on from the positions
that no other dominates (see dominance.pxd). The thriftiest are taken first. Any order is sound,
but in that one a position seldom comes before another that dominates it.

Nothing is healed, so the search gives up at a draw that could take a healed card. It also does once
most of its positions have drawn a Diamond of the first Tavern, since those have no end.
"""

cimport cython
from libc.stdint cimport int64_t

from ...engine.core.bitboard cimport (
    CARD_COUNT,
    DIAMONDS,
    JESTERS,
    bit,
    count,
    highest,
    lowest,
    u32,
    u64,
    value,
    worth,
)
from ...engine.core.makemove cimport apply_move, apply_payment
from ...engine.core.movegen cimport MAX_MOVES, MAX_PLAYS, Move, cards_of, list_turns
from ...engine.core.position cimport (
    MAX_PLAYERS,
    Position,
    Setup,
    all_hands,
    attack_of,
    enemy_of,
    health_left,
)
from ..budget cimport Budget, charge
from .arena cimport Arena, new_arena, release, take
from .dominance cimport Holdings, add_holding, no_holdings
from .hash cimport HashKey, absorb_tavern, fight_key, is_dry, with_hands
from .problem cimport Problem
from .pruning cimport fails_resource_bound
from .trail cimport MOST_TURNS, START, UNREAL, Step, list_plain_payments, real_line

cdef enum:
    RANKS = 512
    DIAMOND_KEPT = 15  # In ranks.
    SLOTS = 1 << 13  # For the groups. Few searches have more.
    RELIEVED_AT_FIRST = 100  # Positions. After those, one for each that is still in the drought.

cdef struct Group:
    # The positions that differ only in their holdings.
    HashKey key
    Position shared  # Its hands have every card that each seat has held, and so say who holds it.
    Holdings holdings
    u32 next  # With the same slot.

cdef struct Waiting:
    u64 holding
    u32 group
    u32 step
    u32 next  # Of the same rank.


cdef inline int weight(u64 cards) noexcept nogil:
    return worth(cards) + count(cards)


cdef inline int health_to_go(Problem problem, const Position *position) noexcept nogil:
    return health_left(&problem.setup, position) + problem.bounds_of[position.enemies].health_behind


cdef inline int rank_of(Problem problem, const Position *position) noexcept nogil:
    """The lower, the sooner. It weighs the cards that have gone against the damage dealt."""
    cdef const Position *root = &problem.root
    cdef u64 held = all_hands(position)
    cdef int dealt = health_to_go(problem, root) - health_to_go(problem, position)
    cdef int gone = weight(all_hands(root)) - weight(held)
    return RANKS // 2 + gone - 3 * dealt // 2 - DIAMOND_KEPT * (held & DIAMONDS != 0)


@cython.final
cdef class DroughtSearch:
    """One search for every number of enemies, in at most `memory` bytes.

    It gives up at once if a flip is left. Where a line of this game is also a real one, it is kept.
    """

    cdef Problem problem
    cdef Budget budget
    cdef Arena arena  # It holds the groups, their holdings, the steps and what is waiting.
    cdef u64 relief  # The Diamonds that end the drought.
    cdef int64_t credit  # How many more positions may have drawn one.
    cdef u32 slots[SLOTS]
    cdef u32 waiting[RANKS]
    cdef u32 unused  # A list of those that have waited.
    cdef int rank  # None of the better ones has a position waiting.
    cdef int known  # Enemies. Only lines that leave fewer are looked for.
    cdef readonly int at_least  # Once it is complete, no real line leaves fewer enemies.
    cdef readonly bint is_complete, gave_up, lacks_memory
    cdef readonly list line
    cdef readonly int fewest_enemies  # What `line` leaves.
    cdef readonly list way_out  # The first real line that ends the drought.

    def __cinit__(self, Problem problem not None, Budget budget not None, u64 memory):
        cdef Position root = problem.root
        cdef int i
        self.problem, self.budget, self.arena = problem, budget, new_arena(memory)
        self.known = self.at_least = self.fewest_enemies = root.enemies
        self.line, self.credit = [], RELIEVED_AT_FIRST
        self.gave_up = root.flips < problem.setup.flips or not root.enemies
        for i in range(root.size):
            self.relief |= bit(root.tavern[i]) & DIAMONDS
        self.face_attack(&root, problem.root.hands, Step(0, START, 0))

    def __dealloc__(self):
        release(&self.arena)

    def run(self, int enemies):
        """Go on until it is complete, or gives up, or the budget runs out. It can be run again.

        It no longer looks at lines that leave `enemies` or more, so `at_least` is not above that.
        """
        if not self.is_complete:
            self.known, self.at_least = min(self.known, enemies), min(self.at_least, enemies)
            self.gave_up |= self.known <= 0
        with nogil:
            self.search()
            if self.is_complete or self.gave_up:
                release(&self.arena)

    cdef int search(self) except -1 nogil:
        cdef Waiting *waiting
        cdef u32 first
        cdef int rank
        while self.rank < RANKS and not self.gave_up:
            rank, first = self.rank, self.waiting[self.rank]
            if not first:
                self.rank += 1
                continue
            waiting = <Waiting *>(self.arena.words + first)
            self.waiting[rank] = waiting.next
            if not (charge(self.budget, 1) and self.expand(waiting)):
                waiting.next, self.waiting[rank] = self.waiting[rank], first
                return 0
            waiting.next, self.unused = self.unused, first
        self.is_complete = not self.gave_up
        return 0

    cdef int expand(self, const Waiting *waiting) except -1 nogil:
        """Try every turn. False if that is cut short."""
        cdef const Setup *setup = &self.problem.setup
        cdef const Position *shared = &(<Group *>(self.arena.words + waiting.group)).shared
        cdef Position position = shared[0]
        cdef Move moves[MAX_PLAYS]
        cdef int i
        position.shield = waiting.holding >> CARD_COUNT
        for i in range(MAX_PLAYERS):
            position.hands[i] &= waiting.holding
        if fails_resource_bound(setup, &position, self.known - 1):
            return True
        self.credit += -1 if all_hands(shared) & self.relief else 1
        self.gave_up |= self.credit < 0
        for i in range(list_turns(setup, &position, moves)):
            if not self.make(&position, shared.hands, moves[i], Step(waiting.step, i, 0), 0):
                return False
        return True

    cdef int make(
        self, const Position *position, const u64 *ever_held, Move move, Step step, u64 thrown
    ) except -1 nogil:
        """Make `move` without the cards `thrown`, and then without higher ones as well.

        A seat that throws a card away and is not filled up again could have kept it.
        """
        cdef const Setup *setup = &self.problem.setup
        cdef Position child = position[0]
        cdef u64 owned[MAX_PLAYERS]
        cdef u64 spare = 0
        cdef int seat
        for seat in range(MAX_PLAYERS):
            child.hands[seat] &= ~thrown
        apply_move(setup, &child, move)
        for seat in range(MAX_PLAYERS):
            owned[seat] = ever_held[seat] | child.hands[seat]
            if count(child.hands[seat]) == setup.hand_size and cards_of(move) & DIAMONDS:
                spare |= position.hands[seat] & child.hands[seat] & -bit(highest(thrown | 1))
            elif thrown & position.hands[seat] and not child.dug:
                return charge(self.budget, 1)
        self.at_least = min(self.at_least, child.enemies)
        if child.enemies < self.known or self.way_out is None and all_hands(&child) & self.relief:
            self.keep_line(step, &child)
        if child.dug or not child.enemies:
            self.gave_up = True
        if self.gave_up or not charge(self.budget, self.face_attack(&child, owned, step)):
            return False
        step.turn = UNREAL
        while spare:
            if not self.make(position, ever_held, move, step, thrown | spare & -spare):
                return False
            spare &= spare - 1
        return True

    cdef int keep_line(self, Step last, const Position *end) except -1 nogil:
        cdef Move moves[2 * MOST_TURNS]
        cdef const Position *root = &self.problem.root
        cdef int length = real_line(&self.problem.setup, root, &self.arena, last, moves)
        if length:
            with gil:
                line = [moves[i] for i in range(length)]
                if end.enemies < self.known:
                    self.line, self.fewest_enemies, self.known = line, end.enemies, end.enemies
                if self.way_out is None and all_hands(end) & self.relief:
                    self.way_out = line
        return 0

    cdef int face_attack(self, Position *position, const u64 *ever_held, Step step) noexcept nogil:
        """Queue `position` after each payment from which no card can be left out.

        It changes `position`, and returns the nodes that it took.
        """
        cdef const Setup *setup = &self.problem.setup
        cdef Move payments[MAX_MOVES]
        cdef u64 holding = min(position.shield, enemy_of(setup, position).attack)
        cdef u64 paid
        cdef int owed = 0
        cdef int found = 1
        cdef int nodes = 1
        cdef int rank = rank_of(self.problem, position)
        cdef u32 group
        cdef int i
        payments[0] = 0
        if position.paying:
            owed = attack_of(setup, position)
            found = list_plain_payments(setup, position, payments)
            apply_payment(setup, position, 0)
        holding = holding << CARD_COUNT | all_hands(position)
        group = self.group_of(position, ever_held) if found else 0
        for i in range(found if group else 0):
            paid = cards_of(payments[i])
            if not paid or worth(paid) - value(lowest(paid)) < owed:
                step.payment = i
                self.queue(holding ^ paid, group, step, rank + weight(paid))
                nodes += 1
        return nodes

    cdef inline void queue(self, u64 holding, u32 group, Step step, int rank) noexcept nogil:
        cdef u64 *words = self.arena.words
        cdef int added = add_holding(&self.arena, &(<Group *>(words + group)).holdings, holding)
        if not added:
            return
        cdef u32 trail = take(&self.arena, sizeof(Step))
        cdef u32 place = self.unused or take(&self.arena, sizeof(Waiting))
        if added < 0 or not trail or not place:
            self.gave_up = self.lacks_memory = True
            return
        rank = max(0, min(rank, RANKS - 1))
        self.unused = (<Waiting *>(words + place)).next
        (<Step *>(words + trail))[0] = step
        (<Waiting *>(words + place))[0] = Waiting(holding, group, trail, self.waiting[rank])
        self.waiting[rank], self.rank = place, min(self.rank, rank)

    cdef u32 group_of(self, Position *position, const u64 *ever_held) noexcept nogil:
        """0 if there is no memory for it. It changes `position`."""
        cdef const Setup *setup = &self.problem.setup
        cdef Group *group
        cdef HashKey key
        cdef u32 *place
        cdef int seat
        if is_dry(setup, position):
            position.size = 0
        position.shield = position.yielded = position.discard = 0
        position.table &= JESTERS
        for seat in range(MAX_PLAYERS):
            position.hands[seat] = ever_held[seat]
        key = with_hands(fight_key(setup, position, 0), setup, position, 0)
        absorb_tavern(&key, position, 0, position.size)
        place = &self.slots[key.first % SLOTS]
        while place[0]:
            group = <Group *>(self.arena.words + place[0])
            if group.key.first == key.first and group.key.second == key.second:
                return place[0]
            place = &group.next
        place[0] = take(&self.arena, sizeof(Group))
        if not place[0]:
            self.gave_up = self.lacks_memory = True
            return 0
        group = <Group *>(self.arena.words + place[0])
        group.key, group.shared = key, position[0]
        group.holdings = no_holdings(all_hands(position), enemy_of(setup, position).attack)
        return place[0]
