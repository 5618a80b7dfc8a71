"""Teaches the solo net by off-policy Q(lambda), from games that it plays against the deck."""

cimport cython
from libc.stdint cimport int16_t

from ...engine.core.bitboard cimport u64
from ...engine.core.board cimport Board
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport FLIP, MAX_MOVES, Move, kind_of, list_moves
from ...engine.core.position cimport MAX_ENEMIES, Position, Setup
from ...engine.core.rng cimport next_number
from ..fair.belief cimport Belief, play_and_remember, start_belief
from ..fair.features cimport Features
from ..fair.network cimport CERTAIN, UNIT
from ..fair.solo.afterstate cimport Fight, Sight, describe_hand, describe_scene
from ..fair.solo.policy cimport Value, rate_moves, start_sight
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

cdef enum:
    LONGEST_GAME = 256
    MOST_FLIPS = 3  # One more than the rules allow, so that hard tables reach the Kings too.
    REPLAY_SIZE = 16384

cdef float TRACE = 0.5  # Lambda.
cdef float DENSE_SHARE = 0.1  # Of the rate, for the weights that every sample moves.

cdef struct Sample:
    Features features
    float targets[HEADS]

cdef struct Decision:
    Sample sample
    bint flipped
    float best[HEADS]  # For each head, its chance with the move that it likes best.
    float chosen[HEADS]


@cython.final
cdef class SoloLearner:
    """Plays with `net`, and keeps finer weights that `publish` rounds into it."""

    cdef readonly SoloNet net
    cdef public float rate
    cdef public float shaping  # What a loss to the last enemy is worth.
    cdef float *weights
    cdef bytearray storage
    cdef float average[WEIGHTS]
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

    def play(self, Board board not None, int gold_weight):
        """Play a fresh deal and learn from it. Returns the flips of a win, or None."""
        cdef Setup setup = board.layout.setup
        cdef Position position = board.position
        cdef Belief belief
        cdef Move move
        cdef int length = 0
        setup.flips = MOST_FLIPS + 1
        start_belief(&position, &belief)
        while position.enemies and position.flips <= MOST_FLIPS and length < LONGEST_GAME:
            move = self.decide(&setup, &position, &belief, gold_weight, &self.game[length])
            play_and_remember(&setup, &position, &belief, move)
            length += 1
        self.review(length)
        return None if position.enemies else position.flips

    cdef Move decide(
        self, const Setup *setup, const Position *position, const Belief *belief, int gold_weight,
        Decision *decision
    ) noexcept:
        cdef Move moves[MAX_MOVES]
        cdef Value values[MAX_MOVES]
        cdef Sight sight
        cdef Position after = position[0]
        cdef Fight fight
        cdef int found = list_moves(setup, position, moves)
        cdef int i, head, utility
        cdef int choice = 0
        cdef int most = -1
        start_sight(&sight, setup, position, belief)
        rate_moves(self.net, &sight, moves, found, values, 0)
        for head in range(HEADS):
            decision.best[head] = self.shaping * (MAX_ENEMIES - position.enemies) / MAX_ENEMIES
        for i in range(found):
            utility = gold_weight * values[i].within[0]
            for head in range(HEADS):
                utility += values[i].within[head]
                decision.best[head] = max(
                    decision.best[head], <float>values[i].within[head] / CERTAIN
                )
            if utility > most:
                choice, most = i, utility
        if explores(&self.generator):
            choice = next_number(&self.generator) % found
        for head in range(HEADS):
            decision.chosen[head] = <float>values[choice].within[head] / CERTAIN
        decision.flipped = kind_of(moves[choice]) == FLIP
        apply_move(setup, &after, moves[choice])
        if after.enemies:
            fight = describe_scene(&sight, &after, &decision.sample.features)
            describe_hand(&sight, &after, &fight, &decision.sample.features)
            assert decision.sample.features.rows <= INPUTS, decision.sample.features.rows
        return moves[choice]

    cdef void review(self, int length) noexcept:
        """A move's target is the best chance at the next decision, plus some of that one's error.

        So each head learns the play that is best for it, whichever move was made.
        """
        cdef float errors[HEADS]
        cdef Decision *decision
        cdef Sample *place
        cdef float target
        cdef int i, head
        errors[:] = [0, 0, 0]
        for i in range(length - 2, -1, -1):
            decision = &self.game[i]
            for head in range(HEADS):
                target = self.game[i + 1].best[head] + TRACE * errors[head]
                decision.sample.targets[head] = target
            for head in range(HEADS):
                errors[head] = 0 if head < decision.flipped else (
                    decision.sample.targets[head - decision.flipped] - decision.chosen[head]
                )
            place = &self.waiting[replay_place(&self.generator, REPLAY_SIZE)]
            if place.features.size:
                self.learn(place)
            place[0] = decision.sample

    cdef void learn(self, const Sample *sample) noexcept:
        """One step down the gradient of the cross-entropy."""
        cdef RealLayers *layers = <RealLayers *>self.weights
        cdef const Features *features = &sample.features
        cdef Activations seen
        cdef float steps[HEADS]
        cdef int head, chance
        real_forward(self.net.level, layers, features.active, features.size, features.stage, &seen)
        for head in range(HEADS):
            chance = chance_at(self.net, <int>(seen.odds[head] * UNIT))
            steps[head] = self.rate * (
                max(0, min(sample.targets[head], 1)) - <float>chance / CERTAIN
            )
        if features.doomed:
            steps[0] = 0
        backward(
            self.net.level, layers, features.active, features.size, features.stage, &seen, steps,
            DENSE_SHARE
        )
