"""Teaches a net by self-play: temporal differences, with traces."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free

from ...engine.core.bitboard cimport u64
from ...engine.core.board cimport Board
from ...engine.core.position cimport MAX_ENEMIES, Position, Setup, health_left
from ...engine.core.rng cimport next_number
from ..nets.features cimport FEATURE_COUNT, MAX_FEATURES, all_features
from ..nets.movepick cimport NO_FLOOR, WINNING_SCORE, MovePicker, apply_turn
from ..nets.network cimport HEALTH_COST, SCORE_UNIT, Net, add_rows, score_rows
from ..nets.payments cimport Payments
from ..nets.simd cimport SCALE, WIDTH, RealRow, Row, nudge_fast, nudge_plain

cdef enum:
    MAX_TURNS = 200  # A longer game is learnt from as far as it went.
    CASTLE_HEALTH = 360  # Of the standard game.

cdef struct Visit:
    Position position
    float backed_up  # The value of its best turn.
    float expected  # The value that the net gave the turn taken.


@cython.final
cdef class Learner:
    """Holds real weights, and keeps `net` as their rounded twin.

    A position's value is minus the costs to come. Each turn costs `turn_cost`. A loss costs
    `loss_cost`, and `castle_cost` times the share of the castle's health that is left.
    With `optimism`, good surprises count for more than bad ones: a beam, unlike a single line
    of play, gets to keep the luckiest of many positions.
    """

    cdef readonly Net net
    cdef MovePicker picker
    cdef RealRow *rows
    cdef RealRow *outputs
    cdef Visit visits[MAX_TURNS]
    cdef u64 generator
    cdef float turn_cost, loss_cost, castle_cost, trace, noise, optimism
    cdef public float loss_scale  # Multiplies the cost of a loss.

    def __cinit__(self, *, turn_cost, loss_cost, castle_cost, trace, noise, margin, optimism):
        self.optimism = optimism
        self.turn_cost, self.loss_cost, self.castle_cost = turn_cost, loss_cost, castle_cost
        self.trace, self.noise, self.loss_scale = trace, noise, 1
        self.net = Net()
        self.picker = MovePicker(self.net, Payments(), int(margin * SCORE_UNIT))
        self.picker.spread = int(noise * SCORE_UNIT)
        self.rows = <RealRow *>PyMem_Calloc(FEATURE_COUNT + MAX_ENEMIES + 1, sizeof(RealRow))
        if not self.rows:
            raise MemoryError
        self.outputs = self.rows + FEATURE_COUNT
        self.start_weights()

    def __dealloc__(self):
        PyMem_Free(self.rows)

    cdef float uniform(self) noexcept:
        return (next_number(&self.generator) >> 40) / <float>(1 << 24)

    cdef void start_weights(self) noexcept:
        cdef RealRow step
        cdef int row, unit, enemies
        cdef int health = 0
        cdef float point_cost = self.castle_cost / CASTLE_HEALTH
        for row in range(FEATURE_COUNT + 1):
            for unit in range(WIDTH):
                step.unit[unit] = (self.uniform() - 0.5) * (0.02 if row < FEATURE_COUNT else 0.2)
            if row < FEATURE_COUNT:
                self.nudge(&self.rows[row], &self.net.weights.rows[row], &step)
        for enemies in range(1, MAX_ENEMIES + 1):
            self.nudge(&self.outputs[enemies], &self.net.weights.outputs[enemies], &step)
            self.net.weights.costs.unit[enemies] = <int>(health * point_cost * SCALE / 2)
            health += 40 - 10 * ((enemies - 1) // 4)
        self.net.weights.costs.unit[HEALTH_COST] = <int>(16 * point_cost * SCALE / 2)

    cdef inline void nudge(self, RealRow *real, Row *rounded, const RealRow *step) noexcept:
        if self.net.vectorised:
            nudge_fast(real, rounded, step)
        else:
            nudge_plain(real, rounded, step)

    cdef void learn(
        self, const Setup *setup, const Position *position, float target, float rate
    ) noexcept:
        """One step of gradient descent on the squared error of one position."""
        cdef int rows[MAX_FEATURES]
        cdef int found = all_features(setup, position, rows)
        cdef RealRow *output = &self.outputs[position.enemies]
        cdef RealRow row_step, output_step
        cdef Row hidden
        cdef int i
        cdef float error
        add_rows(self.net, &hidden, &self.net.weights.outputs[0], rows, found)  # That row is zero.
        error = target - score_rows(
            self.net, &hidden, NULL, 0, NULL, 0, position.enemies, health_left(setup, position)
        ) / <float>SCORE_UNIT
        error *= rate * (1 + self.optimism if error > 0 else 1 - self.optimism)
        for i in range(WIDTH):
            row_step.unit[i] = error * output.unit[i] * (hidden.unit[i] > 0)
            output_step.unit[i] = error * max(hidden.unit[i], 0) / SCALE
        self.nudge(output, &self.net.weights.outputs[position.enemies], &output_step)
        for i in range(found):
            self.nudge(&self.rows[rows[i]], &self.net.weights.rows[rows[i]], &row_step)

    cdef float value_of_loss(self, const Setup *setup, const Position *position) noexcept:
        cdef int health = -position.damage
        cdef int enemies
        for enemies in range(1, position.enemies + 1):
            health += setup.castle[enemies].health
        health = min(health, CASTLE_HEALTH)
        return -self.loss_scale * (self.loss_cost + self.castle_cost * health / CASTLE_HEALTH)

    cdef inline float value_of_turn(self, int turn) noexcept:
        cdef int score = self.picker.turns[turn].score
        return (0 if score == WINNING_SCORE else score / <float>SCORE_UNIT) - self.turn_cost

    cdef int choose(self, Visit *visit) noexcept:
        """The best turn listed, or now and then one nearly as good."""
        cdef float noise = self.noise if self.uniform() < 0.25 else 0
        cdef float best_noisy = -1e9
        cdef float noisy
        cdef int chosen = 0
        cdef int turn
        visit.backed_up = -1e9
        for turn in range(self.picker.found):
            noisy = self.value_of_turn(turn)
            if self.picker.turns[turn].score == WINNING_SCORE:
                visit.backed_up = visit.expected = noisy
                return turn
            visit.backed_up = max(visit.backed_up, noisy)
            if noise:
                noisy += noise * self.uniform()
            if noisy > best_noisy:
                best_noisy, chosen = noisy, turn
        visit.expected = self.value_of_turn(chosen)
        return chosen

    def play(self, Board board not None, float rate):
        """Play a game from `board` and learn from it. Returns its turns, or 0 if it is not won."""
        cdef const Setup *setup = &board.layout.setup
        cdef Position position = board.position
        cdef Visit *visit
        cdef float surprise = 0
        cdef float target
        cdef int turns = 0
        cdef int i
        while position.enemies and turns < MAX_TURNS:
            visit = &self.visits[turns]
            visit.position = position
            turns += 1
            self.picker.floor = NO_FLOOR
            if not self.picker.fill(setup, &position, 0):
                visit.backed_up = self.value_of_loss(setup, &position)
                break
            apply_turn(setup, &position, &self.picker.turns[self.choose(visit)])
        for i in range(turns - 1, -1, -1):
            target = self.visits[i].backed_up + self.trace * surprise
            self.learn(setup, &self.visits[i].position, target, rate)
            if i:
                surprise = target - self.turn_cost - self.visits[i - 1].expected
        return 0 if position.enemies else turns
