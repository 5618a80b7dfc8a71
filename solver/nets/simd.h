/* The inner loops of the nets with one hidden layer: sums of weight rows, in integers for play
 * and in floats for training. A `fast` loop needs `rg_has_vectors()`, and agrees with its twin. */
#ifndef REGICIDE_SIMD_H
#define REGICIDE_SIMD_H
#include <stddef.h>

#include "lanes.h"

#define RG_WIDTH 128 /* Hidden units of a big net... */
#define RG_SMALL_WIDTH 64 /* ...and of a small one. */
#define RG_SCALE 1024 /* An integer weight of a big net is the real one times this. */
#define RG_SMALL_CEILING 255 /* Of a small net's units. Times an output weight, it fits 16 bits. */

typedef struct { int16_t unit[RG_WIDTH]; } RgRow;
typedef struct { int16_t unit[RG_SMALL_WIDTH]; } RgSmallRow;
typedef struct { float unit[RG_WIDTH]; } RgRealRow;

/* The hidden layer is `start`, plus the rows `on`, less the rows `off`. It is stored in `sum`, or
 * else activated and dotted with `output`. A big net's activation is max(0, unit). A small net's
 * is that, clipped and squared. */
#define RG_LAYER_PARAMETERS \
    int width, int16_t *sum, const int16_t *start, const int16_t *rows, const int *on, \
    int on_count, const int *off, int off_count, const int16_t *output

static RG_INLINE int32_t rg_layer_plain(RG_LAYER_PARAMETERS) {
    int16_t total[RG_WIDTH];
    uint32_t score = 0;
    RG_FOR(j, width) total[j] = start[j];
    RG_FOR(i, on_count) RG_FOR(j, width) total[j] = (int16_t)(total[j] + rows[width * on[i] + j]);
    RG_FOR(i, off_count) RG_FOR(j, width) total[j] = (int16_t)(total[j] - rows[width * off[i] + j]);
    if (sum) RG_FOR(j, width) sum[j] = total[j];
    else RG_FOR(j, width) {
        int16_t unit = total[j] > 0 ? total[j] : 0, weight = output[j];
        if (width != RG_WIDTH) {
            unit = unit < RG_SMALL_CEILING ? unit : RG_SMALL_CEILING;
            weight = (int16_t)(weight * unit);
        }
        score += (uint32_t)(unit * weight);
    }
    return (int32_t)score;
}

#ifdef RG_LANES
#define RG_EACH_VECTOR_AT(place) \
    RG_UNROLLED for (int j = 0, place = at; j < vectors; j++, place += RG_LANES)

RG_VECTORISED static RG_INLINE int32_t rg_layer_fast(RG_LAYER_PARAMETERS) {
    const int vectors = width / RG_LANES < RG_REGISTERS ? width / RG_LANES : RG_REGISTERS;
    RgDots score = rg_no_dots();
    for (int at = 0; at < width; at += vectors * RG_LANES) {
        RgLanes total[RG_REGISTERS];
        RG_EACH_VECTOR_AT(place) total[j] = rg_load_lanes(start + place);
        RG_FOR(i, on_count) {
            const int16_t *row = rows + (size_t)width * (unsigned)on[i];
            RG_EACH_VECTOR_AT(place) total[j] = rg_plus(total[j], rg_load_lanes(row + place));
        }
        RG_FOR(i, off_count) {
            const int16_t *row = rows + (size_t)width * (unsigned)off[i];
            RG_EACH_VECTOR_AT(place) total[j] = rg_minus(total[j], rg_load_lanes(row + place));
        }
        if (sum) RG_EACH_VECTOR_AT(place) rg_store_lanes(sum + place, total[j]);
        else RG_EACH_VECTOR_AT(place) {
            RgLanes unit = rg_max(total[j], rg_splat(0)), weight = rg_load_lanes(output + place);
            if (width != RG_WIDTH) {
                unit = rg_min(unit, rg_splat(RG_SMALL_CEILING));
                weight = rg_times(weight, unit);
            }
            score = rg_dot(score, unit, weight);
        }
    }
    return rg_total(score);
}
#else
#define rg_layer_fast rg_layer_plain
#endif

/* With the width a constant, the compiler keeps a row in registers. */
#define RG_LOOPS(size, Row, width, speed, mark) \
    mark void rg_add_##size##_##speed( \
        Row *sum, const Row *start, const Row *rows, const int *on, int on_count \
    ) { \
        rg_layer_##speed( \
            width, sum->unit, start->unit, (const int16_t *)rows, on, on_count, 0, 0, 0); \
    } \
    mark int32_t rg_score_##size##_##speed( \
        const Row *start, const Row *rows, const int *on, int on_count, const int *off, \
        int off_count, const Row *output \
    ) { \
        return rg_layer_##speed( \
            width, 0, start->unit, (const int16_t *)rows, on, on_count, off, off_count, \
            output->unit); \
    }

RG_LOOPS(big, RgRow, RG_WIDTH, plain, static inline)
RG_LOOPS(big, RgRow, RG_WIDTH, fast, RG_VECTORISED static inline)
RG_LOOPS(small, RgSmallRow, RG_SMALL_WIDTH, plain, static inline)
RG_LOOPS(small, RgSmallRow, RG_SMALL_WIDTH, fast, RG_VECTORISED static inline)

/* `hidden`, clipped to the range from 0 to `ceiling`, and dotted with `output`. */
static inline int32_t rg_clipped_dot_plain(const RgRow *hidden, const RgRow *output, int ceiling) {
    int32_t total = 0;
    RG_FOR(j, RG_WIDTH) {
        int unit = hidden->unit[j] > 0 ? hidden->unit[j] : 0;
        total += (unit < ceiling ? unit : ceiling) * output->unit[j];
    }
    return total;
}

#ifdef RG_LANES
RG_VECTORISED static inline int32_t rg_clipped_dot_fast(
    const RgRow *hidden, const RgRow *output, int ceiling
) {
    RgDots total = rg_no_dots();
    RG_UNROLLED for (int j = 0; j < RG_WIDTH; j += RG_LANES) {
        RgLanes units = rg_max(rg_load_lanes(hidden->unit + j), rg_splat(0));
        units = rg_min(units, rg_splat((int16_t)ceiling));
        total = rg_dot(total, units, rg_load_lanes(output->unit + j));
    }
    return rg_total(total);
}
#else
#define rg_clipped_dot_fast rg_clipped_dot_plain
#endif

/* Training: move a real row by `step`, and round it into its integer twin. */
static inline void rg_nudge_plain(RgRealRow *real, RgRow *rounded, const RgRealRow *step) {
    RgRealRow moved;
    for (int j = 0; j < RG_WIDTH; j++) moved.unit[j] = real->unit[j] + step->unit[j];
    *real = moved;
    for (int j = 0; j < RG_WIDTH; j++)
        rounded->unit[j] = (int16_t)((int32_t)(moved.unit[j] * RG_SCALE + 32768.5f) - 32768);
}

RG_VECTORISED static inline void rg_nudge_fast(
    RgRealRow *real, RgRow *rounded, const RgRealRow *step
) {
    rg_nudge_plain(real, rounded, step);
}
#endif
