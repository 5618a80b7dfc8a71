"""The compiled rules as Python objects. Cards are numbers, sets are masks, and moves are codes."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Free, PyMem_Malloc

from .bitboard cimport CARD_COUNT, FIRST_JESTER, bit, u64, u8, value
from .deal cimport deal, heal_order, index_order, keyed_order, make_enemy, prepare_heals
from .makemove cimport apply_move, damage_of
from .movegen cimport MAX_MOVES, Move, is_turn, list_moves
from .position cimport (
    CONSECUTIVE_YIELDS,
    FREE_YIELDS,
    NO_YIELDS,
    READY_HEALS,
    STANDARD_YIELDS,
    HealOrder,
    Position,
    Setup,
    attack_of,
    blocked_suit,
    enemy_of,
    forget_heals,
    tavern_card,
)
from .rng cimport next_number, shuffle

cdef dict YIELDING = {
    "standard": STANDARD_YIELDS,
    "never": NO_YIELDS,
    "free": FREE_YIELDS,
    "consecutive": CONSECUTIVE_YIELDS,
}


@cython.final
cdef class Generator:
    """SplitMix64, as the rules state it."""

    cdef u64 state

    def __init__(self, u64 seed):
        self.state = seed

    def next(self):
        return next_number(&self.state)

    def shuffled(self, items):
        """A shuffled copy of up to 256 items."""
        cdef u8 places[256]
        cdef list given = list(items)
        cdef int i
        if len(given) > 256:
            raise ValueError("too many items to shuffle")
        for i in range(len(given)):
            places[i] = i
        shuffle(&self.state, places, len(given))
        return [given[places[i]] for i in range(len(given))]


@cython.final
cdef class Layout:
    """Owns the Setup that the boards of one game share."""

    def __init__(self, options):
        cdef int card
        self.setup.players = options.players
        self.setup.hand_size = options.hand_size
        self.setup.flips = options.jesters if options.players == 1 else 0
        self.setup.yielding = YIELDING[options.yielding]
        self.setup.overpay = options.overpay
        self.setup.combo_limit = options.combo_limit
        self.setup.companion_limit = options.companion_limit
        self.setup.kept_marks = 0 if self.setup.yielding == CONSECUTIVE_YIELDS else 0xFF
        for card in range(FIRST_JESTER):
            if value(card) <= self.setup.companion_limit:
                self.setup.companions |= bit(card)
            if 2 * value(card) <= self.setup.combo_limit:
                self.setup.combo_ranks = card // 4 + 1

    def __dealloc__(self):
        PyMem_Free(self.setup.listed)


cdef int list_heal_orders(Setup *setup, orders) except -1:
    cdef HealOrder *order
    setup.listed = <HealOrder *>PyMem_Malloc(len(orders) * sizeof(HealOrder))
    if not setup.listed:
        raise MemoryError
    for heal, first in orders.items():
        order = &setup.listed[setup.listed_count]
        keyed_order(setup.key, heal, order)
        cards = [*first, *(card for card in order.cards[:CARD_COUNT] if card not in first)]
        for place in range(CARD_COUNT):
            order.cards[place] = cards[place]
        index_order(order)
        setup.listed_count += 1
    return 0


cdef bint make_if_legal(const Setup *setup, Position *position, Move move) noexcept:
    cdef Move moves[MAX_MOVES]
    cdef Position narrowed = position[0]
    cdef int i
    narrowed.hands[position.seat] &= move  # No other card bears on it, and fewer moves are listed.
    for i in range(list_moves(setup, &narrowed, moves)):
        if moves[i] == move:
            apply_move(setup, position, move)
            return True
    return False


def turns_of(line):
    """How many of these move codes are turns."""
    cdef int turns = 0
    for move in line:
        turns += is_turn(move)
    return turns


cdef int count_lines(
    const Setup *setup, const Position *position, int depth, u64 *total
) except -1 nogil:
    cdef Move moves[MAX_MOVES]
    cdef Position child
    cdef int found = list_moves(setup, position, moves)
    cdef u64 before = total[0]
    cdef int i
    if depth == 1:
        total[0] += found
        return 0
    for i in range(found):
        child = position[0]
        apply_move(setup, &child, moves[i])
        count_lines(setup, &child, depth - 1, total)
    # Past the end of a game nothing is counted, so deep calls listen for Ctrl-C as well.
    if before >> 20 != total[0] >> 20 or depth > 5:
        with gil:
            PyErr_CheckSignals()
    return 0


cdef Board copy_of(Board board):
    cdef Board copy = Board.__new__(Board)
    copy.layout, copy.position = board.layout, board.position
    return copy


@cython.final
cdef class Board:
    """An immutable position. Its makers trust their arguments; `State` checks them."""

    @staticmethod
    def dealt(options, u64 seed):
        cdef Board board = Board.__new__(Board)
        board.layout = Layout(options)
        cdef Setup *setup = &board.layout.setup
        deal(
            setup, &board.position, seed, options.jesters, options.health_bonus,
            options.attack_bonus
        )
        prepare_heals(setup, 0, READY_HEALS)
        return board

    @staticmethod
    def arranged(
        options, *, hands, tavern, castle, discard, table, damage, shield, seat, paying, yielded,
        flips, heals, key, heal_orders
    ):
        cdef Board board = Board.__new__(Board)
        board.layout = Layout(options)
        cdef Setup *setup = &board.layout.setup
        cdef Position *position = &board.position
        for i, card in enumerate(reversed(castle), 1):
            make_enemy(&setup.castle[i], card, options.health_bonus, options.attack_bonus)
        setup.key = key
        if heal_orders:
            list_heal_orders(setup, heal_orders)
        prepare_heals(setup, heals, READY_HEALS)
        for i, hand in enumerate(hands):
            position.hands[i] = hand
        for i, card in enumerate(reversed(tavern)):
            position.tavern[i] = card
        position.size, position.enemies = len(tavern), len(castle)
        position.discard, position.table = discard, table
        position.damage, position.shield = damage, shield
        position.seat, position.paying, position.yielded = seat, paying, yielded
        position.flips, position.heals = flips, heals
        return board

    def moves(self):
        cdef Move moves[MAX_MOVES]
        cdef int found = list_moves(&self.layout.setup, &self.position, moves)
        return [moves[i] for i in range(found)]

    def after(self, Move move):
        """The board after `move`, or None if it is not legal."""
        cdef Board board = copy_of(self)
        return board if make_if_legal(&self.layout.setup, &board.position, move) else None

    def replay(self, line):
        """The board after `line`, or None if a move is not legal. See `drew_healed`."""
        cdef Board board = copy_of(self)
        forget_heals(&board.position)
        for move in line:
            if not make_if_legal(&self.layout.setup, &board.position, move):
                return None
        return board

    def perft(self, int depth):
        cdef u64 total = 0
        if depth == 0:
            return 1
        with nogil:
            count_lines(&self.layout.setup, &self.position, depth, &total)
        return total

    def heal_order(self, heal):
        cdef HealOrder spare
        return list(heal_order(&self.layout.setup, heal, &spare).cards[:CARD_COUNT])

    def damage_of(self, u64 cards):
        """What playing `cards` would deal to the current enemy."""
        return damage_of(cards, blocked_suit(&self.layout.setup, &self.position))

    def identity(self):
        """Bytes that are equal for equal positions, options and heal orders aside."""
        cdef char *start = <char *>&self.position
        return start[:<char *>&self.position.healed - start] + bytes(self.castle)

    @property
    def hands(self):
        return [self.position.hands[seat] for seat in range(self.layout.setup.players)]

    @property
    def tavern(self):
        return [tavern_card(&self.position, depth) for depth in range(self.position.size)]

    @property
    def castle(self):
        return [self.layout.setup.castle[i].card for i in range(self.position.enemies, 0, -1)]

    @property
    def enemies(self):
        return self.position.enemies

    @property
    def discard(self):
        return self.position.discard

    @property
    def table(self):
        return self.position.table

    @property
    def damage(self):
        return self.position.damage

    @property
    def shield(self):
        return self.position.shield

    @property
    def seat(self):
        return self.position.seat

    @property
    def paying(self):
        return self.position.paying != 0

    @property
    def yielded(self):
        return self.position.yielded

    @property
    def flips(self):
        return self.position.flips

    @property
    def heals(self):
        return self.position.heals

    @property
    def key(self):
        return self.layout.setup.key

    @property
    def attack(self):
        return attack_of(&self.layout.setup, &self.position)

    @property
    def health(self):
        """The current enemy's full health."""
        return enemy_of(&self.layout.setup, &self.position).health

    @property
    def blocked(self):
        """The cards whose power the current enemy is immune to."""
        return blocked_suit(&self.layout.setup, &self.position)

    @property
    def drew_healed(self):
        """Whether the `replay` that gave this board drew a card placed by its own heals."""
        return self.position.drew_healed != 0
