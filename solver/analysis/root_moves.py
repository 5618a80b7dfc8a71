"""Root moves: a verdict for each of the moves of one position, from one table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic

from ...engine.base import BaseMove, Status
from ..guards import after, moves_of, status_of
from ..interface import Solver
from ..solution import Bounds, Line, MoveT_co, Solution, Verdict

_NODES_A_MEDAL = 50_000
RANKS = {Verdict.WINNABLE: 0, Verdict.UNKNOWN: 1, Verdict.UNWINNABLE: 2}


@dataclass(frozen=True)
class MoveVerdict(Generic[MoveT_co]):
    """A legal move, and whether the game can be won after it."""

    move: MoveT_co
    verdict: Verdict
    flips: int | None = None
    """Of the best win found that starts with this move. One with fewer may exist."""


def flips_in(line: Line) -> int:
    return sum(isinstance(move, BaseMove) and move.is_flip for move in line)


def rate_best(state: Any, best: Solution[Any]) -> MoveVerdict[Any]:
    """The first move of the best line. With no line, one that does not end the game at once."""
    if best.verdict is Verdict.WINNABLE:
        return MoveVerdict(best.line[0], best.verdict, best.flips)
    moves = best.line[:1] or moves_of(state)
    for move in moves[:1_000]:
        if status_of(after(state, move)) is not Status.LOST:
            return MoveVerdict(move, best.verdict)
    return MoveVerdict(moves[0], Verdict.UNWINNABLE)


class RootMoves:
    """Rates `moves`. `best` is the best solution known, and improves if a move shows how."""

    def __init__(
        self, solver: Solver, state: Any, moves: Sequence[Any], best: Solution[Any] | None = None
    ) -> None:
        self._solver, self._state = solver, state
        self.best = best or solver.solution(state, Verdict.UNKNOWN)
        is_lost = self.best.verdict is Verdict.UNWINNABLE
        verdict = Verdict.UNWINNABLE if is_lost else Verdict.UNKNOWN
        self.rated = [MoveVerdict(move, verdict) for move in moves]
        places = range(0 if is_lost else len(moves))
        solver.budget.settle([partial(self._rate, place) for place in places])
        for place in places:
            self._save_flips(place)

    def ranked(self) -> list[MoveVerdict[Any]]:
        """For when `moves` was every legal move: the first of the best line, then by verdict."""
        if all(rated.verdict is Verdict.UNWINNABLE for rated in self.rated):
            line, most = self.best.line, self.best.optimal
            self.best = self._solver.solution(self._state, Verdict.UNWINNABLE, line, None, most)
        first = rate_best(self._state, self.best)
        place = self._place_of(first.move)
        if first.verdict is Verdict.WINNABLE:
            self.rated[place] = first
        self.rated.insert(0, self.rated.pop(place))
        return sorted(self.rated, key=lambda rated: (RANKS[rated.verdict], rated.flips or 0))

    def _rate(self, place: int) -> None:
        move, is_won = self.rated[place].move, self.best.verdict is Verdict.WINNABLE
        child = after(self._state, move)
        status = status_of(child)
        if is_won and move == self.best.line[0]:
            self._won(place, self.best.line[1:])
        elif status is Status.WON:
            self._won(place, ())
        elif status is Status.LOST:
            self.rated[place] = MoveVerdict(move, Verdict.UNWINNABLE)
        elif is_won and not self._solver.flips_left(self._state):
            wins = self._solver.can_win(child)
            verdict = Verdict.WINNABLE if wins else Verdict.UNWINNABLE
            self.rated[place] = MoveVerdict(move, verdict, 0 if wins else None)
        elif (line := self._solver.find(child)) is None:
            self.rated[place] = MoveVerdict(move, Verdict.UNWINNABLE)
        else:
            self._won(place, line)

    def _save_flips(self, place: int) -> None:
        """A brief try at each number of flips between the proved least and this move's."""
        move = self.rated[place].move
        spent, at_least = flips_in((move,)), (self.best.at_least or Bounds(0, 0)).flips
        for flips in range(max(spent, at_least), self.rated[place].flips or 0):
            with self._solver.budget.at_most(_NODES_A_MEDAL):
                line = self._solver.find(after(self._state, move), flips=flips - spent)
                if line is not None:
                    self._won(place, line)
                    return

    def _won(self, place: int, rest: Line) -> None:
        line = (self.rated[place].move, *rest)
        self.rated[place] = MoveVerdict(line[0], Verdict.WINNABLE, flips_in(line))
        if not self.best.at_least or flips_in(line) < self.best.flips:
            # A bound on turns that was proved with more flips holds with fewer too.
            bounds = self.best.at_least or Bounds(0, 0)
            self.best = self._solver.solution(self._state, Verdict.WINNABLE, line, bounds)

    def _place_of(self, move: object) -> int:
        moves = [rated.move for rated in self.rated]
        if move in moves:
            return moves.index(move)
        # Moves need not have an equality of their own.
        return [after(self._state, other) for other in moves].index(after(self._state, move))
