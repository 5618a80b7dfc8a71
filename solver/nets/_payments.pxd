from regicide.engine._legal cimport Move
from regicide.engine._position cimport Position, Setup


cdef class Payments:
    cdef int fill(self, const Setup *setup, const Position *position, Move *moves) except -1 nogil
