"""The incumbent: the best line found so far for one position, and the bounds proved beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.core.board import Board, turns_of
from ..prover.problem import Problem
from ..solution import Bounds, Verdict


class Replay(NamedTuple):
    """A line that the rules have replayed. Of two, the one that sorts lower is better."""

    enemies: int  # Left at its end.
    flips: int
    turns: int
    codes: Sequence[int]
    heal_proof: bool


def replayed(board: Board, codes: Sequence[int], enemies: int | None = None) -> Replay:
    """The line of `codes`, which a search says leaves `enemies` enemies."""
    end = board.replay(codes)
    if end is None or enemies not in (None, end.enemies):
        raise RuntimeError("the search gave a line that does not replay; please report this bug")
    return Replay(end.enemies, end.flips - board.flips, turns_of(codes), codes, not end.drew_healed)


def opening_of(board: Board, codes: Sequence[int], kills: int) -> tuple[Replay, Board]:
    """A legal line from `board` up to where it has defeated `kills` enemies, and that position."""
    made, end = 0, board
    while made < len(codes) and board.enemies - end.enemies < kills:
        made, end = made + 1, end.after(codes[made]) or end
    return replayed(board, codes[:made]), end


class Incumbent:
    """It only ever improves. A line wins if it leaves `target` enemies."""

    def __init__(self, board: Board, flips: int, target: int) -> None:
        self.board, self.flips, self.target = board, flips, target
        self.best = Replay(board.enemies, 0, 0, (), True)
        self.fewest_flips = 0  # Of any win.
        self.fewest_enemies = target  # Left by any line.
        # A flip can save turns, so a bound on turns holds only up to some number of flips.
        self._fewest_turns = [0] * (flips + 1)
        self._estimated: set[int] = set()  # The flips whose bound without a search is among those.

    @property
    def wins(self) -> bool:
        return self.best.enemies == self.target

    @property
    def fewest_turns(self) -> int:
        """Of the wins with no more flips than the best line."""
        flips = self.best.flips
        if flips not in self._estimated:
            self._estimated.add(flips)
            self.rule_out_turns(flips, Problem(self.board, flips, self.target).fewest_turns - 1)
        return max(self._fewest_turns[flips:])

    def offer(self, codes: Sequence[int], enemies: int | None = None) -> None:
        """Keep a line if it is the best so far. By default it is said to win."""
        line = replayed(self.board, codes, self.target if enemies is None else enemies)
        if line.enemies < self.fewest_enemies:
            raise RuntimeError("a line beats a proof that there is none; please report this bug")
        if line[:3] < self.best[:3]:
            self.best = line

    def rule_out_turns(self, flips: int, turns: int) -> None:
        self._fewest_turns[flips] = max(self._fewest_turns[flips], turns + 1)

    def standing(self) -> tuple[Verdict, Replay, Bounds | None, bool]:
        """The verdict, the best line, a win's bounds, and whether a loss defeats all it can."""
        if self.wins:
            bounds = Bounds(self.fewest_flips, self.fewest_turns)
            return Verdict.WINNABLE, self.best, bounds, False
        verdict = Verdict.UNWINNABLE if self.fewest_enemies > self.target else Verdict.UNKNOWN
        return verdict, self.best, None, self.best.enemies == self.fewest_enemies
