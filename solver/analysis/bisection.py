"""Bisection over a game's moves, to find where the win and each medal went out of reach."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from ...engine.base import Status
from ..guards import status_of
from ..interface import Solver
from ..solution import Line, Verdict
from .root_moves import flips_in


class BlunderBisection:
    """For each number of flips in all, which positions of a game can be won with no more.

    Whatever can be won from a position can be won from the one before it. So for each number the
    game is a stretch that can be won and then one that cannot, and bisection finds where they meet.
    """

    def __init__(self, states: Sequence[Any], moves: Sequence[Any], most_flips: int) -> None:
        self.states, self.moves, self._most = states, moves, most_flips
        self._used = [0, *accumulate(flips_in((move,)) for move in moves)]
        # For each number of flips: the last place known to be won, a win from there, and the
        # first place known to be lost.
        self._won = [-1] * (self._most + 1)
        self._lines: list[Line] = [()] * (self._most + 1)
        self._lost = [len(states)] * (self._most + 1)
        last = len(moves)
        for flips in range(self._most):
            self._lost[flips] = sum(used <= flips for used in self._used)
        if (status := status_of(states[last])) is not Status.PLAYING:
            self._note(last, self._most, () if status is Status.WON else None)

    def settle(self, solver: Solver) -> None:
        solver.budget.settle(
            [
                partial(self._ask, solver, place, flips)
                for flips in range(self._most, -1, -1)
                for place in _bisecting(len(self.moves))
            ]
        )

    @property
    def is_settled(self) -> bool:
        return all(won + 1 >= lost for won, lost in zip(self._won, self._lost, strict=True))

    def verdict(self, place: int) -> Verdict:
        if place <= self._won[self._most]:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if place >= self._lost[self._most] else Verdict.UNKNOWN

    def fewest_flips(self, place: int) -> int | None:
        """Counted from the start of the game, in the best win that is known from a place."""
        return next((flips for flips, last in enumerate(self._won) if place <= last), None)

    def lost_by(self, place: int) -> tuple[int, Line] | None:
        """The fewest flips that the move from a place is proved to have ruled out, and a win with
        them."""
        for flips, last in enumerate(self._won):
            if last == place == self._lost[flips] - 1:
                return flips, self._lines[flips]
        return None

    def _ask(self, solver: Solver, place: int, flips: int) -> None:
        if self._won[flips] < place < self._lost[flips]:
            line = solver.find(self.states[place], flips=flips - self._used[place])
            self._note(place, flips, line)

    def _note(self, place: int, flips: int, line: Line | None) -> None:
        if line is None:
            for fewer in range(flips + 1):
                self._lost[fewer] = min(self._lost[fewer], place)
            return
        for enough in range(min(self._used[place] + flips_in(line), flips), self._most + 1):
            if place > self._won[enough]:
                self._won[enough], self._lines[enough] = place, line


def _bisecting(last: int) -> list[int]:
    """The last place, since most games are still winnable, then the others by halves."""
    order, stretches = [last], [(0, last)]
    for low, high in stretches:
        if low < high:
            order.append(middle := (low + high) // 2)
            stretches += (middle + 1, high), (low, middle)
    return order
