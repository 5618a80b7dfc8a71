"""What is known so far about one position: the best line, and what has been proved."""

from collections.abc import Callable, Sequence

from regicide.engine._board import Board
from regicide.engine._moves import Move
from regicide.solver._budget import Budget
from regicide.solver._solution import Bounds, Solution, Stats, Verdict
from regicide.solver.official._lines import Line, replayed
from regicide.solver.official._question import Question

Progress = Callable[[Solution[Move]], object]


class Findings:
    """It only ever improves, and tells `progress` each time that it does."""

    def __init__(self, board: Board, budget: Budget, progress: Progress | None) -> None:
        self._board, self._budget, self._progress = board, budget, progress
        self.best = Line((), 0, 0, board.enemies, heal_proof=True)
        self.fewest_flips = 0  # Of any win.
        self.fewest_turns = Question(board, 0).fewest_turns  # Of wins with the best line's flips.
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
