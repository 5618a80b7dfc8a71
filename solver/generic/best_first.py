"""A*, for any game."""

from heapq import heappop, heappush
from itertools import count
from typing import Any

from ..guards import NO_WIN, bound_of
from ..solution import Line
from .context import SearchContext


class BestFirst:
    """Finds the best win, or proves that there is none, unless it runs out of memory."""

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
        self._order = count()
        self._queue = [(self.at_least, 0, next(self._order), context.root)]

    def advance(self, moves: int) -> bool:
        """Make about so many more moves, and say whether there is more to do."""
        context, seen, queue, order = self._context, self.seen, self._queue, self._order
        last_move = context.moves_made + moves
        if not seen:  # Memory has run out.
            return False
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
                queue.clear()
                return False
            if context.moves_made >= last_move:
                return True
        self.at_least, self.complete = self.below, True
        return False

    def _line_to(self, state: Any) -> Line:
        line = []
        cost, state, move = self.seen[state]
        while cost:
            line.append(move)
            cost, state, move = self.seen[state]
        return tuple(reversed(line))
