"""Teaches a team's net by TD(lambda), from games that it plays against the deck."""

cimport cython
from libc.stdint cimport int16_t

from ...engine.core.bitboard cimport u64
from ...engine.core.board cimport Board
from ...engine.core.movegen cimport MAX_MOVES, Move, list_moves
from ...engine.core.position cimport MAX_ENEMIES, MAX_PLAYERS, Position, Setup
from ...engine.core.rng cimport next_number
from ..fair.belief cimport Belief, SeatBelief, look, play_and_remember, start_belief
from ..fair.features cimport Features
from ..fair.network cimport BIAS_ROW, CEILING, CERTAIN, FEATURES, MAX_ODDS, ROWS, UNIT, TeamNet
from ..fair.policy cimport LOST, WON, Choice, best_of, chance_of, odds_after
from ..nets.simd cimport WIDTH
from ..nets.storage cimport new_storage, start_of
from .learning cimport explores, noise, publish_range, replay_place

cdef enum:
    LONGEST_GAME = 512  # Later moves teach nothing.
    REPLAY_SIZE = 4096

cdef struct Sample:
    Features features
    float target

cdef struct Decision:
    Sample sample
    int seat
    float best  # The chance that the net gave its best move.
    bint explored


@cython.final
cdef class TeamLearner:
    """Plays with `net`, and keeps finer weights that `publish` rounds into it."""

    cdef readonly TeamNet net
    cdef public float rate
    cdef public float trace  # Lambda.
    cdef public float shaping  # What a loss to the last enemy is worth.
    cdef float *weights
    cdef float average[ROWS * WIDTH]
    cdef bytearray storage
    cdef u64 generator
    cdef Sample waiting[REPLAY_SIZE]
    cdef Decision game[LONGEST_GAME]

    def __cinit__(self, TeamNet start=None):
        cdef int i
        self.storage = new_storage(ROWS * WIDTH * sizeof(float))
        self.weights = <float *>start_of(self.storage)
        self.net = TeamNet()
        for i in range(BIAS_ROW * WIDTH):
            self.weights[i] = noise(&self.generator, 3e-5)
        for i in range(FEATURES * WIDTH, BIAS_ROW * WIDTH):
            self.weights[i] = 0.1 if i & 1 else -0.1
        if start is not None:
            for i in range(ROWS * WIDTH):
                self.weights[i] = (<int16_t *>start.rows)[i] / <float>UNIT
        self.publish(1)

    def publish(self, float share):
        cdef int16_t *rounded = <int16_t *>self.net.rows
        publish_range(rounded, self.average, self.weights, 0, ROWS * WIDTH, share, UNIT)

    def play(self, Board board not None):
        """Play a fresh deal and learn from it. Returns whether it was won."""
        cdef const Setup *setup = &board.layout.setup
        cdef Position position = board.position
        cdef Move moves[MAX_MOVES]
        cdef Belief belief
        cdef SeatBelief seen
        cdef Choice choice
        cdef Decision *decision
        cdef int length = 0
        cdef int found, odds
        start_belief(&position, &belief)
        while length < LONGEST_GAME:
            found = list_moves(setup, &position, moves)
            if not found:
                break
            look(setup, &position, &belief, &seen)
            choice = best_of(self.net, setup, &position, &seen, moves, found)
            decision = &self.game[length]
            decision.seat = position.seat
            decision.best = <float>chance_of(self.net, choice.odds) / CERTAIN
            decision.explored = explores(&self.generator)
            if decision.explored:
                choice.move = moves[next_number(&self.generator) % found]
            odds = odds_after(
                self.net, setup, &position, &seen, choice.move, &decision.sample.features
            )
            length += odds != WON and odds != LOST
            play_and_remember(setup, &position, &belief, choice.move)
        if position.enemies:
            self.review(length, self.shaping * (MAX_ENEMIES - position.enemies) / MAX_ENEMIES)
        else:
            self.review(length, 1)
        return position.enemies == 0

    cdef void review(self, int length, float outcome) noexcept:
        # A seat learns from its own later opinions: a partner's would forget the seat's hand.
        cdef float later[MAX_PLAYERS]
        cdef Decision *decision
        cdef Sample *place
        cdef int i
        later[:] = [outcome, outcome, outcome, outcome]
        for i in range(length - 1, -1, -1):
            decision = &self.game[i]
            decision.sample.target = later[decision.seat]
            later[decision.seat] = decision.best + (not decision.explored) * self.trace * (
                later[decision.seat] - decision.best
            )
            place = &self.waiting[replay_place(&self.generator, REPLAY_SIZE)]
            if place.features.size:
                self.learn(place)
            place[0] = decision.sample

    cdef void learn(self, const Sample *sample) noexcept:
        """One step down the gradient of the cross-entropy."""
        cdef float hidden[WIDTH]
        cdef float change[WIDTH]
        cdef float partial[16]
        cdef float *output = self.weights + (FEATURES + sample.features.stage) * WIDTH
        cdef float *bias = self.weights + BIAS_ROW * WIDTH + sample.features.stage
        cdef float odds = bias[0]
        cdef int i, j
        for i in range(WIDTH):
            hidden[i] = 0
        for j in range(sample.features.size):
            add_to(hidden, self.weights + sample.features.active[j] * WIDTH)
        for i in range(WIDTH):
            hidden[i] = min(max(hidden[i], <float>0), <float>CEILING)
        # Summed in a fixed order that vector instructions can follow.
        for j in range(16):
            partial[j] = 0
        for i in range(0, WIDTH, 16):
            for j in range(16):
                partial[j] += hidden[i + j] * output[i + j]
        for j in range(16):
            odds += partial[j]
        cdef int chance = chance_of(self.net, max(-MAX_ODDS, min(<int>(odds * UNIT), MAX_ODDS)))
        cdef float step = self.rate * (sample.target - <float>chance / CERTAIN)
        for i in range(WIDTH):
            change[i] = step * output[i] * ((hidden[i] > 0) & (hidden[i] < CEILING))
            output[i] += step * hidden[i]
        bias[0] += step
        for j in range(sample.features.size):
            add_to(self.weights + sample.features.active[j] * WIDTH, change)


cdef inline void add_to(float *row, const float *other) noexcept:
    cdef int i
    for i in range(WIDTH):
        row[i] += other[i]
