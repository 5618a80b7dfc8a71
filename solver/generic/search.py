"""Depth-first search and A*, for any game.

Each is a generator that pauses after every position, so that they can take turns. Neither
recurses, so a line may be as long as memory allows.
"""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Any

from ..guards import (
    NO_WIN,
    after,
    bound_of,
    cost_of,
    moves_of,
    turns_in,
)
from ..solution import Line
from .memory import MemoryEstimate

# A move, the state after it, the cost of the line so far, and a bound on the whole line's.
# The two are equal just when the state is won.
Step = tuple[Any, Any, int, int]
_MOST_FOR_A_LINE = 0.8  # Of a search's memory. Past this, forgetting would free too little.


@dataclass(frozen=True)
class SearchContext:
    """Is there a win from `root` within `turns`?"""

    root: Any
    turns: int | None
    memory: MemoryEstimate
    spend: Callable[[int], object]
    lost: Container[Any] = ()

    def steps(self, state: Any, cost: int) -> Iterator[Step]:
        """The moves that may still lead to a win."""
        for move in moves_of(state):
            self.spend(1)
            child = after(state, move)
            self.memory.note(state, child)
            bound = bound_of(child)
            if bound < NO_WIN and not (self.lost and child in self.lost):
                longer = cost + cost_of(state, move)
                if self.turns is None or turns_in(longer + bound) <= self.turns:
                    yield move, child, longer, longer + bound


class DepthFirst:
    """Finds some win, or proves that there is none, in as little memory as one line takes.

    A state that is met again with no more to spare is skipped: it is either on the present line,
    or leads to no win except through that line. Forgetting the latter only costs time.
    """

    def __init__(
        self, context: SearchContext, share: float, below: int = NO_WIN, won: Container[Any] = ()
    ) -> None:
        self._context, self._below, self._won = context, below, won
        self.share = share
        """Of the memory."""
        self.seen: dict[Any, int] = {context.root: 0}
        self.line: Line | None = None
        """A line to a win, or to one of `won`."""
        self.complete = False
        """With no line, this proves that every win costs at least `least_cut`."""
        self.least_cut = NO_WIN

    def run(self) -> Iterator[None]:
        context = self._context
        counts_cost = context.turns is not None or self._below < NO_WIN
        path: list[tuple[Step, list[Step]]] = []
        step: Step = (None, context.root, 0, 0)
        held = 0
        while True:
            steps = []
            for onward in context.steps(step[1], step[2]):
                move, child, cost, bound = onward
                if bound >= self._below:
                    self.least_cut = min(self.least_cut, bound)
                elif bound == cost or (self._won and child in self._won):
                    self.line = (*(taken[0] for taken, _ in path), step[0], move)[1:]
                    return
                else:
                    steps.append(onward)
            if not hasattr(step[1], "priority"):
                steps.sort(key=lambda onward: onward[3])
            path.append((step, steps[::-1]))
            held += 1 + len(steps)
            if len(self.seen) + held > (memory := context.memory.states * self.share):
                self.seen = {taken[1]: taken[2] * counts_cost for taken, _ in path}
                if len(self.seen) + held > memory * _MOST_FOR_A_LINE:
                    self.seen.clear()
                    return
            yield
            while path:
                held -= 1
                if not path[-1][1]:
                    path.pop()
                    continue
                step = path[-1][1].pop()
                if step[2] * counts_cost < self.seen.get(step[1], NO_WIN):
                    self.seen[step[1]] = step[2] * counts_cost
                    break
            else:
                self.complete = True
                return


class BestFirst:
    """A*: finds the best win, or proves that there is none, unless it runs out of memory."""

    def __init__(self, context: SearchContext, share: float) -> None:
        self._context = context
        self.share = share
        self.seen: dict[Any, tuple[int, Any, Any]] = {context.root: (0, None, None)}
        """The cost of the best line known to each state, and that line's last state and move."""
        self.line: Line | None = None
        self.below = NO_WIN
        """The cost of the best win known. Only better ones are looked for."""
        self.at_least = bound_of(context.root)
        """No win that is better than `below` costs less."""
        self.complete = False

    def run(self) -> Iterator[None]:
        context, seen, order = self._context, self.seen, count()
        queue = [(self.at_least, 0, next(order), context.root)]
        while queue and queue[0][0] < self.below:
            least, minus_cost, _, state = heappop(queue)
            if seen[state][0] < -minus_cost:
                continue
            self.at_least = max(self.at_least, least)
            for move, child, cost, bound in context.steps(state, -minus_cost):
                if bound < self.below and cost < seen.get(child, (NO_WIN,))[0]:
                    seen[child] = cost, state, move
                    if bound == cost:
                        self.below, self.line = cost, self._line_to(child)
                    else:
                        heappush(queue, (bound, -cost, next(order), child))
            if max(len(seen), len(queue)) > context.memory.states * self.share:
                seen.clear()
                return
            yield
        self.at_least, self.complete = self.below, True

    def _line_to(self, state: Any) -> Line:
        line = []
        cost, state, move = self.seen[state]
        while cost:
            line.append(move)
            cost, state, move = self.seen[state]
        return tuple(reversed(line))
