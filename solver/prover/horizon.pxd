# Horizons: easier games that follow only the first so many cards healed since the root.
#
# A view is open while fewer than that have been healed, and is then the real position. After that
# it is closed: it leaves out the cards beyond its horizon, the discards and the number of heals,
# and a draw that passes the horizon counts as a win. A real win either passes the horizon or is
# played move for move in the view, so where a view fails, so does every position that it shows.
#
# With any horizon, a play also clears every seat's yield mark. That only allows more yields.

from ...engine.core.bitboard cimport CARD_COUNT, HEARTS, bit, count, u64, worth
from ...engine.core.deal cimport heal_order
from ...engine.core.makemove cimport apply_move
from ...engine.core.movegen cimport YIELD, Move, cards_of, is_turn, kind_of
from ...engine.core.position cimport HealOrder, Position, Setup, blocked_suit, forget_heals
from .hash cimport HashKey, absorb, absorb_tavern, fight_key

cdef enum:
    HORIZON_STEP = 6  # Closer horizons cost more than they save.
    LAST_HORIZON = 24
    NO_HORIZON = 10_000  # The real game.
    HORIZONS = LAST_HORIZON // HORIZON_STEP + 2
    VIEW = 16  # Sets these keys apart from those of the depth-first search.

cdef struct View:
    Position position  # Its `healed` cards are beyond the horizon.
    short horizon
    short followed  # Cards healed since the root, up to the horizon.
    bint has_beyond  # Whether any card may lie beyond the horizon.


cdef inline bint is_closed(const View *view) noexcept nogil:
    return view.followed >= view.horizon


cdef inline int cards_in_sight(const View *view) noexcept nogil:
    return view.position.size - view.position.healed


cdef inline int horizon_after(int horizon) noexcept nogil:
    return horizon + HORIZON_STEP if horizon < LAST_HORIZON else NO_HORIZON


cdef inline int nearest_horizon(const View *view) noexcept nogil:
    """The first that the draws have not passed."""
    cdef int horizon = 0
    while horizon < view.followed - cards_in_sight(view):
        horizon = horizon_after(horizon)
    return horizon


cdef inline bint set_horizon(View *view, int horizon) noexcept nogil:
    """Bring the horizon nearer. False if the draws have passed it."""
    cdef int beyond = view.followed - horizon
    view.horizon = horizon
    if beyond > cards_in_sight(view):
        return False
    if beyond > 0:
        view.position.healed += beyond
        view.followed, view.has_beyond = horizon, True
    return True


cdef inline bint is_heal(const Setup *setup, const View *view, Move move) noexcept nogil:
    return cards_of(move) & HEARTS & ~blocked_suit(setup, &view.position) != 0


cdef inline bint move_view(const Setup *setup, View *view, Move move) noexcept nogil:
    """Make a move. False if it passes the horizon."""
    cdef Position *position = &view.position
    cdef int healed = 0
    if is_heal(setup, view, move):
        if is_closed(view):
            view.has_beyond, position.discard = True, 0
        else:
            healed = min(count(position.discard), worth(move))
    position.dug = False
    apply_move(setup, position, move)
    if view.horizon != NO_HORIZON and is_turn(move) and kind_of(move) != YIELD:
        position.yielded = 0
    if not healed:
        return not (position.dug and view.has_beyond)
    forget_heals(position)
    view.followed += healed
    return set_horizon(view, view.horizon)


cdef inline u64 heal_window(const Setup *setup, const Position *position, int power) noexcept nogil:
    """The cards that a heal could take if they were discarded too. No other changes it."""
    cdef HealOrder spare
    cdef const HealOrder *order = heal_order(setup, position.heals, &spare)
    cdef u64 window = 0
    cdef int place = 0
    while power and place < CARD_COUNT:
        window |= bit(order.cards[place])
        power -= position.discard >> order.cards[place] & 1
        place += 1
    return window


cdef inline HashKey view_key(const Setup *setup, const View *view, int target) noexcept nogil:
    """Of all but the hands. An open view's discards are the cards that are nowhere else."""
    cdef const Position *position = &view.position
    cdef u64 to_follow = view.horizon - view.followed
    cdef HashKey key = fight_key(
        setup, position, target | VIEW | view.has_beyond << 5 | to_follow << 6
    )
    absorb_tavern(&key, position, position.healed, position.size)
    if to_follow:
        absorb(&key, position.table)
        absorb(&key, position.heals)
    return key
