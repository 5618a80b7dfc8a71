"""Tracking what one seat has seen of a game, move by move."""

from collections.abc import Iterator, Sequence

from ..cards import ROYALS, to_mask
from ..errors import whole_number
from ..official.state import State, board_of
from .information_set import all_known, information_set_of
from .real_table import RealTable
from .slots import mix, numbers_in, union
from .view import View

_RANKS_OF_ROYALS = [to_mask(ROYALS[first : first + 4]) for first in (0, 4, 8)]


class Observer:
    """A seat that follows a game. Each card carries what the seat knows of it wherever it goes."""

    def __init__(self, state: State, seat: int) -> None:
        self._seat = whole_number("seat", seat, 1, state.players)
        self._state = state
        board = board_of(state)
        unseen = union([*board.hands, *(1 << number for number in board.tavern + board.castle)])
        self._could_be = all_known()
        mix(self._could_be, numbers_in(unseen))
        for number in board.castle:
            self._could_be[number] &= next(rank for rank in _RANKS_OF_ROYALS if rank >> number & 1)
        self._look()

    def follow(self, after: State) -> None:
        """Watch one move. The discard pile lies open, so it shows which cards a heal took."""
        healed = board_of(self._state).discard & ~board_of(after).discard
        mix(self._could_be, numbers_in(healed))
        self._state = after
        self._look()

    def view(self) -> View:
        return View(information_set_of(self._state, self._could_be, ranked_castle=True), self._seat)

    def _look(self) -> None:
        board = board_of(self._state)
        seen = board.hands[self._seat - 1] | board.table | board.discard
        seen |= union(1 << number for number in board.castle[:1])
        self._could_be = [
            seen & 1 << number or mask & ~seen for number, mask in enumerate(self._could_be)
        ]


def view_of(state: State, seat: int | None = None) -> View:
    """What a seat sees in a position, with no memory. By default, the seat to move."""
    return Observer(state, state.seat if seat is None else seat).view()


def view_after(
    states: Sequence[State] | Sequence[RealTable], moves: Sequence[object], seat: int | None
) -> View:
    """What a seat knows in the last of `states`, having watched the moves between them."""
    first, last = states[0], states[-1]
    if isinstance(last, RealTable):
        return last.view(seat)
    assert isinstance(first, State)
    observer = Observer(first, last.seat if seat is None else seat)
    for state in states[1:]:
        assert isinstance(state, State)
        observer.follow(state)
    return observer.view()


def movers_views(states: Sequence[State] | Sequence[RealTable]) -> Iterator[View]:
    """In each of a game's positions, what `view_after` gives by default."""
    observers: list[Observer] = []
    for state in states:
        if isinstance(state, RealTable):
            yield state.view()
            continue
        for observer in observers:
            observer.follow(state)
        observers = observers or [Observer(state, seat + 1) for seat in range(state.players)]
        yield observers[state.seat - 1].view()
