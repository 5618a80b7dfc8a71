/* The solo net's arithmetic: integers for play, floats for training.
 *
 * Each routine has a level: 0 for plain loops, 1 for the vectors of lanes.h, and 2 for AVX-512.
 * Integer sums wrap and float sums have a fixed order, so all of them agree bit for bit. */
#ifndef REGICIDE_LAYERS_H
#define REGICIDE_LAYERS_H
#include <stdint.h>

#include "simd.h"

#define RG_INPUTS 1536
#define RG_FIRST 256 /* Units in the first hidden layer. */
#define RG_SECOND 32
#define RG_STAGES 12 /* Each number of enemies left has its own output weights. */
#define RG_HEADS 3
#define RG_UNIT 256 /* An activation of 1, in integers. Rows and biases have this scale. */
#define RG_FINE 1024 /* The scale of the weights that multiply activations. */
#define RG_CEILING 8 /* Of an activation. */

#define RG_LAYERS(T) struct { \
    T rows[RG_INPUTS][RG_FIRST]; \
    T biases[RG_FIRST]; /* The second layer's, then the outputs'. */ \
    T second[RG_SECOND][RG_FIRST]; \
    T outputs[RG_STAGES * RG_HEADS][RG_SECOND]; \
}
typedef RG_LAYERS(int16_t) RgLayers;
typedef RG_LAYERS(float) RgRealLayers;
typedef struct { int16_t unit[RG_FIRST]; } RgSum;

#define RG_WEIGHTS ((int)(sizeof(RgLayers) / 2))
#define RG_COARSE_WEIGHTS ((RG_INPUTS + 1) * RG_FIRST) /* Those of scale RG_UNIT come first. */
#define RG_CLIP(x, top) ((x) < 0 ? 0 : (x) > (top) ? (top) : (x))

#ifdef __GNUC__
typedef int16_t RgWide __attribute__((vector_size(64), aligned(2), may_alias));
#define RG_ALIGNED __attribute__((aligned(64)))
#else
typedef int16_t RgWide;
#define RG_ALIGNED
#endif
#define RG_EACH_WIDE RG_UNROLLED RG_FOR(j, (int)(sizeof(RgSum) / sizeof(RgWide)))

/* sum = start + the rows `on` */
static inline void rg_accumulate_body(
    const RgLayers *net, RgSum *sum, const RgSum *start, const int *on, int on_count
) {
    RgWide total[sizeof(RgSum) / sizeof(RgWide)];
    RG_EACH_WIDE total[j] = ((const RgWide *)start)[j];
    RG_FOR(i, on_count) RG_EACH_WIDE total[j] += ((const RgWide *)net->rows[on[i]])[j];
    RG_EACH_WIDE ((RgWide *)sum)[j] = total[j];
}

/* `first`, dotted with each of four rows. */
static inline void rg_four_dots(
    const int16_t *first, const int16_t (*rows)[RG_FIRST], int32_t *totals
) {
    int32_t a = 0, b = 0, c = 0, d = 0;
    RG_FOR(j, RG_FIRST) {
        a += first[j] * rows[0][j];
        b += first[j] * rows[1][j];
        c += first[j] * rows[2][j];
        d += first[j] * rows[3][j];
    }
    totals[0] = a, totals[1] = b, totals[2] = c, totals[3] = d;
}

/* From what the second layer takes in, the log odds of each head, in units of 1 / RG_UNIT. */
static inline void rg_heads(const RgLayers *net, const int32_t *totals, int stage, int *odds) {
    RG_ALIGNED int16_t second[RG_SECOND];
    RG_FOR(i, RG_SECOND) {
        int32_t unit = totals[i] / RG_FINE + net->biases[i];
        second[i] = (int16_t)RG_CLIP(unit, RG_CEILING * RG_UNIT);
    }
    RG_FOR(head, RG_HEADS) {
        int32_t total = 0, output = stage * RG_HEADS + head;
        RG_FOR(i, RG_SECOND) total += second[i] * net->outputs[output][i];
        odds[head] = total / RG_FINE + net->biases[RG_SECOND + output];
    }
}

/* The log odds of each head, given `start` and the rows `on`. */
static inline void rg_forward_body(
    const RgLayers *net, const RgSum *start, const int *on, int on_count, int stage, int *odds
) {
    RG_ALIGNED RgSum sum;
    RG_ALIGNED int16_t first[RG_FIRST];
    int32_t totals[RG_SECOND];
    rg_accumulate_body(net, &sum, start, on, on_count);
    RG_FOR(j, RG_FIRST) {
        int16_t unit = sum.unit[j] > 0 ? sum.unit[j] : 0;
        first[j] = unit < RG_CEILING * RG_UNIT ? unit : RG_CEILING * RG_UNIT;
    }
    for (int i = 0; i < RG_SECOND; i += 4) rg_four_dots(first, net->second + i, totals + i);
    rg_heads(net, totals, stage, odds);
}

#ifdef RG_LANES
RG_VECTORISED static inline void rg_accumulate_lanes(
    const RgLayers *net, RgSum *sum, const RgSum *start, const int *on, int on_count
) {
    const int16_t *rows = (const int16_t *)net->rows;
    rg_layer_fast(RG_FIRST, sum->unit, start->unit, rows, on, on_count, 0, 0, 0);
}

RG_VECTORISED static inline void rg_forward_lanes(
    const RgLayers *net, const RgSum *start, const int *on, int on_count, int stage, int *odds
) {
    RG_ALIGNED RgSum first;
    int32_t totals[RG_SECOND];
    rg_accumulate_lanes(net, &first, start, on, on_count);
    for (int j = 0; j < RG_FIRST; j += RG_LANES) {
        RgLanes units = rg_max(rg_load_lanes(first.unit + j), rg_splat(0));
        rg_store_lanes(first.unit + j, rg_min(units, rg_splat(RG_CEILING * RG_UNIT)));
    }
    for (int i = 0; i < RG_SECOND; i += 4) {
        RgDots a = rg_no_dots(), b = a, c = a, d = a;
        RG_UNROLLED for (int j = 0; j < RG_FIRST; j += RG_LANES) {
            RgLanes units = rg_load_lanes(first.unit + j);
            a = rg_dot(a, units, rg_load_lanes(net->second[i] + j));
            b = rg_dot(b, units, rg_load_lanes(net->second[i + 1] + j));
            c = rg_dot(c, units, rg_load_lanes(net->second[i + 2] + j));
            d = rg_dot(d, units, rg_load_lanes(net->second[i + 3] + j));
        }
        totals[i] = rg_total(a), totals[i + 1] = rg_total(b);
        totals[i + 2] = rg_total(c), totals[i + 3] = rg_total(d);
    }
    rg_heads(net, totals, stage, odds);
}
#else
#define rg_accumulate_lanes rg_accumulate_body
#define rg_forward_lanes rg_forward_body
#endif

typedef struct { float first[RG_FIRST], second[RG_SECOND], odds[RG_HEADS]; } RgActivations;

static inline void rg_real_forward_body(
    const RgRealLayers *net, const int *on, int on_count, int stage, RgActivations *result
) {
    RG_ALIGNED float first[RG_FIRST] = {0}, partial[RG_SECOND][16];
    int i = 0;
    for (; i + 4 <= on_count; i += 4) {
        const float *a = net->rows[on[i]], *b = net->rows[on[i + 1]];
        const float *c = net->rows[on[i + 2]], *d = net->rows[on[i + 3]];
        RG_FOR(j, RG_FIRST) first[j] += (a[j] + b[j]) + (c[j] + d[j]);
    }
    for (; i < on_count; i++) RG_FOR(j, RG_FIRST) first[j] += net->rows[on[i]][j];
    RG_FOR(j, RG_FIRST) first[j] = first[j] > 0 ? first[j] : 0;
    RG_FOR(j, RG_FIRST) result->first[j] = first[j] = first[j] < RG_CEILING ? first[j] : RG_CEILING;
    RG_FOR(k, RG_SECOND) {
        const float *w = net->second[k];
        float part[64];
        RG_FOR(j, 64) part[j] = (first[j] * w[j] + first[j + 64] * w[j + 64])
            + (first[j + 128] * w[j + 128] + first[j + 192] * w[j + 192]);
        RG_FOR(j, 16) partial[k][j] = (part[j] + part[j + 16]) + (part[j + 32] + part[j + 48]);
    }
    RG_FOR(k, RG_SECOND) {
        float total = net->biases[k];
        RG_FOR(j, 16) total += partial[k][j];
        result->second[k] = RG_CLIP(total, RG_CEILING);
    }
    RG_FOR(head, RG_HEADS) {
        int output = stage * RG_HEADS + head;
        float total = net->biases[RG_SECOND + output];
        RG_FOR(k, RG_SECOND) total += result->second[k] * net->outputs[output][k];
        result->odds[head] = total;
    }
}

/* Backpropagation. `steps` is each head's error times the learning rate. */
static inline void rg_backward_body(
    RgRealLayers *net, const int *on, int on_count, int stage, const RgActivations *seen,
    const float *steps, const float *paces, float dense_share
) {
    RG_ALIGNED RgActivations at = *seen;
    RG_ALIGNED float second[RG_SECOND] = {0}, first[RG_FIRST] = {0};
    RG_FOR(head, RG_HEADS) {
        int output = stage * RG_HEADS + head;
        float step = steps[head];
        RG_FOR(k, RG_SECOND) {
            second[k] += step * net->outputs[output][k];
            net->outputs[output][k] += dense_share * step * at.second[k];
        }
        net->biases[RG_SECOND + output] += dense_share * step;
    }
    RG_FOR(k, RG_SECOND) {
        if (at.second[k] <= 0 || at.second[k] >= RG_CEILING) continue;
        float step = second[k], dense = dense_share * step;
        RG_FOR(j, RG_FIRST) {
            first[j] += step * net->second[k][j];
            net->second[k][j] += dense * at.first[j];
        }
        net->biases[k] += dense;
    }
    RG_FOR(j, RG_FIRST) first[j] *= (float)((at.first[j] > 0) & (at.first[j] < RG_CEILING));
    RG_FOR(i, on_count) {
        float *row = net->rows[on[i]];
        float pace = paces[i];
        RG_FOR(j, RG_FIRST) row[j] += pace * first[j];
    }
}

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
static inline int rg_vector_level(void) {
    return __builtin_cpu_supports("avx512bw") ? 2 : rg_has_vectors();
}
#define RG_WIDEST RG_TARGET("avx512bw")
#else
#define rg_vector_level rg_has_vectors
#define RG_WIDEST
#endif

/* Each routine takes its level first. `middle` says what level 1 runs. */
#define RG_SPREAD(...) __VA_ARGS__
#define RG_DISPATCH(name, middle, parameters, arguments) \
    RG_WIDEST static inline void name##_2 parameters { name##_body arguments; } \
    RG_VECTORISED static inline void name##_1 parameters { name##_##middle arguments; } \
    static inline void name(int level, RG_SPREAD parameters) { \
        (level == 2 ? name##_2 : level ? name##_1 : name##_body) arguments; \
    }

RG_DISPATCH(rg_accumulate, lanes,
    (const RgLayers *net, RgSum *sum, const RgSum *start, const int *on, int on_count),
    (net, sum, start, on, on_count))
RG_DISPATCH(rg_forward, lanes,
    (const RgLayers *net, const RgSum *start, const int *on, int on_count, int stage, int *odds),
    (net, start, on, on_count, stage, odds))
RG_DISPATCH(rg_real_forward, body,
    (const RgRealLayers *net, const int *on, int on_count, int stage, RgActivations *result),
    (net, on, on_count, stage, result))
RG_DISPATCH(rg_backward, body,
    (RgRealLayers *net, const int *on, int on_count, int stage, const RgActivations *seen,
     const float *steps, const float *paces, float dense_share),
    (net, on, on_count, stage, seen, steps, paces, dense_share))
#endif
