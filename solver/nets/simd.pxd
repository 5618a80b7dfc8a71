# The loops of simd.h. Each `fast` one needs `has_vectors()`, and agrees with its `plain` twin.

from libc.stdint cimport int16_t, int32_t

cdef extern from "simd.h" nogil:
    enum:
        WIDTH "RG_WIDTH"
        SCALE "RG_SCALE"
        SMALL_WIDTH "RG_SMALL_WIDTH"
        SMALL_CEILING "RG_SMALL_CEILING"

    ctypedef struct Row "RgRow":
        int16_t unit[WIDTH]

    ctypedef struct SmallRow "RgSmallRow":
        int16_t unit[SMALL_WIDTH]

    ctypedef struct RealRow "RgRealRow":
        float unit[WIDTH]

    bint has_vectors "rg_has_vectors" ()
    void add_plain "rg_add_big_plain" (Row *, const Row *, const Row *, const int *, int)
    void add_fast "rg_add_big_fast" (Row *, const Row *, const Row *, const int *, int)
    int32_t score_plain "rg_score_big_plain" (
        const Row *, const Row *, const int *, int, const int *, int, const Row *
    )
    int32_t score_fast "rg_score_big_fast" (
        const Row *, const Row *, const int *, int, const int *, int, const Row *
    )
    void add_small_plain "rg_add_small_plain" (
        SmallRow *, const SmallRow *, const SmallRow *, const int *, int
    )
    void add_small_fast "rg_add_small_fast" (
        SmallRow *, const SmallRow *, const SmallRow *, const int *, int
    )
    int32_t score_small_plain "rg_score_small_plain" (
        const SmallRow *, const SmallRow *, const int *, int, const int *, int, const SmallRow *
    )
    int32_t score_small_fast "rg_score_small_fast" (
        const SmallRow *, const SmallRow *, const int *, int, const int *, int, const SmallRow *
    )
    int32_t clipped_dot_plain "rg_clipped_dot_plain" (const Row *, const Row *, int)
    int32_t clipped_dot_fast "rg_clipped_dot_fast" (const Row *, const Row *, int)
    void nudge_plain "rg_nudge_plain" (RealRow *, Row *, const RealRow *)
    void nudge_fast "rg_nudge_fast" (RealRow *, Row *, const RealRow *)
