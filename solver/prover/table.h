/* What the table needs of the machine: words that threads may share, and quick random access. */
#ifndef REGICIDE_TABLE_H
#define REGICIDE_TABLE_H
#include <stdint.h>

#if defined(_M_X64) /* MSVC's spelling, which MinGW knows too. */
#include <intrin.h>
#define rg_load(place) (*(const volatile uint64_t *)(place))
#define rg_save(place, word) (*(volatile uint64_t *)(place) = (word))
#define rg_prefetch(place) _mm_prefetch((const char *)(place), _MM_HINT_T0)
#else
#define rg_load(place) __atomic_load_n(place, __ATOMIC_RELAXED)
#define rg_save(place, word) __atomic_store_n(place, word, __ATOMIC_RELAXED)
#define rg_prefetch(place) __builtin_prefetch(place)
#endif

/* With small pages, most of a probe's time goes on translating its address. */
#if defined(__linux__)
#include <sys/mman.h>
#define rg_use_huge_pages(start, size) \
    madvise((void *)((uintptr_t)(start) & ~(uintptr_t)4095), size, MADV_HUGEPAGE)
#else
#define rg_use_huge_pages(start, size) ((void)0)
#endif
#endif
