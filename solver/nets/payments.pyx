"""Where the searches get the payments of a position."""

cimport cython

from ...engine.core.movegen cimport MAX_MOVES, list_payments
from ...engine.core.position cimport attack_of


cdef class Payments:
    """The compiled rules' own list."""

    cdef int fill(self, const Setup *setup, const Position *position, Move *moves) except -1 nogil:
        return list_payments(
            position.hands[position.seat], attack_of(setup, position), setup.overpay, moves
        )


@cython.final
cdef class PaymentsFrom(Payments):
    """The move codes that `source(hand, owed, overpay)` gives, with `hand` as a mask."""

    cdef object source

    def __init__(self, source):
        self.source = source

    cdef int fill(self, const Setup *setup, const Position *position, Move *moves) except -1 nogil:
        cdef int found = 0
        with gil:
            hand, owed = position.hands[position.seat], attack_of(setup, position)
            for move in self.source(hand, owed, setup.overpay)[:MAX_MOVES - 1]:
                moves[found] = move
                found += 1
        return found
