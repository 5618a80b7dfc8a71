cimport cython
from libc.stdint cimport int32_t

from ...engine.core.position cimport MAX_ENEMIES
from .features cimport FEATURE_COUNT
from .simd cimport Row, add_fast, add_plain, score_fast, score_plain

cdef enum:
    SCORE_SHIFT = 6
    SCORE_UNIT = 1 << 14  # A value of 1: SCALE squared, shifted.

cdef struct Weights:
    # A weights file is this struct as little-endian 16-bit numbers.
    Row rows[FEATURE_COUNT]
    Row outputs[MAX_ENEMIES + 1]  # Chosen by the number of enemies left.
    Row costs  # In units of 1/SCALE. First, for each number of enemies left; see HEALTH_COST.

cdef enum:
    HEALTH_COST = MAX_ENEMIES + 1  # The place in `costs` of 16 points of the enemy's health.


@cython.final
cdef class Net:
    cdef bytearray storage
    cdef Weights *weights
    cdef readonly bint vectorised


cdef inline void add_rows(
    Net net, Row *total, const Row *start, const int *on, int on_count
) noexcept nogil:
    if net.vectorised:
        add_fast(total, start, net.weights.rows, on, on_count)
    else:
        add_plain(total, start, net.weights.rows, on, on_count)


cdef inline int32_t score_rows(
    Net net, const Row *start, const int *on, int on_count, const int *off, int off_count,
    int enemies, int health
) noexcept nogil:
    """The value of a position: what the net says, less a fixed cost of the health still to go."""
    cdef const Weights *weights = net.weights
    cdef const Row *output = &weights.outputs[enemies]
    cdef int32_t score
    if net.vectorised:
        score = score_fast(start, weights.rows, on, on_count, off, off_count, output)
    else:
        score = score_plain(start, weights.rows, on, on_count, off, off_count, output)
    return (
        (score >> SCORE_SHIFT) - 16 * weights.costs.unit[enemies]
        - health * weights.costs.unit[HEALTH_COST]
    )
