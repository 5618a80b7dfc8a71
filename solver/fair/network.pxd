cimport cython
from libc.stdint cimport int32_t

from ...engine.core.position cimport MAX_ENEMIES
from ..nets.simd cimport Row, add_fast, add_plain, clipped_dot_fast, clipped_dot_plain

cdef enum:
    FEATURES = 1024  # Rows for features. Then one of output weights for each stage, and the biases.
    BIAS_ROW = FEATURES + MAX_ENEMIES
    ROWS = BIAS_ROW + 1
    UNIT = 256  # A weight of 1, and log odds of 1.
    CEILING = 4  # Of a hidden unit.
    MAX_ODDS = 12 * UNIT
    CERTAIN = 1 << 20  # A chance of 1.


@cython.final
cdef class TeamNet:
    cdef bytearray storage
    cdef Row *rows
    cdef bint vectorised
    cdef int32_t chances[2 * MAX_ODDS + 1]  # By log odds, from the lowest.


cdef inline int log_odds(TeamNet net, const int *on, int on_count, int stage) noexcept nogil:
    """Of a win, given the features that are on. There is at least one."""
    cdef const Row *output = &net.rows[FEATURES + stage]
    cdef Row hidden
    cdef int32_t total
    if net.vectorised:
        add_fast(&hidden, &net.rows[on[0]], net.rows, on + 1, on_count - 1)
        total = clipped_dot_fast(&hidden, output, CEILING * UNIT)
    else:
        add_plain(&hidden, &net.rows[on[0]], net.rows, on + 1, on_count - 1)
        total = clipped_dot_plain(&hidden, output, CEILING * UNIT)
    return max(-MAX_ODDS, min(total // UNIT + net.rows[BIAS_ROW].unit[stage], MAX_ODDS))


cdef inline void fill_chances(int32_t *chances) noexcept nogil:
    """The logistic function as a table, since libraries round `exp` differently."""
    cdef double odds = 1
    cdef int i
    for i in range(MAX_ODDS + 1):
        chances[MAX_ODDS - i] = <int>(CERTAIN / (1 + odds))
        chances[MAX_ODDS + i] = CERTAIN - chances[MAX_ODDS - i]
        odds *= 1.0039138893383475  # e ** (1 / UNIT)
