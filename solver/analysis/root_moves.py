"""The verdict of every legal move, from one table."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic

from ...engine.base import BaseMove, Status
from ..guards import after, moves_of, status_of
from ..interface import Claim, Judge, Line
from ..solution import Bounds, MoveT_co, Verdict

_NODES_A_MEDAL = 50_000
_RANKS = {Verdict.WINNABLE: 0, Verdict.UNKNOWN: 1, Verdict.UNWINNABLE: 2}


@dataclass(frozen=True)
class MoveVerdict(Generic[MoveT_co]):
    """A legal move, and whether the game can be won after it."""

    move: MoveT_co
    verdict: Verdict
    flips: int | None = None
    """Of the best win found that starts with this move. One with fewer may exist."""


def flips_in(line: Line) -> int:
    return sum(isinstance(move, BaseMove) and move.is_flip for move in line)


def rate_best(state: Any, claim: Claim) -> MoveVerdict[Any]:
    """The first move of the claim's line. With no line, one that does not end the game at once."""
    if claim.verdict is Verdict.WINNABLE:
        return MoveVerdict(claim.line[0], claim.verdict, flips_in(claim.line))
    moves = claim.line[:1] or moves_of(state)
    for move in moves[:1_000]:
        if status_of(after(state, move)) is not Status.LOST:
            return MoveVerdict(move, claim.verdict)
    return MoveVerdict(moves[0], Verdict.UNWINNABLE)


class RootMoves:
    """Rates the moves of a position, and betters its claim if one of them shows how."""

    def __init__(self, judge: Judge, state: Any, claim: Claim) -> None:
        self._judge, self._state, self.claim = judge, state, claim
        verdict = Verdict.UNWINNABLE if claim.verdict is Verdict.UNWINNABLE else Verdict.UNKNOWN
        self._rated = [MoveVerdict(move, verdict) for move in moves_of(state)]

    def ranked(self) -> list[MoveVerdict[Any]]:
        if self.claim.verdict is not Verdict.UNWINNABLE:
            places = range(len(self._rated))
            self._judge.allowance.settle([partial(self._rate, place) for place in places])
            if all(rated.verdict is Verdict.UNWINNABLE for rated in self._rated):
                self.claim = replace(self.claim, verdict=Verdict.UNWINNABLE)
            for place in places:
                self._seek_the_medal(place)
        best = rate_best(self._state, self.claim)
        place = self._place_of(best.move)
        if best.verdict is Verdict.WINNABLE:
            self._rated[place] = best
        self._rated.insert(0, self._rated.pop(place))
        return sorted(self._rated, key=lambda rated: (_RANKS[rated.verdict], rated.flips or 0))

    def _rate(self, place: int) -> None:
        move = self._rated[place].move
        child = after(self._state, move)
        status = status_of(child)
        if self.claim.verdict is Verdict.WINNABLE and move == self.claim.line[0]:
            self._won(place, self.claim.line[1:])
        elif status is Status.WON:
            self._won(place, ())
        elif status is Status.LOST:
            self._rated[place] = MoveVerdict(move, Verdict.UNWINNABLE)
        elif self.claim.verdict is Verdict.WINNABLE and not self._judge.flips_left(self._state):
            wins = self._judge.can_win(child)
            verdict = Verdict.WINNABLE if wins else Verdict.UNWINNABLE
            self._rated[place] = MoveVerdict(move, verdict, 0 if wins else None)
        elif (line := self._judge.find(child)) is None:
            self._rated[place] = MoveVerdict(move, Verdict.UNWINNABLE)
        else:
            self._won(place, line)

    def _seek_the_medal(self, place: int) -> None:
        """A brief try at each number of flips between the best move's and this one's."""
        if not self._rated[place].flips:
            return
        move = self._rated[place].move
        spent = flips_in((move,))
        for flips in range(max(spent, flips_in(self.claim.line)), self._rated[place].flips or 0):
            with self._judge.allowance.at_most(_NODES_A_MEDAL):
                line = self._judge.find(after(self._state, move), flips=flips - spent)
                if line is not None:
                    self._won(place, line)
                    return

    def _won(self, place: int, rest: Line) -> None:
        line = (self._rated[place].move, *rest)
        self._rated[place] = MoveVerdict(line[0], Verdict.WINNABLE, flips_in(line))
        if self.claim.verdict is not Verdict.WINNABLE or flips_in(line) < flips_in(self.claim.line):
            proved = self.claim.at_least.flips if self.claim.at_least else 0
            self.claim = Claim(Verdict.WINNABLE, line, Bounds(proved, 0))

    def _place_of(self, move: object) -> int:
        moves = [rated.move for rated in self._rated]
        if move in moves:
            return moves.index(move)
        # Moves need not have an equality of their own.
        return [after(self._state, other) for other in moves].index(after(self._state, move))
