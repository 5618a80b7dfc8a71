"""What is known so far about one position: the best line, and what has been proved."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...engine.core.board import Board
from ...engine.official.moves import Move, decode, is_turn
from ..budget import Budget
from ..prover.problem import Problem
from ..solution import Bounds, Solution, Stats, Verdict

Progress = Callable[[Solution[Move]], object]


class Incumbent:
    """It only ever improves, and tells `progress` each time that it does."""

    def __init__(self, board: Board, budget: Budget, progress: Progress | None) -> None:
        self._board, self._budget, self._progress = board, budget, progress
        self.best = Line((), 0, 0, board.enemies, heal_proof=True)
        self.fewest_flips = 0  # Of any win.
        self.fewest_turns = Problem(board, 0).fewest_turns  # Of wins with the best line's flips.
        self.fewest_enemies = 0  # Left by any line.

    @property
    def verdict(self) -> Verdict:
        if self.best.wins:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if self.fewest_enemies else Verdict.UNKNOWN

    def offer(self, codes: Sequence[int], enemies: int = 0) -> None:
        """Keep a line if it is the best so far."""
        if enemies <= self.best.enemies:
            line = replayed(self._board, codes, enemies)
            if line.beats(self.best):
                self.best = line
                self._report()

    def rule_out_flips(self, flips: int) -> None:
        self.fewest_flips = max(self.fewest_flips, flips + 1)
        if self.best.wins:
            self._report()

    def rule_out_turns(self, turns: int) -> None:
        # A later line has no more flips than the best one now, so the bound will still hold.
        self.fewest_turns = max(self.fewest_turns, turns + 1)
        self._report()

    def rule_out_enemies(self, enemies: int) -> None:
        self.fewest_enemies = max(self.fewest_enemies, enemies + 1)
        self._report()

    def solution(self) -> Solution[Move]:
        best = self.best
        bounds = Bounds(self.fewest_flips, self.fewest_turns) if best.wins else None
        return Solution(
            verdict=self.verdict,
            line=best.moves,
            flips=best.flips,
            turns=best.turns,
            defeated=self._board.enemies - best.enemies,
            at_least=bounds,
            optimal=(
                bounds == Bounds(best.flips, best.turns) or best.enemies == self.fewest_enemies > 0
            ),
            heal_proof=best.heal_proof,
            stats=Stats(self._budget.nodes, self._budget.seconds),
        )

    def _report(self) -> None:
        if self._progress:
            self._progress(self.solution())


@dataclass(frozen=True)
class Line:
    moves: tuple[Move, ...]
    flips: int
    turns: int
    enemies: int  # Left at its end.
    heal_proof: bool

    @property
    def wins(self) -> bool:
        return not self.enemies

    def beats(self, other: "Line") -> bool:
        return (self.enemies, self.flips, self.turns) < (other.enemies, other.flips, other.turns)


def replayed(board: Board, codes: Sequence[int], enemies: int) -> Line:
    """The line of `codes`, which a search says leaves `enemies` enemies."""
    end = board.replay(codes)
    if end is None or end.enemies != enemies:
        raise RuntimeError("the search gave a line that does not replay; please report this bug")
    moves = tuple(map(decode, codes))
    turns = sum(map(is_turn, codes))
    return Line(moves, end.flips - board.flips, turns, enemies, not end.drew_healed)


class Opening(NamedTuple):
    """The first moves of a line, what they take, and where they lead."""

    codes: list[int]
    flips: int
    turns: int
    end: Board


def opening_of(board: Board, line: Iterable[int], kills: int) -> Opening:
    """A legal line from `board`, up to where it has defeated `kills` enemies."""
    codes, end = [], board
    for code in line:
        if board.enemies - end.enemies == kills:
            break
        codes.append(code)
        end = end.after(code) or end
    return Opening(codes, end.flips - board.flips, sum(map(is_turn, codes)), end)
