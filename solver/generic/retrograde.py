"""Retrograde analysis: the fewest turns to a win from every state near a root."""

from heapq import heappop, heappush
from itertools import count
from typing import Any

from ...engine.base import Status
from ..budget import Budget, OutOfBudget
from ..guards import FLIP, NO_WIN, after, cost_of, status_of, turns_in
from ..solution import Line
from .context import SearchContext

_SHARE_MAPPING = 0.5  # Of the nodes left. The rest is for the questions.


class RetrogradeTable:
    """Maps every line from the root within the turns allowed, and answers for states on them.

    If the map cannot be finished it still has the wins that it met, but it proves no loss.
    """

    def __init__(self, context: SearchContext, known: Line, budget: Budget) -> None:
        self._sources: dict[Any, list[tuple[Any, Any, int]]] = {}
        self._wins: list[Any] = []
        self._complete = False
        with budget.share(_SHARE_MAPPING):
            self._map(context, known)
        self._way_on: dict[Any, tuple[int, Any, Any]] = {}
        self._trace_back()

    def line(self, state: Any) -> Line:
        line = []
        cost, move, state = self._way_on[state]
        while cost:
            line.append(move)
            cost, move, state = self._way_on[state]
        return tuple(line)

    def can_win(self, state: Any, turns: int | None) -> bool:
        way = self._way_on.get(state)
        if way and (turns is None or turns_in(way[0]) <= turns):
            return True
        if not self._complete:
            raise OutOfBudget
        return False

    def _map(self, context: SearchContext, known: Line) -> None:
        """Nearest first, but the states of the known win before all others."""
        order, state, cost = count(), context.root, 0
        queue, nearest = [], {state: 0}
        for move in known:
            queue.append((-1, next(order), cost, state))
            cost += _turn_cost(state, move)
            state = after(state, move)
            nearest.setdefault(state, cost)
        self._wins.append(state)
        edges = 0
        while queue:
            _, _, cost, state = heappop(queue)
            if nearest[state] < cost:
                continue
            for move, child, _, _ in context.steps(state, cost):
                longer = cost + (step := _turn_cost(state, move))
                self._sources.setdefault(child, []).append((state, move, step))
                edges += 1
                if longer < nearest.get(child, NO_WIN):
                    nearest[child] = longer
                    if status_of(child) is Status.WON:
                        self._wins.append(child)
                    else:
                        heappush(queue, (longer, next(order), longer, child))
            if len(nearest) + edges // 4 > context.memory.states:
                return
        self._complete = True

    def _trace_back(self) -> None:
        order = count()
        queue: list[tuple[int, int, Any, Any, Any]]
        queue = [(0, next(order), state, None, None) for state in self._wins]
        while queue:
            cost, _, state, move, onward = heappop(queue)
            if state not in self._way_on:
                self._way_on[state] = cost, move, onward
                for source, move, step in self._sources.pop(state, ()):
                    if source not in self._way_on:
                        heappush(queue, (cost + step, next(order), source, move, state))
        self._sources.clear()


def _turn_cost(state: Any, move: object) -> int:
    """A move's cost, with a flip taken as any other move that takes no turn."""
    return cost_of(state, move) % FLIP or 1
