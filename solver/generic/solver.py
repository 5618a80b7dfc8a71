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
from ..limit import MAX_NODES
from ..solution import Bounds, Goal, Line, Solution, Verdict
from .best_first import BestFirst
from .context import SearchContext
from .depth_first import DepthFirst
from .memory import MemoryEstimate
from .retrograde import RetrogradeTable

_MOVES_A_TURN = 32  # For the search that gets fewer.
_WANDERING = 1_000  # Moves. A line this long may be lost in a branch that has no end.
# Shares of memory: for answers kept between questions, for searches, and for the search that gets
# fewer moves while the other runs too.
_SHARE_REMEMBERED, _SHARE_SEARCHING, _SHARE_SECOND = 0.1, 0.85, 0.1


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
        if not solution.at_least:
            return None
        self._remember_win(state, solution.line)
        return solution.line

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
        line, best_first = self._first_win(context, goal)
        if line is None:
            yield self.solution(state, Verdict.UNWINNABLE, most_defeated=True)
            return
        cost = checked_win(state, line)
        bounds = _bounds(cost, best_first.at_least)
        yield self._win(line, cost, bounds)
        better = self._better(context, best_first, line, cost)
        while not _meets(goal, bounds, cost) and (found := next(better, None)):
            if is_cheaper := found[1] < cost:
                checked_win(state, found[0])
            line, cost, at_least = found
            if bounds != (bounds := _bounds(cost, at_least)) or is_cheaper:
                yield self._win(line, cost, bounds)

    def advise(self, state: Any) -> Solution[Any]:
        best = super().advise(state)
        self._remember_win(state, best.line)
        return best

    def _win(self, line: Line, cost: int, bounds: Bounds) -> Solution[Any]:
        """`cost` is what a replay of the line gave."""
        replayed = cost // FLIP, turns_in(cost), 0, True
        return self._answer(Verdict.WINNABLE, line, replayed, bounds, False)

    def _context(self, root: Any, turns: int | None) -> SearchContext:
        return SearchContext(root, turns, self._memory, self.budget, self._lost)

    def _first_win(self, context: SearchContext, goal: Goal) -> tuple[Line | None, BestFirst]:
        """The searches take turns: depth first can follow an endless branch, and A* can fill the
        memory in a wide game. The one that suits the goal gets most."""
        any_length = context.turns is None
        dives = any_length and goal is not Goal.SHORTEST
        won = self._winning_moves if any_length else ()
        first, second = _SHARE_SEARCHING - _SHARE_SECOND, _SHARE_SECOND
        depth_first = DepthFirst(context, first if dives else second, won=won)
        best_first = BestFirst(context, second if dives else first)
        diving = sweeping = True
        while diving or sweeping:
            dive, sweep = _moves_for(context, dives, depth_first.depth)
            if diving and dives:
                diving = depth_first.advance(dive)
            if depth_first.line is None and not depth_first.complete:
                sweeping = sweeping and best_first.advance(sweep)
                if best_first.line is not None or best_first.complete:
                    break
            if diving and not dives:
                diving = depth_first.advance(dive)
            if depth_first.line is not None:
                return self._continued(context.root, depth_first.line), best_first
            if depth_first.complete:
                self._remember_loss(context, depth_first.seen)
                return None, best_first
            # One that runs out of memory leaves it to the other, and later has all of it in turn.
            if diving != sweeping:
                (depth_first if diving else best_first).share = _SHARE_SEARCHING
            elif not diving and depth_first.share < _SHARE_SEARCHING:
                depth_first, diving = DepthFirst(context, _SHARE_SEARCHING, won=won), True
            elif not diving and best_first.share < _SHARE_SEARCHING:
                best_first, sweeping = BestFirst(context, _SHARE_SEARCHING), True
        if best_first.line is None:
            if not best_first.complete:
                raise OutOfBudget
            self._remember_loss(context, best_first.seen)
        return best_first.line, best_first

    def _better(
        self, context: SearchContext, best_first: BestFirst, line: Line, cost: int
    ) -> Iterator[tuple[Line, int, int]]:
        """The best line so far, its cost, and a bound, as the search goes on."""
        best_first.below, best_first.line, best_first.share = cost, line, _SHARE_SEARCHING
        at_least = best_first.at_least
        sweeping = True
        while sweeping:
            sweeping = best_first.advance(_MOVES_A_TURN)
            line, cost, at_least = best_first.line, best_first.below, best_first.at_least
            yield line, cost, at_least
        # Out of memory: deepen step by step instead, which needs no table.
        while at_least < cost:
            depth_first = DepthFirst(context, _SHARE_SEARCHING, below=at_least + 1)
            depth_first.advance(MAX_NODES)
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


def _moves_for(context: SearchContext, dives: bool, depth: int) -> tuple[int, int]:
    """The moves of a turn of the depth-first search, and of A*."""
    if not dives:
        return _MOVES_A_TURN, 3 * _MOVES_A_TURN
    # Without a bound, A* is a breadth-first search, and only guards against a branch with no end.
    times = 3 if depth > _WANDERING else 16 if hasattr(context.root, "lower_bound") else 64
    # The first turns are short, so that a win that is near is not passed by.
    return min(times * _MOVES_A_TURN, _MOVES_A_TURN + 2 * context.moves_made), _MOVES_A_TURN


def _meets(goal: Goal, bounds: Bounds, cost: int) -> bool:
    """The shortest line is not reached until the search ends: it has the fewest free moves too."""
    return goal is Goal.WIN or (goal is Goal.MEDAL and bounds.flips == cost // FLIP)


def _bounds(cost: int, at_least: int) -> Bounds:
    at_least = min(at_least, cost)
    return Bounds(at_least // FLIP, turns_in(at_least) if at_least // FLIP == cost // FLIP else 0)
