# The turns by which the drought search reached each position, and the real moves of those turns.

from libc.stdint cimport uint16_t

from ...engine.core.bitboard cimport JESTERS, u32
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport (
    MAX_MOVES,
    YIELD,
    Move,
    kind_of,
    list_payments,
    list_turns,
    may_yield,
)
from ...engine.core.position cimport Position, Setup, attack_of
from .arena cimport Arena

cdef enum:
    UNREAL = 0xFFFF  # In place of a turn for which cards were thrown away.
    START = 0xFFFE  # In place of the turn before the root.
    MOST_TURNS = 300  # Each card gives a turn, and a round of yields.

cdef struct Step:
    # A turn and its payment, as places in the lists of moves.
    u32 parent  # The step before, in the arena.
    uint16_t turn
    uint16_t payment


cdef inline int list_plain_payments(
    const Setup *setup, const Position *position, Move *moves
) noexcept nogil:
    """Those with no Jester, and no card beyond the one that covers the attack."""
    return list_payments(
        position.hands[position.seat] & ~JESTERS, attack_of(setup, position), False, moves
    )


cdef inline int real_line(
    const Setup *setup, const Position *root, const Arena *arena, Step last, Move *line
) noexcept nogil:
    """Write the moves up to the turn of `last`. Returns how many, or 0 if the rules forbid one."""
    cdef Step backwards[MOST_TURNS]
    cdef Move moves[MAX_MOVES]
    cdef Position position = root[0]
    cdef Position unmarked
    cdef int turns = 1
    cdef int length = 0
    cdef int i
    backwards[0] = last
    while backwards[turns - 1].turn != START:
        if turns == MOST_TURNS:
            return 0
        backwards[turns] = (<Step *>(arena.words + backwards[turns - 1].parent))[0]
        turns += 1
    for i in range(turns - 2, -1, -1):
        if backwards[i].turn == UNREAL:
            return 0
        if position.paying:
            list_plain_payments(setup, &position, moves)
            line[length] = moves[backwards[i + 1].payment]
            apply_move(setup, &position, line[length])
            length += 1
        unmarked = position
        unmarked.yielded = 0
        list_turns(setup, &unmarked, moves)
        line[length] = moves[backwards[i].turn]
        if kind_of(line[length]) == YIELD and not may_yield(setup, &position):
            return 0
        apply_move(setup, &position, line[length])
        length += 1
    return length
