"""The `Solver` of a user's own game: depth-first search in turn with A*."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..budget import Budget, OutOfBudget
from ..guards import (
    FLIP,
    NO_WIN,
    after,
    bound_of,
    checked_win,
    replay,
    turns_in,
)
from ..interface import Solver
from ..solution import Bounds, Goal, Line, Solution, Verdict
from .memory import MemoryEstimate
from .retrograde import RetrogradeTable
from .search import BestFirst, DepthFirst, SearchContext

_POSITIONS_A_TURN = 16
# Shares of memory: for answers kept between questions, for searches, and for the
# depth-first search while the other runs too.
_SHARE_REMEMBERED, _SHARE_SEARCHING, _SHARE_DIVING = 0.15, 0.85, 0.15


class GenericSolver(Solver):
    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self._memory = MemoryEstimate(budget.memory)
        self._lost: set[Any] = set()
        self._winning_moves: dict[Any, Any] = {}
        self._retrograde: RetrogradeTable | None = None

    def find(self, state: Any, flips: int | None = None, turns: int | None = None) -> Line | None:
        if self._retrograde:
            return self._retrograde.line(state) if self.can_win(state, flips, turns) else None
        solution = next(self.improve(state, Goal.WIN, turns))
        return solution.line if solution.at_least else None

    def can_win(self, state: Any, flips: int | None = None, turns: int | None = None) -> bool:
        if self._retrograde:
            return self._retrograde.can_win(state, turns)
        return super().can_win(state, flips, turns)

    def precompute(self, root: Any, turns: int | None, known: Line) -> None:
        self._retrograde = RetrogradeTable(self._context(root, turns), known, self.budget)

    def improve(self, state: Any, goal: Goal, turns: int | None) -> Iterator[Solution[Any]]:
        bound = bound_of(state)
        if bound == NO_WIN or (turns is not None and turns_in(bound) > turns):
            yield self.solution(state, Verdict.UNWINNABLE, most_defeated=True)
            return
        context = self._context(state, turns)
        best_first = BestFirst(context, _SHARE_SEARCHING - _SHARE_DIVING)
        sweep = best_first.run()
        line = self._first_win(context, goal, best_first, sweep)
        if line is None:
            yield self.solution(state, Verdict.UNWINNABLE, most_defeated=True)
            return
        cost = checked_win(state, line)
        self._remember_win(state, line)
        bounds = _bounds(cost, best_first.at_least)
        yield self.solution(state, Verdict.WINNABLE, line, bounds)
        better = self._better(context, best_first, sweep, line, cost)
        while not _meets(goal, bounds, cost) and (found := next(better, None)):
            if is_cheaper := found[1] < cost:
                checked_win(state, found[0])
            line, cost, at_least = found
            if bounds != (bounds := _bounds(cost, at_least)) or is_cheaper:
                yield self.solution(state, Verdict.WINNABLE, line, bounds)

    def _context(self, root: Any, turns: int | None) -> SearchContext:
        return SearchContext(root, turns, self._memory, self.budget.spend, self._lost)

    def _first_win(
        self, context: SearchContext, goal: Goal, best_first: BestFirst, sweep: Iterator[None]
    ) -> Line | None:
        """The searches take turns: depth first can follow an endless branch, and A* can fill the
        memory in a wide game. The one that suits the goal gets most."""
        any_length = context.turns is None
        dives, sweeps = (3, 1) if any_length and goal is not Goal.SHORTEST else (1, 3)
        won = self._winning_moves if any_length else ()
        for share in (_SHARE_DIVING, _SHARE_SEARCHING):
            depth_first = DepthFirst(context, share, won=won)
            dive = depth_first.run()
            diving = sweeping = True
            while diving or sweeping:
                if not (sweeping := _advance(sweep, sweeps)):
                    depth_first.share = _SHARE_SEARCHING if diving else depth_first.share
                if best_first.line is not None:
                    return best_first.line
                if best_first.complete:
                    self._remember_loss(context, best_first.seen)
                    return None
                if not (diving := _advance(dive, dives)):
                    best_first.share = _SHARE_SEARCHING
                if depth_first.line is not None:
                    return self._continued(context.root, depth_first.line)
                if depth_first.complete:
                    self._remember_loss(context, depth_first.seen)
                    return None
            if depth_first.share == _SHARE_SEARCHING:
                break
        raise OutOfBudget

    def _better(
        self,
        context: SearchContext,
        best_first: BestFirst,
        sweep: Iterator[None],
        line: Line,
        cost: int,
    ) -> Iterator[tuple[Line, int, int]]:
        """The best line so far, its cost, and a bound, as the search goes on."""
        best_first.below, best_first.line, best_first.share = cost, line, _SHARE_SEARCHING
        at_least = best_first.at_least
        sweeping = True
        while sweeping:
            sweeping = _advance(sweep, 1)
            line, cost, at_least = best_first.line, best_first.below, best_first.at_least
            yield line, cost, at_least
        # Out of memory: deepen step by step instead, which needs no table.
        while at_least < cost:
            depth_first = DepthFirst(context, _SHARE_SEARCHING, below=at_least + 1)
            for _ in depth_first.run():
                pass
            if depth_first.line is not None:
                line, cost = depth_first.line, at_least
            elif depth_first.complete:
                at_least = depth_first.least_cut
            else:
                raise OutOfBudget
            yield line, cost, at_least

    def _spare_memory(self) -> int:
        kept = len(self._lost) + len(self._winning_moves)
        return max(0, int(self._memory.states * _SHARE_REMEMBERED) - kept)

    def _remember_loss(self, context: SearchContext, seen: dict[Any, Any]) -> None:
        if context.turns is None:
            self._lost.update(islice(seen, self._spare_memory()))

    def _remember_win(self, state: Any, line: Line) -> None:
        """Each move leads to a state that was entered earlier, so following them ends."""
        if len(line) <= self._spare_memory():
            steps = []
            for move in line:
                steps.append((state, move))
                state = after(state, move)
            for state, move in reversed(steps):
                self._winning_moves.setdefault(state, move)

    def _continued(self, root: Any, start: Line) -> Line:
        line, state = list(start), replay(root, start)[0]
        while state in self._winning_moves:
            line.append(self._winning_moves[state])
            state = after(state, line[-1])
        return tuple(line)


def _advance(search: Iterator[None], turns: int) -> bool:
    """Whether the search has more to do."""
    wanted = turns * _POSITIONS_A_TURN
    return sum(1 for _ in islice(search, wanted)) == wanted


def _meets(goal: Goal, bounds: Bounds, cost: int) -> bool:
    """The shortest line is not reached until the search ends: it has the fewest free moves too."""
    return goal is Goal.WIN or (goal is Goal.MEDAL and bounds.flips == cost // FLIP)


def _bounds(cost: int, at_least: int) -> Bounds:
    at_least = min(at_least, cost)
    return Bounds(at_least // FLIP, turns_in(at_least) if at_least // FLIP == cost // FLIP else 0)
