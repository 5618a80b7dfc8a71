"""Listing the winning lines of any game, by backtracking along the last one found."""

from collections.abc import Callable, Iterator
from typing import Any

from ..engine.base import Status
from .budget import Budget
from .guards import after, cost_of, moves_of, status_of, turns_in
from .solution import Line

Find = Callable[[Any, None, int | None], Line | None]


def winning_lines(
    find: Find, budget: Budget, root: Any, first: Line, turns: int | None
) -> Iterator[Line]:
    """Every win within `turns`, once each, starting with `first`. With a cycle there is no end.

    Each further line leaves an earlier one at some move, the latest first.
    """
    line: list[Any] = []
    # For each move of the line: the state before it, the turns left there, and the moves to try.
    forks: list[tuple[Any, int | None, Iterator[Any]]] = []
    state, rest = root, first
    while True:
        for move in rest:
            forks.append((state, turns, _other_moves(state, move)))
            line.append(move)
            state, turns = _step(state, move, turns)
        yield tuple(line)
        found = None
        while found is None:
            if not forks:
                return
            fork, turns_there, others = forks[-1]
            for line[-1] in others:
                budget.spend(1)
                state, turns = _step(fork, line[-1], turns_there)
                if (found := _win_from(find, state, turns)) is not None:
                    rest = found
                    break
            else:
                del forks[-1], line[-1]


def _other_moves(state: Any, taken: object) -> Iterator[Any]:
    moves = moves_of(state)
    if taken not in moves:  # Moves need not have an equality of their own.
        taken = next(move for move in moves if after(state, move) == after(state, taken))
    yield from (move for move in moves if move != taken)


def _step(state: Any, move: object, turns: int | None) -> tuple[Any, int | None]:
    return after(state, move), None if turns is None else turns - turns_in(cost_of(state, move))


def _win_from(find: Find, state: Any, turns: int | None) -> Line | None:
    status = status_of(state)
    if status is Status.LOST or (turns is not None and turns < 0):
        return None
    return () if status is Status.WON else find(state, None, turns)
