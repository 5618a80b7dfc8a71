/* The inner loops of a value net: sums of weight rows, in integers for play and in floats for
 * training. AVX2 is chosen at run time. Integer sums wrap, so both forms agree bit for bit. */
#ifndef REGICIDE_VECTORS_H
#define REGICIDE_VECTORS_H
#include <stdint.h>
#include <string.h>

#define RG_WIDTH 128 /* Hidden units, in every net. */
#define RG_SCALE 1024 /* An integer weight is the real one times this. */

typedef struct { int16_t unit[RG_WIDTH]; } RgRow;
typedef struct { float unit[RG_WIDTH]; } RgRealRow;

/* sum = start + the rows `on` */
static inline void rg_add_plain(
    RgRow *sum, const RgRow *start, const RgRow *rows, const int *on, int on_count
) {
    RgRow total = *start;
    for (int i = 0; i < on_count; i++)
        for (int j = 0; j < RG_WIDTH; j++)
            total.unit[j] = (int16_t)(total.unit[j] + rows[on[i]].unit[j]);
    *sum = total;
}

/* max(0, start + the rows `on` - the rows `off`), dotted with `output` */
static inline int32_t rg_score_plain(
    const RgRow *start, const RgRow *rows, const int *on, int on_count, const int *off,
    int off_count, const RgRow *output
) {
    RgRow total;
    uint32_t score = 0;
    rg_add_plain(&total, start, rows, on, on_count);
    for (int i = 0; i < off_count; i++)
        for (int j = 0; j < RG_WIDTH; j++)
            total.unit[j] = (int16_t)(total.unit[j] - rows[off[i]].unit[j]);
    for (int j = 0; j < RG_WIDTH; j++)
        score += (uint32_t)((total.unit[j] > 0 ? total.unit[j] : 0) * output->unit[j]);
    return (int32_t)score;
}

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>
#define RG_AVX2 __attribute__((target("avx2"), flatten))
#define RG_LANES (RG_WIDTH / 16)
#define RG_EACH_LANE _Pragma("GCC unroll 16") for (int j = 0; j < RG_LANES; j++)
#define RG_LANE(row) _mm256_loadu_si256((const __m256i *)(row) + j)

static inline int rg_has_vectors(void) { return __builtin_cpu_supports("avx2") != 0; }

RG_AVX2 static inline void rg_add_fast(
    RgRow *sum, const RgRow *start, const RgRow *rows, const int *on, int on_count
) {
    __m256i total[RG_LANES];
    RG_EACH_LANE total[j] = RG_LANE(start);
    for (int i = 0; i < on_count; i++)
        RG_EACH_LANE total[j] = _mm256_add_epi16(total[j], RG_LANE(rows + on[i]));
    RG_EACH_LANE _mm256_storeu_si256((__m256i *)sum + j, total[j]);
}

RG_AVX2 static inline int32_t rg_score_fast(
    const RgRow *start, const RgRow *rows, const int *on, int on_count, const int *off,
    int off_count, const RgRow *output
) {
    __m256i total[RG_LANES], zero = _mm256_setzero_si256(), score = zero;
    RG_EACH_LANE total[j] = RG_LANE(start);
    for (int i = 0; i < on_count; i++)
        RG_EACH_LANE total[j] = _mm256_add_epi16(total[j], RG_LANE(rows + on[i]));
    for (int i = 0; i < off_count; i++)
        RG_EACH_LANE total[j] = _mm256_sub_epi16(total[j], RG_LANE(rows + off[i]));
    RG_EACH_LANE score = _mm256_add_epi32(
        score, _mm256_madd_epi16(_mm256_max_epi16(total[j], zero), RG_LANE(output)));
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(score), _mm256_extracti128_si256(score, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
}
#else
#define RG_AVX2
#define rg_add_fast rg_add_plain
#define rg_score_fast rg_score_plain
static inline int rg_has_vectors(void) { return 0; }
#endif

/* Training: move a real row by `step`, and round it into its integer twin. */
static inline void rg_nudge_plain(RgRealRow *real, RgRow *rounded, const RgRealRow *step) {
    RgRealRow moved;
    for (int j = 0; j < RG_WIDTH; j++) moved.unit[j] = real->unit[j] + step->unit[j];
    *real = moved;
    for (int j = 0; j < RG_WIDTH; j++)
        rounded->unit[j] = (int16_t)((int32_t)(moved.unit[j] * RG_SCALE + 32768.5f) - 32768);
}

RG_AVX2 static inline void rg_nudge_fast(RgRealRow *real, RgRow *rounded, const RgRealRow *step) {
    rg_nudge_plain(real, rounded, step);
}
#endif
