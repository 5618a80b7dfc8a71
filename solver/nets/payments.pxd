from ...engine.core.movegen cimport Move
from ...engine.core.position cimport Position, Setup


cdef class Payments:
    cdef int fill(self, const Setup *setup, const Position *position, Move *moves) except -1 nogil
