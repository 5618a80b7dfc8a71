# One allocation that is handed out piece by piece, and goes back to the system as a whole.
# Pieces are known by their offsets, counted in words. No piece has the offset 0.

from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ...engine.core.bitboard cimport u32, u64

cdef struct Arena:
    u64 *words
    u32 used
    u32 size


cdef inline Arena new_arena(u64 size) noexcept nogil:
    """Of `size` bytes, which are touched only as they are taken. It has no room if that fails."""
    cdef u32 words = min(size // sizeof(u64), SIZE_MAX // sizeof(u64), <u64>0xFFFFFFFFU)
    cdef u64 *memory = <u64 *>malloc(words * sizeof(u64))
    return Arena(memory, 1, words if memory else 0)


cdef inline u32 take(Arena *arena, size_t size) noexcept nogil:
    """The offset of `size` bytes of zeros, or 0 if they do not fit."""
    cdef u64 words = (size + sizeof(u64) - 1) // sizeof(u64)
    if arena.used + words > arena.size:
        return 0
    memset(arena.words + arena.used, 0, words * sizeof(u64))
    arena.used += words
    return arena.used - words


cdef inline void release(Arena *arena) noexcept nogil:
    free(arena.words)
    arena[0] = Arena(NULL, 1, 0)
