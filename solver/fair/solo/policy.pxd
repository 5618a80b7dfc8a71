# The solo net's opinion of each move, with no search.

from ....engine.core.makemove cimport apply_move
from ....engine.core.movegen cimport FLIP, PAY, Move, kind_of
from ....engine.core.position cimport Position, Setup
from ..belief cimport Belief
from ..features cimport Features
from ..network cimport CERTAIN
from .afterstate cimport Fight, describe, describe_hand, describe_scene
from .sight cimport Sight, look
from .value_net cimport HEADS, SoloNet, Sum, accumulate, chance_at, forward

cdef struct Value:
    int within[HEADS]  # The chance of a win that takes at most 0, 1 and 2 more flips.


cdef inline bint uncovers(const Position *before, const Position *after) noexcept nogil:
    return (
        after.hands[0] & ~before.hands[0] != 0
        or before.discard & ~after.discard != 0
        or after.enemies < before.enemies
    )


cdef inline Value even_value(int chance) noexcept nogil:
    cdef Value value
    value.within[0] = value.within[1] = value.within[2] = chance
    return value


cdef inline Value before_flip(Value after) noexcept nogil:
    after.within[2] = after.within[1]
    after.within[1] = after.within[0]
    after.within[0] = 0
    return after


cdef inline Value value_at(SoloNet net, const int *odds, int bonus, bint doomed) noexcept nogil:
    cdef Value value
    cdef int head
    for head in range(HEADS):
        value.within[head] = chance_at(net, odds[head] + bonus)
    if doomed:
        value.within[0] = 0
    return value


cdef inline void rate_moves(
    SoloNet net, const Sight *sight, const Move *moves, int found, Value *values,
    int skill
) noexcept nogil:
    """A flip counts in its own value. `skill` is added to the log odds for each enemy left."""
    cdef Position after
    cdef Features features
    cdef Fight fight
    cdef Sum scene
    cdef int odds[HEADS]
    cdef int i
    cdef int size = 0
    cdef int rows = 0
    for i in range(found):
        after = sight.position[0]
        apply_move(sight.setup, &after, moves[i])
        if not after.enemies:
            values[i] = even_value(CERTAIN)
            continue
        if not (i and kind_of(moves[i]) == kind_of(moves[i - 1]) == PAY):
            fight = describe_scene(sight, &after, &features)
            size, rows = features.size, features.rows
            accumulate(net.level, net.layers, &scene, &net.nothing, features.active, size)
        features.size, features.rows = 0, rows
        describe_hand(sight, &after, &fight, &features)
        forward(
            net.level, net.layers, &scene, features.active, features.size, features.stage, odds
        )
        values[i] = value_at(net, odds, skill * after.enemies, features.doomed)
        if kind_of(moves[i]) == FLIP:
            values[i] = before_flip(values[i])


cdef inline Value rate_position(
    SoloNet net, const Setup *setup, const Position *position, const Belief *belief,
    Features *features, int skill
) noexcept nogil:
    """Of a position that is not won, as the afterstate of a move that uncovered nothing."""
    cdef Sight sight
    cdef int odds[HEADS]
    look(&sight, setup, position, belief)
    describe(&sight, position, features)
    forward(
        net.level, net.layers, &net.nothing, features.active, features.size, features.stage, odds
    )
    return value_at(net, odds, skill * position.enemies, features.doomed)
