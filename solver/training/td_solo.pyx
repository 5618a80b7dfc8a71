"""Teaches a solo net by off-policy Q(lambda), from games that it plays against the deck."""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport int16_t

from ...engine.core.bitboard cimport u64
from ...engine.core.board cimport Board
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport FLIP, MAX_MOVES, Move, kind_of, list_moves
from ...engine.core.position cimport MAX_ENEMIES, Position, Setup
from ...engine.core.rng cimport next_number
from ..fair.belief cimport Belief, play_and_remember, start_belief
from ..fair.features cimport MAX_ACTIVE, Features
from ..fair.network cimport CERTAIN, UNIT
from ..fair.solo.afterstate cimport describe
from ..fair.solo.policy cimport Value, even_value, rate_moves, uncovers
from ..fair.solo.sight cimport Sight, look
from ..fair.solo.value_net cimport (
    COARSE_WEIGHTS,
    FINE,
    FIRST,
    HEADS,
    INPUTS,
    SECOND,
    WEIGHTS,
    Activations,
    RealLayers,
    SoloNet,
    backward,
    chance_at,
    real_forward,
)
from ..nets.storage cimport new_storage, start_of
from .learning cimport explores, noise, publish_range, replay_place
from .luck cimport measure_luck

cdef enum:
    LONGEST_GAME = 256
    MOST_FLIPS = 3  # One more than the rules allow, so that hard tables reach the Kings too.
    REPLAY_SIZE = 16384
    CARELESS_ONE_IN = 10

cdef float TRACE = 0.45  # Lambda.
cdef float DENSE_SHARE = 0.2  # Of the rate, for the weights that every sample moves.
cdef float TEMPERATURE = 0.15  # How far behind the best, in log odds, a move may still be chosen.
# A row that is used with this frequency learns at the rate. Rarer ones learn faster, as in Adagrad.
cdef float USUAL_FREQUENCY = 0.05
cdef float FASTEST_PACE = 5

cdef struct Sample:
    Features features
    float targets[HEADS]

cdef struct Decision:
    Sample sample
    Sample outcome  # With the cards that the move uncovered, if any.
    bint flipped
    bint uncovered
    float best[HEADS]  # For each head, its chance with the move that it likes best.
    float chosen[HEADS]
    float luck[HEADS]


@cython.final
cdef class SoloLearner:
    """Plays with `net`, and keeps finer weights that `publish` rounds into it."""

    cdef readonly SoloNet net
    cdef public float rate
    cdef public float shaping  # What a loss to the last enemy is worth.
    cdef public int searched  # How many of the best moves are searched one decision deeper.
    cdef int gold_weight
    cdef bint careless
    cdef float *weights
    cdef bytearray storage
    cdef float average[WEIGHTS]
    cdef long long lessons
    cdef long long uses[INPUTS]
    cdef u64 generator
    cdef Sample waiting[REPLAY_SIZE]
    cdef Decision game[LONGEST_GAME]

    def __cinit__(self):
        cdef int i
        self.storage = new_storage(WEIGHTS * sizeof(float))
        self.weights = <float *>start_of(self.storage)
        self.net = SoloNet()
        for i in range(WEIGHTS):
            self.weights[i] = noise(&self.generator, 3e-5 if i < COARSE_WEIGHTS else 1.5e-4)
        for i in range(SECOND):
            self.weights[INPUTS * FIRST + i] = 0.3
        for i in range(COARSE_WEIGHTS + SECOND * FIRST, WEIGHTS):
            self.weights[i] = 0.3 if i & 1 else -0.3
        self.publish(1)

    def publish(self, float share):
        cdef int16_t *rounded = <int16_t *>self.net.layers
        publish_range(rounded, self.average, self.weights, 0, COARSE_WEIGHTS, share, UNIT)
        publish_range(rounded, self.average, self.weights, COARSE_WEIGHTS, WEIGHTS, share, FINE)

    def play(self, Board board not None, int gold_weight, bint unseen_heals, bint careless):
        """Play a fresh deal and learn from it. Returns the flips of a win, or None."""
        cdef Setup setup = board.layout.setup
        cdef Position position = board.position
        cdef Belief belief
        cdef Move move
        cdef int length = 0
        self.gold_weight, self.careless = gold_weight, careless
        setup.flips = MOST_FLIPS + 1
        start_belief(&position, &belief)
        belief.unseen_heals = unseen_heals
        while position.enemies and position.flips <= MOST_FLIPS and length < LONGEST_GAME:
            move = self.decide(&setup, &position, &belief, &self.game[length])
            play_and_remember(&setup, &position, &belief, move)
            length += 1
        self.review(length)
        return None if position.enemies else position.flips

    cdef Move decide(
        self, Setup *setup, const Position *position, const Belief *belief, Decision *decision
    ) noexcept:
        cdef Move moves[MAX_MOVES]
        cdef Value values[MAX_MOVES]
        cdef Sight sight
        cdef Position after = position[0]
        cdef int found = list_moves(setup, position, moves)
        cdef int head
        look(&sight, setup, position, belief)
        rate_moves(self.net, &sight, moves, found, values, 0)
        self.search(&sight, moves, values, found)
        cdef Value best = self.best_of(position, values, found)
        cdef int choice = self.choose(values, found)
        for head in range(HEADS):
            decision.best[head] = <float>best.within[head] / CERTAIN
            decision.chosen[head] = <float>values[choice].within[head] / CERTAIN
            decision.luck[head] = 0
        apply_move(setup, &after, moves[choice])
        decision.flipped = kind_of(moves[choice]) == FLIP
        decision.uncovered = after.enemies and uncovers(position, &after)
        if after.enemies:
            describe(&sight, &after, &decision.sample.features)
            assert decision.sample.features.rows <= INPUTS, decision.sample.features.rows
        if decision.uncovered:
            measure_luck(
                self.net, setup, position[0], belief, moves[choice], &self.generator,
                &decision.outcome.features, decision.luck
            )
        return moves[choice]

    cdef void search(
        self, const Sight *sight, const Move *moves, Value *values, int found
    ) noexcept:
        """Rate the best few moves by the decision after them, if they uncover nothing.

        The net then learns the chances of a player who looks ahead. It is also taught the rivals
        of the best move, as in TreeStrap.
        """
        cdef float utilities[MAX_MOVES]
        cdef Move replies[MAX_MOVES]
        cdef Value later[MAX_MOVES]
        cdef Position after
        cdef Belief belief
        cdef Sight then
        cdef Sample sample
        cdef int i, rank, best, head, size
        for i in range(found if self.searched else 0):
            utilities[i] = self.utility(values[i])
        for rank in range(min(self.searched, found)):
            best = 0
            for i in range(found):
                best = i if utilities[i] > utilities[best] else best
            utilities[best] = -1
            after, belief = sight.position[0], sight.belief[0]
            play_and_remember(sight.setup, &after, &belief, moves[best])
            if kind_of(moves[best]) == FLIP or uncovers(sight.position, &after):
                continue
            size = list_moves(sight.setup, &after, replies)
            look(&then, sight.setup, &after, &belief)
            rate_moves(self.net, &then, replies, size, later, 0)
            values[best] = self.best_of(&after, later, size)
            if rank:
                describe(sight, &after, &sample.features)
                for head in range(HEADS):
                    sample.targets[head] = <float>values[best].within[head] / CERTAIN
                self.remember(&sample)

    cdef Value best_of(self, const Position *position, const Value *values, int found) noexcept:
        """Each head takes the move that suits it."""
        cdef int i, head
        cdef Value best = even_value(
            <int>(self.shaping * CERTAIN) * (MAX_ENEMIES - position.enemies) // MAX_ENEMIES
        )
        for i in range(found):
            for head in range(HEADS):
                best.within[head] = max(best.within[head], values[i].within[head])
        return best

    cdef int choose(self, const Value *values, int found) noexcept:
        cdef float utility, jitter
        cdef float most = -1
        cdef int i
        cdef int choice = 0
        if explores(&self.generator) or (
            self.careless and next_number(&self.generator) % CARELESS_ONE_IN == 0
        ):
            return next_number(&self.generator) % found
        for i in range(found):
            utility, jitter = self.utility(values[i]), next_number(&self.generator) & 1023
            utility += TEMPERATURE * utility * (1 - utility) * jitter / 1024
            if utility > most:
                choice, most = i, utility
        return choice

    cdef inline float utility(self, Value value) noexcept:
        cdef int total = value.within[0] + value.within[1] + value.within[2]
        total += self.gold_weight * value.within[0]
        return <float>total / ((self.gold_weight + HEADS) * CERTAIN)

    cdef void review(self, int length) noexcept:
        """A move's target is the best chance at the next decision, plus some of that one's error.

        So each head learns the play that is best for it, whichever move was made.
        """
        cdef float errors[HEADS]
        cdef Decision *decision
        cdef float target
        cdef int i, head
        errors[:] = [0, 0, 0]
        for i in range(length - 2, -1, -1):
            decision = &self.game[i]
            for head in range(HEADS):
                target = self.game[i + 1].best[head] + TRACE * errors[head]
                decision.outcome.targets[head] = target
                decision.sample.targets[head] = target - decision.luck[head]
            for head in range(HEADS):
                errors[head] = 0 if head < decision.flipped else (
                    decision.sample.targets[head - decision.flipped] - decision.chosen[head]
                )
            self.remember(&decision.sample)
            if decision.uncovered:
                self.remember(&decision.outcome)

    cdef void remember(self, const Sample *sample) noexcept:
        cdef Sample *place = &self.waiting[replay_place(&self.generator, REPLAY_SIZE)]
        if place.features.size:
            self.learn(place)
        place[0] = sample[0]

    cdef void learn(self, const Sample *sample) noexcept:
        """One step down the gradient of the cross-entropy."""
        cdef RealLayers *layers = <RealLayers *>self.weights
        cdef const Features *features = &sample.features
        cdef Activations seen
        cdef float steps[HEADS]
        cdef float paces[MAX_ACTIVE]
        cdef int head, chance, i, row
        self.lessons += 1
        for i in range(features.size):
            row = features.active[i]
            self.uses[row] += 1
            paces[i] = min(sqrtf(USUAL_FREQUENCY * self.lessons / self.uses[row]), FASTEST_PACE)
        real_forward(self.net.level, layers, features.active, features.size, features.stage, &seen)
        for head in range(HEADS):
            chance = chance_at(self.net, <int>(seen.odds[head] * UNIT))
            steps[head] = self.rate * (sample.targets[head] - <float>chance / CERTAIN)
        if features.doomed:
            steps[0] = 0
        backward(
            self.net.level, layers, features.active, features.size, features.stage, &seen, steps,
            paces, DENSE_SHARE
        )
