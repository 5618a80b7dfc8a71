/* The solo net's arithmetic: integers for play, floats for training.
 *
 * Each routine is written once and compiled for AVX-512, AVX2, WebAssembly and any processor.
 * Integer sums wrap and float sums have a fixed order, so all of them agree bit for bit. */
#ifndef REGICIDE_LAYERS_H
#define REGICIDE_LAYERS_H
#include <stdint.h>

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
#define RG_FOR(i, n) for (int i = 0; i < (n); i++)
#define RG_CLIP(x, top) ((x) < 0 ? 0 : (x) > (top) ? (top) : (x))

#ifdef __GNUC__
typedef int16_t RgLanes __attribute__((vector_size(64), aligned(2), may_alias));
#define RG_UNROLLED _Pragma("GCC unroll 16")
#define RG_ALIGNED __attribute__((aligned(64)))
#else
typedef int16_t RgLanes;
#define RG_UNROLLED
#define RG_ALIGNED
#endif
#define RG_VECTORS ((int)(sizeof(RgSum) / sizeof(RgLanes)))
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#define RG_AT_ONCE 2 /* More would not stay in the registers that a browser gives them. */
#else
#define RG_AT_ONCE RG_VECTORS
#endif
#define RG_EACH_VECTOR RG_UNROLLED RG_FOR(j, RG_AT_ONCE)

/* sum = start + the rows `on` */
static inline void rg_accumulate_body(
    const RgLayers *net, RgSum *sum, const RgSum *start, const int *on, int on_count
) {
    for (int at = 0; at < RG_VECTORS; at += RG_AT_ONCE) {
        RgLanes total[RG_AT_ONCE];
        RG_EACH_VECTOR total[j] = ((const RgLanes *)start)[at + j];
        RG_FOR(i, on_count) {
            const RgLanes *row = (const RgLanes *)net->rows[on[i]] + at;
            RG_EACH_VECTOR total[j] += row[j];
        }
        RG_EACH_VECTOR ((RgLanes *)sum)[at + j] = total[j];
    }
}

/* `first`, dotted with each of four rows. */
static inline void rg_four_dots(
    const int16_t *first, const int16_t (*rows)[RG_FIRST], int32_t *totals
) {
#ifdef __wasm_simd128__ /* The compiler does not find this instruction by itself. */
    v128_t sums[4] = {0};
    RG_UNROLLED for (int j = 0; j < RG_FIRST; j += 8) {
        v128_t units = wasm_v128_load(first + j);
        RG_FOR(k, 4) sums[k] += wasm_i32x4_dot_i16x8(units, wasm_v128_load(rows[k] + j));
    }
    RG_FOR(k, 4) totals[k] = sums[k][0] + sums[k][1] + sums[k][2] + sums[k][3];
#else
    int32_t a = 0, b = 0, c = 0, d = 0;
    RG_FOR(j, RG_FIRST) {
        a += first[j] * rows[0][j];
        b += first[j] * rows[1][j];
        c += first[j] * rows[2][j];
        d += first[j] * rows[3][j];
    }
    totals[0] = a, totals[1] = b, totals[2] = c, totals[3] = d;
#endif
}

/* The log odds of each head, in units of 1 / RG_UNIT, given `start` and the rows `on`. */
static inline void rg_forward_body(
    const RgLayers *net, const RgSum *start, const int *on, int on_count, int stage, int *odds
) {
    RG_ALIGNED RgSum sum;
    RG_ALIGNED int16_t first[RG_FIRST], second[RG_SECOND];
    int32_t totals[RG_SECOND];
    rg_accumulate_body(net, &sum, start, on, on_count);
    RG_FOR(j, RG_FIRST) {
        int16_t unit = sum.unit[j] > 0 ? sum.unit[j] : 0;
        first[j] = unit < RG_CEILING * RG_UNIT ? unit : RG_CEILING * RG_UNIT;
    }
    for (int i = 0; i < RG_SECOND; i += 4) rg_four_dots(first, net->second + i, totals + i);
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

/* Each routine takes a `level` first: 2 for AVX-512, 1 for AVX2, 0 for neither. */
#if defined(__GNUC__) && defined(__x86_64__)
static inline int rg_vector_level(void) {
    return __builtin_cpu_supports("avx512bw") ? 2 : __builtin_cpu_supports("avx2") != 0;
}
#define RG_TARGET(name) __attribute__((target(name), flatten))
#else
static inline int rg_vector_level(void) { return 0; }
#define RG_TARGET(name)
#endif

#define RG_SPREAD(...) __VA_ARGS__
#define RG_DISPATCH(name, parameters, arguments) \
    RG_TARGET("avx512bw") static inline void name##_2 parameters { name##_body arguments; } \
    RG_TARGET("avx2") static inline void name##_1 parameters { name##_body arguments; } \
    static inline void name(int level, RG_SPREAD parameters) { \
        (level == 2 ? name##_2 : level ? name##_1 : name##_body) arguments; \
    }

RG_DISPATCH(rg_accumulate,
    (const RgLayers *net, RgSum *sum, const RgSum *start, const int *on, int on_count),
    (net, sum, start, on, on_count))
RG_DISPATCH(rg_forward,
    (const RgLayers *net, const RgSum *start, const int *on, int on_count, int stage, int *odds),
    (net, start, on, on_count, stage, odds))
RG_DISPATCH(rg_real_forward,
    (const RgRealLayers *net, const int *on, int on_count, int stage, RgActivations *result),
    (net, on, on_count, stage, result))
RG_DISPATCH(rg_backward,
    (RgRealLayers *net, const int *on, int on_count, int stage, const RgActivations *seen,
     const float *steps, const float *paces, float dense_share),
    (net, on, on_count, stage, seen, steps, paces, dense_share))
#endif
