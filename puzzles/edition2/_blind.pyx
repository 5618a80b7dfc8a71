"""The frozen player that does not peek: an integer value net over afterstates, with no search.

The net, its features and its belief are those of the fair player of release 38ee3b4.
"""

cimport cython
from libc.stdint cimport int16_t

from ...engine.core.bitboard cimport u64
from ...engine.core.board cimport Board
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport MAX_MOVES, Move, list_moves
from ...engine.core.position cimport Position, Setup
from ...engine.core.rng cimport mix, next_number
from ._belief cimport Belief, SeatBelief, look, play_and_remember, start_belief
from ._features cimport Features, describe

cdef enum:
    WIDTH = 128  # Hidden units.
    FEATURES = 1024  # Rows for features. Then one of output weights for each stage, and the biases.
    BIAS_ROW = FEATURES + 12
    UNIT = 256  # A weight of 1, and log odds of 1.
    CEILING = 4 * UNIT  # Of a hidden unit.
    WON = 1 << 24


@cython.final
cdef class BlindPlayer:
    """It misjudges the log odds of each move by up to `noise` 256ths."""

    cdef int16_t rows[BIAS_ROW + 1][WIDTH]
    cdef int noise

    def __cinit__(self, const unsigned char[:] weights, int noise):
        """`weights` are little-endian."""
        cdef int i
        if weights.shape[0] != 2 * (BIAS_ROW + 1) * WIDTH or noise < 1:
            raise ValueError("the weights or the noise are out of range")
        for i in range((BIAS_ROW + 1) * WIDTH):
            self.rows[i // WIDTH][i % WIDTH] = <int16_t>(weights[2 * i] | weights[2 * i + 1] << 8)
        self.noise = noise

    def play(self, Board deal, u64 seed):
        """One game from its first move. Gives the moves, the flips, and the enemies left."""
        cdef Setup setup = deal.layout.setup
        cdef Position position = deal.position
        cdef Move moves[MAX_MOVES]
        cdef Belief belief
        cdef Move move
        cdef int made = 0
        cdef int found
        setup.overpay = False
        start_belief(&position, &belief)
        while True:
            found = list_moves(&setup, &position, moves)
            if not found:
                return made, position.flips, position.enemies
            move = self.choose(&setup, &position, &belief, moves, found, next_number(&seed))
            play_and_remember(&setup, &position, &belief, move)
            made += 1

    cdef Move choose(
        self, const Setup *setup, const Position *position, const Belief *belief,
        const Move *moves, int found, u64 seed
    ) noexcept:
        cdef SeatBelief seen
        cdef Features features
        cdef Position after
        cdef Move best = 0
        cdef int highest = -2 * WON
        cdef int odds, i
        look(setup, position, belief, &seen)
        for i in range(found):
            after = position[0]
            apply_move(setup, &after, moves[i])
            odds = WON
            if after.enemies:
                describe(setup, position, &seen, &after, &features)
                odds = -WON if features.doomed else self.log_odds(&features)
            odds += <int>(mix(seed + moves[i]) % self.noise)
            if odds > highest or odds == highest and moves[i] < best:
                best, highest = moves[i], odds
        return best

    cdef int log_odds(self, const Features *features) noexcept:
        cdef int16_t hidden[WIDTH]
        cdef const int16_t *row
        cdef int total = 0
        cdef int i, unit
        for unit in range(WIDTH):
            hidden[unit] = 0
        for i in range(features.size):
            row = self.rows[features.active[i]]
            for unit in range(WIDTH):
                hidden[unit] = <int16_t>(hidden[unit] + row[unit])
        row = self.rows[FEATURES + features.stage]
        for unit in range(WIDTH):
            total += min(max(<int>hidden[unit], 0), <int>CEILING) * row[unit]
        return total // UNIT + self.rows[BIAS_ROW][features.stage]
