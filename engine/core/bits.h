/* Bit tricks that every compiler spells differently. */
#ifndef REGICIDE_BITS_H
#define REGICIDE_BITS_H
#include <stdint.h>

#ifdef _WIN32 /* MSVC's spelling, which MinGW knows too. */
#include <intrin.h>
static inline int rg_count(uint64_t set) { return (int)__popcnt64(set); }
static inline int rg_lowest(uint64_t set) {
    unsigned long index;
    _BitScanForward64(&index, set);
    return (int)index;
}
static inline int rg_highest(uint64_t set) {
    unsigned long index;
    _BitScanReverse64(&index, set);
    return (int)index;
}
#else
static inline int rg_count(uint64_t set) { return __builtin_popcountll(set); }
static inline int rg_lowest(uint64_t set) { return __builtin_ctzll(set); }
static inline int rg_highest(uint64_t set) { return 63 - __builtin_clzll(set); }
#endif

static inline uint64_t rg_high_product(uint64_t a, uint64_t b) {
#ifdef _MSC_VER
    return __umulh(a, b);
#else
    return (uint64_t)(((__uint128_t)a * b) >> 64);
#endif
}

/* Constants that Cython can only write as Python integers or run-time variables. */
#define RG_CLUBS 0x1111111111111ULL
#define RG_DIAMONDS (RG_CLUBS << 1)
#define RG_HEARTS (RG_CLUBS << 2)
#define RG_SPADES (RG_CLUBS << 3)
#define RG_ACES 0xFULL
#define RG_ROYALS (0xFFFULL << 40)
#define RG_JESTERS (3ULL << 52)
#define RG_DECK ((1ULL << 54) - 1)
static const uint8_t RG_RANK_VALUES[14] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 15, 20, 0};

/* 2^64 over each number from 1 to 256, nearly. To multiply by one is far quicker than to divide. */
#define RG_OVER_1(n) UINT64_MAX / (n)
#define RG_OVER_4(n) RG_OVER_1(n), RG_OVER_1(n + 1), RG_OVER_1(n + 2), RG_OVER_1(n + 3)
#define RG_OVER_16(n) RG_OVER_4(n), RG_OVER_4(n + 4), RG_OVER_4(n + 8), RG_OVER_4(n + 12)
#define RG_OVER_64(n) RG_OVER_16(n), RG_OVER_16(n + 16), RG_OVER_16(n + 32), RG_OVER_16(n + 48)
static const uint64_t RG_RECIPROCALS[256] = {
    RG_OVER_64(1), RG_OVER_64(65), RG_OVER_64(129), RG_OVER_64(193)};

/* `number % divisor`. The quotient by the reciprocal is at most one too low. */
static inline int rg_remainder(uint64_t number, int divisor) {
    int rest = (int)(number - rg_high_product(number, RG_RECIPROCALS[divisor - 1]) * divisor);
    return rest < divisor ? rest : rest - divisor;
}
#endif
