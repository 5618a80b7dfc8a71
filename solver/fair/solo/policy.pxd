# The solo net's opinion of each move, with no search.

from ....engine.core.makemove cimport apply_move
from ....engine.core.movegen cimport FLIP, PAY, Move, kind_of
from ....engine.core.position cimport Position, Setup
from ..belief cimport Belief, look
from ..features cimport Features
from ..network cimport CERTAIN
from .afterstate cimport Fight, Sight, describe_hand, describe_scene
from .value_net cimport HEADS, SoloNet, Sum, accumulate, chance_at, forward

cdef struct Value:
    int within[HEADS]  # The chance of a win that takes at most 0, 1 and 2 more flips.


cdef inline void start_sight(
    Sight *sight, const Setup *setup, const Position *position, const Belief *belief
) noexcept nogil:
    sight.setup, sight.position, sight.belief = setup, position, belief
    look(setup, position, belief, &sight.seen)


cdef inline Value even_value(int chance) noexcept nogil:
    cdef Value value
    value.within[0] = value.within[1] = value.within[2] = chance
    return value


cdef inline Value before_flip(Value after) noexcept nogil:
    after.within[2] = after.within[1]
    after.within[1] = after.within[0]
    after.within[0] = 0
    return after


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
    cdef int i, head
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
        for head in range(HEADS):
            values[i].within[head] = chance_at(net, odds[head] + skill * after.enemies)
        if features.doomed:
            values[i].within[0] = 0
        if kind_of(moves[i]) == FLIP:
            values[i] = before_flip(values[i])
