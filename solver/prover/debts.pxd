from ...engine.core.bitboard cimport u64

cdef enum:
    DEBT_BITS = 6
    MAX_OUTLAYS = 1024  # The subsets of ten cards.


cdef int list_outlays(u64 hand, u64 debts, bint overpay, u64 *outlays) noexcept nogil
cdef u64 latest_payment(u64 outlay, u64 debts, bint overpay) noexcept nogil
