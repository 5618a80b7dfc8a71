# A set of holdings that says quickly whether one of them dominates another.
#
# A holding is the cards in all hands, with the shield in the bits above them. One dominates another
# if it has all its cards, and as much shield.
#
# The set is a bitmap index. Its holdings come in blocks, and a block has a column of bits for each
# card and for each amount of shield. So a few ANDs compare a holding with a whole block.

from ...engine.core.bitboard cimport CARD_COUNT, DECK, bit, count, u32, u64
from .arena cimport Arena, take

cdef enum:
    WORDS = 4  # In a column.
    BLOCK = 64 * WORDS

ctypedef u64 Column[WORDS]

cdef struct Holdings:
    u64 cards  # All that may be held. Their columns come first, and then those of the shields.
    int columns
    u32 size
    u32 latest  # Its block. The word before each block leads to the block before.


cdef inline Holdings no_holdings(u64 cards, int most_shield) noexcept nogil:
    return Holdings(cards, count(cards) + most_shield + 1, 0, 0)


cdef inline int list_columns(const Holdings *holdings, u64 holding, int *columns) noexcept nogil:
    """Those of its cards, and then that of its shield. The highest shield has the first."""
    cdef u64 cards = holding & DECK
    cdef int found = 0
    while cards:
        columns[found] = count(holdings.cards & (cards & -cards) - 1)
        found += 1
        cards &= cards - 1
    columns[found] = holdings.columns - 1 - <int>(holding >> CARD_COUNT)
    return found + 1


cdef inline bint has_all(const Arena *arena, u32 at, const int *columns, int size) noexcept nogil:
    """Whether a holding in the block `at`, or in an earlier one, is in each of `columns`."""
    cdef const Column *block
    cdef Column left
    cdef int i, word
    while at:
        block, at = <Column *>(arena.words + at), arena.words[at - 1]
        for word in range(WORDS):
            left[word] = block[columns[0]][word]
        for i in range(1, size):
            for word in range(WORDS):
                left[word] &= block[columns[i]][word]
        if left[0] | left[1] | left[2] | left[3]:
            return True
    return False


cdef inline int add_holding(Arena *arena, Holdings *holdings, u64 holding) noexcept nogil:
    """1 if it is added, 0 if it is dominated, and -1 if there is no memory for it."""
    cdef int columns[CARD_COUNT + 1]
    cdef int size = list_columns(holdings, holding, columns)
    cdef int place = holdings.size % BLOCK
    cdef Column *block
    cdef u32 link
    cdef int i
    if has_all(arena, holdings.latest, columns, size):
        return 0
    if not place:
        link = take(arena, sizeof(u64) + holdings.columns * sizeof(Column))
        if not link:
            return -1
        arena.words[link], holdings.latest = holdings.latest, link + 1
    block = <Column *>(arena.words + holdings.latest)
    for i in range(size - 1):
        block[columns[i]][place // 64] |= bit(place % 64)
    for i in range(columns[size - 1], holdings.columns):  # Each shield up to its own.
        block[i][place // 64] |= bit(place % 64)
    holdings.size += 1
    return 1
