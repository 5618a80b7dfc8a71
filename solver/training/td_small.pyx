"""Teaches a small net by self-play: temporal differences, with traces."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.math cimport exp
from libc.stdint cimport int16_t, int32_t

from ...engine.core.bitboard cimport u32, u64
from ...engine.core.board cimport Board
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport MAX_MOVES, Move, is_turn, list_moves
from ...engine.core.position cimport MAX_ENEMIES, Position, Setup
from ...engine.core.rng cimport next_number
from ..nets.history cimport MOVE_CLASSES, class_of, order_by_history, take_likeliest
from ..nets.simd cimport SMALL_CEILING, SMALL_WIDTH
from ..nets.small_features cimport MAX_SMALL_FEATURES, SMALL_FEATURE_COUNT, all_rows
from ..nets.small_net cimport (
    CERTAIN,
    ODDS_UNIT,
    OUTPUT_UNIT,
    ROW_UNIT,
    Rating,
    SmallNet,
    cost_of,
    prepare_rating,
    rate_move,
)
from .learning cimport noise, publish_range, replay_place

cdef enum:
    MAX_STEPS = 400  # A longer game is learnt from as far as it went.
    WAITING = 4096  # Samples in the replay buffer.
    GAMES_A_PUBLICATION = 200
    LIKELY_MOVES = 6  # Only these are rated...
    ALL_MOVES_ONE_IN = 16  # ...but for the positions that teach the history.
    NEARLY_BEST = ODDS_UNIT // 4
    LONGEST_HISTORY = 1000
    HISTORY_UNIT = 100
    NOISE = 400  # In a score, at one position in four.
    # Where the parts of the weights start, as in SmallWeights.
    OUTPUTS = SMALL_FEATURE_COUNT * SMALL_WIDTH
    BIASES = OUTPUTS + (MAX_ENEMIES + 1) * SMALL_WIDTH
    WEIGHTS = BIASES + SMALL_WIDTH

cdef float TRACE = 0.45
cdef float CEILING = SMALL_CEILING / <float>ROW_UNIT
cdef float HEAVIEST = 127 / <float>OUTPUT_UNIT  # Of an output weight.

cdef struct Sample:
    int rows[MAX_SMALL_FEATURES]
    int found
    int enemies
    float target

cdef struct Step:
    Position position
    float best  # The worth of its best move...
    float taken  # ...and of the one that was made.
    float discount  # Of that move.


cdef inline float chance(float odds) noexcept:
    return 1 / (1 + exp(-odds))


cdef inline float share_fallen(const Setup *setup, const Position *position) noexcept:
    cdef float wounded = position.damage / <float>setup.castle[position.enemies].health
    return (MAX_ENEMIES - position.enemies + wounded) / MAX_ENEMIES


@cython.final
cdef class SmallLearner:
    """Holds real weights, and keeps `net` near them.

    A win is worth 1, times `turn_discount` for each turn that it takes.
    """

    cdef readonly SmallNet net
    cdef float *weights
    cdef float *average
    cdef Sample *waiting
    cdef Step steps[MAX_STEPS]
    cdef u64 generator
    cdef int games
    cdef float history[MOVE_CLASSES]
    cdef int noted[MOVE_CLASSES]
    cdef float turn_discount, rate

    def __cinit__(self, float turn_discount):
        cdef int i
        self.net, self.turn_discount = SmallNet(), turn_discount
        self.weights = <float *>PyMem_Calloc(2 * WEIGHTS, sizeof(float))
        self.waiting = <Sample *>PyMem_Calloc(WAITING, sizeof(Sample))
        if not self.weights or not self.waiting:
            raise MemoryError
        self.average = self.weights + WEIGHTS
        for i in range(OUTPUTS):
            self.weights[i] = 0.01 + noise(&self.generator, 5e-5)
        for i in range(OUTPUTS + SMALL_WIDTH, BIASES):  # The first output stays zero.
            self.weights[i] = 0.5 if i & 1 else -0.5
        self.publish(1)

    def __dealloc__(self):
        PyMem_Free(self.weights)
        PyMem_Free(self.waiting)

    cdef void publish(self, float share) noexcept:
        cdef int16_t *rounded = <int16_t *>self.net.weights
        publish_range(rounded, self.average, self.weights, 0, OUTPUTS, share, ROW_UNIT)
        publish_range(rounded, self.average, self.weights, OUTPUTS, BIASES, share, OUTPUT_UNIT)
        publish_range(rounded, self.average, self.weights, BIASES, WEIGHTS, share, ODDS_UNIT)

    cdef void learn(self, const Sample *sample) noexcept:
        """One step of gradient descent on the cross-entropy."""
        cdef float *output = self.weights + OUTPUTS + SMALL_WIDTH * sample.enemies
        cdef float *bias = self.weights + BIASES + sample.enemies
        cdef float hidden[SMALL_WIDTH]
        cdef float step[SMALL_WIDTH]
        cdef float odds = bias[0]
        cdef float top = CEILING
        cdef float heaviest = HEAVIEST
        cdef float zero = 0
        cdef float *row
        cdef float error, dense
        cdef int i, j
        for j in range(SMALL_WIDTH):
            hidden[j] = 0
        for i in range(sample.found):
            row = self.weights + SMALL_WIDTH * sample.rows[i]
            for j in range(SMALL_WIDTH):
                hidden[j] += row[j]
        for j in range(SMALL_WIDTH):
            hidden[j] = min(max(hidden[j], zero), top)
            odds += hidden[j] * hidden[j] * output[j]
        error = self.rate * (sample.target - chance(odds))
        dense = error / 2
        for j in range(SMALL_WIDTH):
            step[j] = error * output[j] * hidden[j] * (hidden[j] < top)
            output[j] = min(max(output[j] + dense * hidden[j] * hidden[j], -heaviest), heaviest)
        bias[0] += dense
        for i in range(sample.found):
            row = self.weights + SMALL_WIDTH * sample.rows[i]
            for j in range(SMALL_WIDTH):
                row[j] += step[j]

    cdef void queue(self, const Setup *setup, const Position *position, float target) noexcept:
        cdef Sample *sample = &self.waiting[replay_place(&self.generator, WAITING)]
        if sample.found:
            self.learn(sample)
        sample.found = all_rows(setup, position, sample.rows)
        sample.enemies, sample.target = position.enemies, target

    cdef inline float discount_of(self, Move move) noexcept:
        return self.turn_discount if is_turn(move) else 1

    cdef inline float worth_of(self, Move move, int32_t score) noexcept:
        """`score` has had the move's cost taken off."""
        cdef float odds = (score + cost_of(move)) / <float>ODDS_UNIT
        return self.discount_of(move) * (1 if score == CERTAIN else chance(odds))

    cdef Move choose(self, const Setup *setup, Step *step, const Move *moves, int size) noexcept:
        """The best of the likely moves, or now and then one that is nearly as good."""
        cdef const Position *position = &step.position
        cdef Rating rating
        cdef u32 keys[MAX_MOVES]
        cdef Move ordered[MAX_MOVES]
        cdef int32_t scores[MAX_MOVES]
        cdef u64 luck = next_number(&self.generator)
        cdef bint rates_all = luck % ALL_MOVES_ONE_IN == 0
        cdef int spread = NOISE if luck >> 62 == 0 else 0
        cdef int best = 0
        cdef int chosen = 0
        cdef int highest = -CERTAIN
        cdef int i, noisy
        prepare_rating(self.net, setup, position, &rating)
        order_by_history(self.net.weights.history, setup, position, moves, size, keys)
        for i in range(size if rates_all else min(size, LIKELY_MOVES)):
            ordered[i] = moves[take_likeliest(keys, size)]
            scores[i] = rate_move(self.net, setup, position, &rating, ordered[i], 0)
            scores[i] -= cost_of(ordered[i])
            noisy = scores[i] + <int>((next_number(&self.generator) >> 48) * spread >> 16)
            if noisy > highest:
                highest, chosen = noisy, i
            if scores[i] > scores[best]:
                best = i
        for i in range(size if rates_all and size > 1 else 0):
            self.note(class_of(setup, position, ordered[i]), scores[best] - scores[i])
        step.best = self.worth_of(ordered[best], scores[best])
        step.taken = self.worth_of(ordered[chosen], scores[chosen])
        step.discount = self.discount_of(ordered[chosen])
        return ordered[chosen]

    cdef inline void note(self, int move_class, int32_t regret) noexcept:
        """The history of a class is how often its moves are the best, or nearly."""
        cdef float merit = max(0, 1 - regret / <float>NEARLY_BEST)
        cdef float *history = &self.history[move_class]
        self.noted[move_class] += self.noted[move_class] < LONGEST_HISTORY
        history[0] += (merit - history[0]) / (self.noted[move_class] + 1)
        self.net.weights.history[move_class] = <int>(history[0] * HISTORY_UNIT + 0.5)

    def play(self, Board board not None, float rate, float consolation):
        """Play a game from `board` and learn from it. Returns its turns, or 0 if it is not won.

        A loss is worth `consolation` times the share of the castle that fell.
        """
        cdef const Setup *setup = &board.layout.setup
        cdef Position position = board.position
        cdef Move moves[MAX_MOVES]
        cdef Step *step
        cdef float surprise = 0
        cdef float target
        cdef int made = 0
        cdef int turns = 0
        cdef int size, i
        cdef Move move
        self.rate = rate
        while position.enemies and made < MAX_STEPS:
            step = &self.steps[made]
            step.position = position
            made += 1
            size = list_moves(setup, &position, moves)
            if not size:
                step.best = consolation * share_fallen(setup, &position)
                break
            move = self.choose(setup, step, moves, size)
            apply_move(setup, &position, move)
            turns += is_turn(move)
        for i in range(made - 1, -1, -1):
            target = min(max(self.steps[i].best + TRACE * surprise, 0), 1)
            self.queue(setup, &self.steps[i].position, target)
            if i:
                surprise = self.steps[i - 1].discount * target - self.steps[i - 1].taken
        self.games += 1
        if self.games % GAMES_A_PUBLICATION == 0:
            self.publish(0.25)
        return 0 if position.enemies else turns
