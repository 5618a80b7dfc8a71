# The loops of simd.h. Each `fast` one needs `has_vectors()`, and agrees with its `plain` twin.

from libc.stdint cimport int16_t, int32_t

cdef extern from "simd.h" nogil:
    enum:
        WIDTH "RG_WIDTH"
        SCALE "RG_SCALE"

    ctypedef struct Row "RgRow":
        int16_t unit[WIDTH]

    ctypedef struct RealRow "RgRealRow":
        float unit[WIDTH]

    bint has_vectors "rg_has_vectors" ()
    void add_plain "rg_add_plain" (Row *, const Row *, const Row *, const int *, int)
    void add_fast "rg_add_fast" (Row *, const Row *, const Row *, const int *, int)
    int32_t score_plain "rg_score_plain" (
        const Row *, const Row *, const int *, int, const int *, int, const Row *
    )
    int32_t score_fast "rg_score_fast" (
        const Row *, const Row *, const int *, int, const int *, int, const Row *
    )
    void nudge_plain "rg_nudge_plain" (RealRow *, Row *, const RealRow *)
    void nudge_fast "rg_nudge_fast" (RealRow *, Row *, const RealRow *)
