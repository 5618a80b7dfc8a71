cimport cython
from libc.stdint cimport int32_t

from ...engine.core.bitboard cimport u64, u8
from ...engine.core.makemove cimport apply_flip, apply_move
from ...engine.core.movegen cimport Move
from ...engine.core.position cimport Position, Setup
from .network cimport Net
from .payments cimport Payments

cdef enum:
    WINNING_SCORE = 1 << 28  # Above any that a net gives.
    NO_FLOOR = -WINNING_SCORE
    NO_MOVE = 0

cdef struct Turn:
    # All the moves from one position whose step is `play` to the next.
    Move play  # NO_MOVE if the turn began before the position that it was listed for.
    Move payment  # NO_MOVE if nothing is owed.
    u64 diversity  # Equal for ends that differ only in cards that are far from being drawn.
    int32_t score  # The net's value of where it ends.
    u8 flips_before
    u8 flips_after  # Between the play and the payment.


@cython.final
cdef class MovePicker:
    cdef Net net
    cdef Payments payments
    cdef Turn *turns
    cdef int found
    cdef int room
    cdef int scored  # How many positions the net was shown: after each play, and each turn.
    cdef int32_t floor  # Set by the caller. It rises to `spread` below the best score seen.
    cdef int32_t spread
    cdef int32_t margin
    cdef u64 telling

    cdef int fill(self, const Setup *setup, const Position *position, int target) except -1 nogil


cdef inline void apply_turn(
    const Setup *setup, Position *position, const Turn *turn
) noexcept nogil:
    for _ in range(turn.flips_before):
        apply_flip(setup, position)
    if turn.play:
        apply_move(setup, position, turn.play)
    for _ in range(turn.flips_after):
        apply_flip(setup, position)
    if turn.payment:
        apply_move(setup, position, turn.payment)
