"""A game that is stepped in place by action number, with the array and the mask of a view.

It gives what `State.view` would, with no Python object for a card. Tests hold the two equal.
"""

cimport cython
from libc.string cimport memset

from ..engine.core.bitboard cimport ACES, CARD_COUNT, bit, count, lowest, u64
from ..engine.core.board cimport Board
from ..engine.core.makemove cimport apply_move
from ..engine.core.movegen cimport MAX_MOVES, PAY, Move, cards_of, kind_of, list_moves
from ..engine.core.position cimport (
    FREE_YIELDS,
    MAX_PLAYERS,
    NO_YIELDS,
    Position,
    Setup,
    all_hands,
    attack_of,
    blocked_suit,
    health_left,
)

cdef enum:
    FIRST_PAYMENT = 293
    ACTION_COUNT = FIRST_PAYMENT + 1023
    COUNTERS = 10 * CARD_COUNT
    ARRAY_SIZE = COUNTERS + 32

cdef enum Plane:  # After those of the hands.
    TAVERN_TOP = MAX_PLAYERS
    TAVERN_REST
    ENEMY
    CASTLE_REST
    DISCARD
    TABLE


cdef inline int payment_number(u64 hand, u64 cards) noexcept:
    cdef int places = 0
    while cards:
        places |= 1 << count(hand & (cards & -cards) - 1)
        cards &= cards - 1
    return FIRST_PAYMENT - 1 + places


cdef inline void write_known(float *plane, u64 cards) noexcept:
    while cards:
        plane[lowest(cards)] = 1
        cards &= cards - 1


cdef void write_unseen(
    const Setup *setup, const Position *position, int seat, float *array
) noexcept:
    """The castle takes its share of each rank's unseen royals. Other piles share out the rest."""
    cdef u64 loose = all_hands(position) ^ position.hands[seat]
    cdef u64 castle = 0
    cdef u64 rest, rank
    cdef int sizes[ENEMY]
    cdef double in_castle
    cdef int i, card
    for i in range(position.size):
        loose |= bit(position.tavern[i])
    for i in range(1, position.enemies):
        castle |= bit(setup.castle[i].card)
    for i in range(1, MAX_PLAYERS):
        sizes[i] = count(position.hands[(seat + i) % setup.players]) if i < setup.players else 0
    sizes[<int>TAVERN_TOP] = position.size > 0
    sizes[<int>TAVERN_REST] = position.size - sizes[<int>TAVERN_TOP]
    rest = loose | castle
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        rank = ACES << (card & ~3)
        in_castle = count(castle & rank) / <double>count((loose | castle) & rank)
        array[<int>CASTLE_REST * CARD_COUNT + card] = in_castle
        for i in range(1, <int>ENEMY if loose else 0):
            array[i * CARD_COUNT + card] = sizes[i] * (1 - in_castle) / count(loose)


@cython.final
cdef class Stepper:
    """`numbers` gives the action number of each move code that is not a payment."""

    cdef Board board  # Keeps the setup alive.
    cdef const Setup *setup
    cdef Position position
    cdef dict numbers
    cdef int jesters, health_bonus, attack_bonus
    cdef int legal
    cdef Move moves[MAX_MOVES]
    cdef int actions[MAX_MOVES]
    cdef readonly list line
    cdef readonly int action_count

    def __init__(self, options, numbers):
        self.numbers = dict(numbers)
        self.action_count = max(<int>ACTION_COUNT, max(self.numbers.values()) + 1)
        self.jesters = options.jesters
        self.health_bonus, self.attack_bonus = options.health_bonus, options.attack_bonus
        self.start(Board.dealt(options, 0))

    @property
    def seat(self):
        """The seat to move, from 0."""
        return self.position.seat

    @property
    def enemies(self):
        return self.position.enemies

    @property
    def is_over(self):
        return not self.legal

    def start(self, Board board not None):
        self.board, self.setup, self.position = board, &board.layout.setup, board.position
        self.line = []
        self.list_actions()

    def step(self, int action):
        """Whether the action was legal. If not, the game is over."""
        cdef int i
        for i in range(self.legal):
            if self.actions[i] == action:
                self.line.append(self.moves[i])
                apply_move(self.setup, &self.position, self.moves[i])
                self.list_actions()
                return True
        self.legal = 0
        return False

    cdef int list_actions(self) except -1:
        cdef u64 hand = self.position.hands[self.position.seat]
        cdef int i
        self.legal = list_moves(self.setup, &self.position, self.moves)
        for i in range(self.legal):
            if kind_of(self.moves[i]) == PAY:
                self.actions[i] = payment_number(hand, cards_of(self.moves[i]))
            else:
                self.actions[i] = self.numbers[self.moves[i]]
        return 0

    def write_mask(self, signed char[::1] mask not None):
        cdef int i
        if mask.shape[0] != self.action_count:
            raise ValueError("the mask has the wrong length")
        memset(&mask[0], 0, self.action_count)
        for i in range(self.legal):
            mask[self.actions[i]] = 1

    def write_array(self, int seat, float[::1] array not None):
        """What `seat`, from 0, sees."""
        cdef const Setup *setup = self.setup
        cdef const Position *position = &self.position
        cdef int i, who
        if array.shape[0] != ARRAY_SIZE or not 0 <= seat < setup.players:
            raise ValueError("the array has the wrong length, or there is no such seat")
        cdef float *out = &array[0]
        memset(out, 0, ARRAY_SIZE * sizeof(float))
        write_known(out, position.hands[seat])
        write_known(out + <int>DISCARD * CARD_COUNT, position.discard)
        write_known(out + <int>TABLE * CARD_COUNT, position.table)
        write_unseen(setup, position, seat, out)
        if position.enemies:
            out[<int>ENEMY * CARD_COUNT + setup.castle[position.enemies].card] = 1
        out += <int>COUNTERS
        for i in range(setup.players):
            who = (seat + i) % setup.players
            out[i] = count(position.hands[who])
            out[4 + i], out[8 + i] = who == position.seat, position.yielded >> who & 1
        out[12], out[13], out[14] = position.size, position.enemies, count(position.discard)
        out[15], out[16] = health_left(setup, position), attack_of(setup, position)
        out[17], out[18] = position.damage, position.shield
        out[19], out[20] = blocked_suit(setup, position) != 0, position.paying
        out[21], out[22], out[23] = setup.flips - position.flips, position.heals, seat + 1
        out[24], out[25], out[26] = setup.players, self.jesters, setup.hand_size
        out[27], out[28], out[29] = self.health_bonus, self.attack_bonus, setup.overpay
        out[30], out[31] = setup.yielding == NO_YIELDS, setup.yielding == FREE_YIELDS
