/* Vectors of 16-bit lanes, as each processor spells them: AVX2, Neon and WebAssembly's.
 *
 * These are intrinsics, so no compiler is left to find the instructions itself. Every operation
 * wraps, as the plain loops do, so all processors agree bit for bit. A function that uses them is
 * marked RG_VECTORISED, and is called only if `rg_has_vectors()`. */
#ifndef REGICIDE_LANES_H
#define REGICIDE_LANES_H
#include <stdint.h>

#define RG_FOR(i, n) for (int i = 0; i < (n); i++)
#ifdef __GNUC__
#define RG_UNROLLED _Pragma("GCC unroll 16")
#define RG_INLINE inline
#else
#define RG_UNROLLED
#define RG_INLINE __forceinline
#endif

#if defined(__x86_64__) || defined(_M_X64)
#include <immintrin.h>
#define RG_LANES 16
#define RG_REGISTERS 8 /* How many vectors a loop can keep in registers. */
typedef __m256i RgLanes;
typedef __m256i RgDots;
#define rg_load_lanes(from) _mm256_loadu_si256((const __m256i *)(from))
#define rg_store_lanes(to, a) _mm256_storeu_si256((__m256i *)(to), a)
#define rg_splat _mm256_set1_epi16
#define rg_plus _mm256_add_epi16
#define rg_minus _mm256_sub_epi16
#define rg_times _mm256_mullo_epi16
#define rg_max _mm256_max_epi16
#define rg_min _mm256_min_epi16
#define rg_no_dots _mm256_setzero_si256
#define rg_dot(dots, a, b) _mm256_add_epi32(dots, _mm256_madd_epi16(a, b))

#if defined(__GNUC__) || defined(__clang__)
#define RG_TARGET(name) __attribute__((target(name), flatten))
#else
#define RG_TARGET(name) /* MSVC takes any intrinsic anywhere. */
#endif
#define RG_VECTORISED RG_TARGET("avx2")

#ifdef _WIN32
#include <intrin.h>
/* The processor must have AVX2, and the system must save its registers. */
RG_TARGET("xsave") static inline int rg_has_vectors(void) {
    int most[4], basic[4], extended[4];
    __cpuid(most, 0);
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return most[0] >= 7 && basic[2] >> 27 & 1 && (_xgetbv(0) & 6) == 6 && extended[1] >> 5 & 1;
}
#else
static inline int rg_has_vectors(void) { return __builtin_cpu_supports("avx2") != 0; }
#endif

RG_VECTORISED static inline int32_t rg_total(RgDots dots) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(dots), _mm256_extracti128_si256(dots, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
}

#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define RG_LANES 8
#define RG_REGISTERS 16
#define RG_VECTORISED
typedef int16x8_t RgLanes;
typedef int32x4_t RgDots;
#define rg_load_lanes vld1q_s16
#define rg_store_lanes vst1q_s16
#define rg_splat vdupq_n_s16
#define rg_plus vaddq_s16
#define rg_minus vsubq_s16
#define rg_times vmulq_s16
#define rg_max vmaxq_s16
#define rg_min vminq_s16
#define rg_no_dots() vdupq_n_s32(0)
#define rg_total vaddvq_s32
#define rg_has_vectors() 1

static inline RgDots rg_dot(RgDots dots, RgLanes a, RgLanes b) {
    return vmlal_high_s16(vmlal_s16(dots, vget_low_s16(a), vget_low_s16(b)), a, b);
}

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define RG_LANES 8
#define RG_REGISTERS 8
#define RG_VECTORISED
typedef v128_t RgLanes;
typedef v128_t RgDots;
#define rg_load_lanes wasm_v128_load
#define rg_store_lanes wasm_v128_store
#define rg_splat wasm_i16x8_splat
#define rg_plus wasm_i16x8_add
#define rg_minus wasm_i16x8_sub
#define rg_times wasm_i16x8_mul
#define rg_max wasm_i16x8_max
#define rg_min wasm_i16x8_min
#define rg_no_dots() wasm_i32x4_splat(0)
#define rg_dot(dots, a, b) wasm_i32x4_add(dots, wasm_i32x4_dot_i16x8(a, b))
#define rg_has_vectors() 1

static inline int32_t rg_total(RgDots dots) {
    dots = wasm_i32x4_add(dots, wasm_i32x4_shuffle(dots, dots, 2, 3, 0, 1));
    dots = wasm_i32x4_add(dots, wasm_i32x4_shuffle(dots, dots, 1, 0, 3, 2));
    return wasm_i32x4_extract_lane(dots, 0);
}

#else
#define RG_VECTORISED
#define rg_has_vectors() 0
#endif
#endif
