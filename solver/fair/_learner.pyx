"""Teaches a fair net by TD(lambda), from games that it plays against the deck."""

cimport cython
from libc.stdint cimport int16_t
from libc.stdlib cimport calloc, free

from regicide.engine._board cimport Board
from regicide.engine._cardsets cimport u64
from regicide.engine._generator cimport next_number
from regicide.engine._legal cimport MAX_MOVES, Move, list_moves
from regicide.engine._position cimport MAX_ENEMIES, MAX_PLAYERS, Position, Setup
from regicide.solver.nets._vectors cimport WIDTH
from regicide.solver.fair._features cimport Features
from regicide.solver.fair._instinct cimport LOST, WON, Choice, best_of, chance_of, odds_after
from regicide.solver.fair._memory cimport Memory, Outlook, look, play_and_remember, start_memory
from regicide.solver.fair._net cimport (
    BIAS_ROW,
    CEILING,
    CERTAIN,
    FEATURES,
    MAX_ODDS,
    ROWS,
    UNIT,
    FairNet,
)

cdef enum:
    LONGEST_GAME = 512  # Later moves teach nothing.
    WAITING = 4096  # Lessons wait their turn at random, so that those of one game come apart.
    EXPLORE_ONE_IN = 200

cdef struct Lesson:
    Features features
    float target

cdef struct Decision:
    Lesson lesson
    int seat
    float best  # The chance that the net gave its best move.
    bint explored


@cython.final
cdef class Learner:
    """Plays with `net`, and keeps finer weights that `publish` rounds into it."""

    cdef readonly FairNet net
    cdef public float rate
    cdef public float trace  # Lambda.
    cdef public float consolation  # What a loss to the last enemy is worth.
    cdef float *weights
    cdef float average[ROWS * WIDTH]
    cdef float *storage
    cdef u64 generator
    cdef Lesson waiting[WAITING]
    cdef Decision game[LONGEST_GAME]

    def __cinit__(self, FairNet start=None):
        cdef int i
        self.storage = <float *>calloc(ROWS * WIDTH + 16, sizeof(float))
        if not self.storage:
            raise MemoryError
        self.weights = <float *>(<size_t>self.storage + 63 & ~<size_t>63)
        self.net = FairNet()
        for i in range(BIAS_ROW * WIDTH):
            self.weights[i] = (<int>(next_number(&self.generator) % 2001) - 1000) * 3e-5
        for i in range(FEATURES * WIDTH, BIAS_ROW * WIDTH):
            self.weights[i] = 0.1 if i & 1 else -0.1
        if start is not None:
            for i in range(ROWS * WIDTH):
                self.weights[i] = (<int16_t *>start.rows)[i] / <float>UNIT
        self.publish(1)

    def __dealloc__(self):
        free(self.storage)

    def publish(self, float share):
        """Move the net by `share` of the way to the learnt weights, which evens out their noise."""
        cdef int i
        cdef float *average = self.average
        cdef float *weights = self.weights
        cdef int16_t *rounded = <int16_t *>self.net.rows
        for i in range(ROWS * WIDTH):
            average[i] += share * (weights[i] - average[i])
            rounded[i] = <int>(average[i] * UNIT + <float>32768.5) - 32768

    def play(self, Board board not None):
        """Play a fresh deal and learn from it. Returns whether it was won."""
        cdef const Setup *setup = &board.layout.setup
        cdef Position position = board.position
        cdef Move moves[MAX_MOVES]
        cdef Memory memory
        cdef Outlook outlook
        cdef Choice choice
        cdef Decision *decision
        cdef int length = 0
        cdef int found, odds
        start_memory(&position, &memory)
        while length < LONGEST_GAME:
            found = list_moves(setup, &position, moves)
            if not found:
                break
            look(setup, &position, &memory, &outlook)
            choice = best_of(self.net, setup, &position, &outlook, moves, found)
            decision = &self.game[length]
            decision.seat = position.seat
            decision.best = <float>chance_of(self.net, choice.odds) / CERTAIN
            decision.explored = next_number(&self.generator) % EXPLORE_ONE_IN == 0
            if decision.explored:
                choice.move = moves[next_number(&self.generator) % found]
            odds = odds_after(
                self.net, setup, &position, &outlook, choice.move, &decision.lesson.features
            )
            length += odds != WON and odds != LOST
            play_and_remember(setup, &position, &memory, choice.move)
        if position.enemies:
            self.review(length, self.consolation * (MAX_ENEMIES - position.enemies) / MAX_ENEMIES)
        else:
            self.review(length, 1)
        return position.enemies == 0

    cdef void review(self, int length, float outcome) noexcept:
        # A seat learns from its own later opinions: a partner's would forget the seat's hand.
        cdef float later[MAX_PLAYERS]
        cdef Decision *decision
        cdef Lesson *place
        cdef int i
        later[:] = [outcome, outcome, outcome, outcome]
        for i in range(length - 1, -1, -1):
            decision = &self.game[i]
            decision.lesson.target = later[decision.seat]
            later[decision.seat] = decision.best + (not decision.explored) * self.trace * (
                later[decision.seat] - decision.best
            )
            place = &self.waiting[next_number(&self.generator) % WAITING]
            if place.features.size:
                self.learn(place)
            place[0] = decision.lesson

    cdef void learn(self, const Lesson *lesson) noexcept:
        """One step down the gradient of the cross-entropy."""
        cdef float hidden[WIDTH]
        cdef float change[WIDTH]
        cdef float partial[16]
        cdef float *output = self.weights + (FEATURES + lesson.features.stage) * WIDTH
        cdef float *bias = self.weights + BIAS_ROW * WIDTH + lesson.features.stage
        cdef float odds = bias[0]
        cdef int i, j
        for i in range(WIDTH):
            hidden[i] = 0
        for j in range(lesson.features.size):
            add_to(hidden, self.weights + lesson.features.active[j] * WIDTH)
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
        cdef float step = self.rate * (lesson.target - <float>chance / CERTAIN)
        for i in range(WIDTH):
            change[i] = step * output[i] * ((hidden[i] > 0) & (hidden[i] < CEILING))
            output[i] += step * hidden[i]
        bias[0] += step
        for j in range(lesson.features.size):
            add_to(self.weights + lesson.features.active[j] * WIDTH, change)


cdef inline void add_to(float *row, const float *other) noexcept:
    cdef int i
    for i in range(WIDTH):
        row[i] += other[i]
