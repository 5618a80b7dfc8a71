# The move that the net likes best, with no search.

from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport Move
from ...engine.core.position cimport Position, Setup
from .belief cimport SeatBelief
from .features cimport Features, describe
from .network cimport CERTAIN, MAX_ODDS, TeamNet, log_odds

cdef enum:
    WON = MAX_ODDS + 1
    LOST = -WON

cdef struct Choice:
    Move move
    int odds


cdef inline int chance_of(TeamNet net, int odds) noexcept nogil:
    if odds == WON or odds == LOST:
        return CERTAIN * (odds == WON)
    return net.chances[MAX_ODDS + odds]


cdef inline int odds_after(
    TeamNet net, const Setup *setup, const Position *position, const SeatBelief *seen, Move move,
    Features *features
) noexcept nogil:
    """The log odds of winning with `move`. `features` is set unless they are WON."""
    cdef Position after = position[0]
    apply_move(setup, &after, move)
    if not after.enemies:
        return WON
    describe(setup, position, seen, &after, features)
    if features.doomed:
        return LOST
    return log_odds(net, features.active, features.size, features.stage)


cdef inline Choice best_of(
    TeamNet net, const Setup *setup, const Position *position, const SeatBelief *seen,
    const Move *moves, int found
) noexcept nogil:
    cdef Choice best = Choice(moves[0], LOST)
    cdef Features features
    cdef int i, odds
    for i in range(found):
        odds = odds_after(net, setup, position, seen, moves[i], &features)
        if odds > best.odds:
            best = Choice(moves[i], odds)
    return best
