# The order in which the rules list moves may change, so the frozen searches sort them.

from ...engine.core.bitboard cimport u64


cdef inline void sort_numbers(u64 *numbers, int size) noexcept nogil:
    cdef u64 number
    cdef int i, place
    for i in range(1, size):
        number, place = numbers[i], i
        while place and numbers[place - 1] > number:
            numbers[place] = numbers[place - 1]
            place -= 1
        numbers[place] = number
