# What the learners of the solo net and the team nets share. Their losses differ.

from libc.stdint cimport int16_t

from ...engine.core.bitboard cimport u64
from ...engine.core.rng cimport next_number

cdef enum:
    EXPLORE_ONE_IN = 200


cdef inline double noise(u64 *generator, double step) noexcept:
    """A first weight: up to a thousand steps from zero."""
    return (<int>(next_number(generator) % 2001) - 1000) * step


cdef inline bint explores(u64 *generator) noexcept:
    return next_number(generator) % EXPLORE_ONE_IN == 0


cdef inline int replay_place(u64 *generator, int size) noexcept:
    """A sample waits at random in a replay buffer, so that those of one game come apart."""
    return next_number(generator) % size


cdef inline void publish_range(
    int16_t *rounded, float *average, const float *weights, int first, int end, float share,
    float unit
) noexcept:
    """Move the net by `share` of the way to the learnt weights, which evens out their noise."""
    cdef int i
    for i in range(first, end):
        average[i] += share * (weights[i] - average[i])
        rounded[i] = <int>(average[i] * unit + <float>32768.5) - 32768
