"""The judge of a game that is known only by `GameState`."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..allowance import Allowance, Exhausted
from ..guards import (
    FLIP,
    NO_WIN,
    after,
    bound_of,
    checked_win,
    replay,
    turns_in,
)
from ..interface import Claim, Finder, Judge, Line
from ..solution import Bounds, Goal, Verdict
from .memory import MemoryEstimate
from .retrograde import RetrogradeTable
from .search import BestFirst, DepthFirst, SearchContext

_POSITIONS_A_TURN = 16
# Of the memory: for answers kept from one context to the next, for searches, and for the
# depth-first search while the other runs too.
_SHARE_REMEMBERED, _SHARE_SEARCHING, _SHARE_DIVING = 0.15, 0.85, 0.15


class AnyGameJudge(Judge):
    def __init__(self, root: Any, allowance: Allowance) -> None:
        super().__init__(allowance)
        self._memory = MemoryEstimate(allowance.memory, root)
        self._lost: set[Any] = set()
        self._winning_moves: dict[Any, Any] = {}

    def find(self, state: Any, flips: int | None = None, turns: int | None = None) -> Line | None:
        for claim in self.claims(state, Goal.WIN, turns):
            return claim.line if claim.verdict is Verdict.WINNABLE else None
        raise Exhausted

    def for_all_lines(self, root: Any, turns: int | None, known: Line) -> Finder:
        return RetrogradeTable(self._context(root, turns), known, self.allowance)

    def claims(self, state: Any, goal: Goal, turns: int | None = None) -> Iterator[Claim]:
        bound = bound_of(state)
        if bound == NO_WIN or (turns is not None and turns_in(bound) > turns):
            yield Claim(Verdict.UNWINNABLE, optimal=True)
            return
        context = self._context(state, turns)
        best_first = BestFirst(context, _SHARE_SEARCHING - _SHARE_DIVING)
        sweep = best_first.run()
        line = self._first_win(context, goal, best_first, sweep)
        if line is None:
            yield Claim(Verdict.UNWINNABLE, optimal=True)
            return
        cost = checked_win(state, line)
        self._remember_win(state, line)
        claim = _winnable(line, cost, best_first.at_least)
        yield claim
        better = self._better(context, best_first, sweep, line, cost)
        while not _meets(goal, claim, cost) and (found := next(better, None)):
            if found[1] < cost:
                checked_win(state, found[0])
            line, cost, at_least = found
            if (improved := _winnable(line, cost, at_least)) != claim:
                yield (claim := improved)

    def _context(self, root: Any, turns: int | None) -> SearchContext:
        return SearchContext(root, turns, self._memory, self.allowance.spend, self._lost)

    def _first_win(
        self, context: SearchContext, goal: Goal, best_first: BestFirst, sweep: Iterator[None]
    ) -> Line | None:
        """The searches take turns: one can sink into an endless branch, the other drown in a wide
        game. The one that suits the goal gets most."""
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
        raise Exhausted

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
                raise Exhausted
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


def _meets(goal: Goal, claim: Claim, cost: int) -> bool:
    """The shortest line is not reached until the search ends: it has the fewest free moves too."""
    fewest_flips = claim.at_least is not None and claim.at_least.flips == cost // FLIP
    return goal is Goal.WIN or (goal is Goal.MEDAL and fewest_flips)


def _winnable(line: Line, cost: int, at_least: int) -> Claim:
    at_least = min(at_least, cost)
    same_flips = at_least // FLIP == cost // FLIP
    bounds = Bounds(at_least // FLIP, turns_in(at_least) if same_flips else 0)
    return Claim(Verdict.WINNABLE, line, bounds, same_flips and bounds.turns == turns_in(cost))
