"""A portfolio for one question: ever wider beams, in turn with restarts of the depth-first search.

The rounds never depend on the limits, so a higher limit only carries the same work further.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from ...engine.core.board import Board
from ..prover.problem import Problem
from ..solution import Verdict
from .beam import BeamSearch
from .incumbent import opening_of
from .threads import search_together
from .worker import Search, Worker

_GROWTH = 4  # From each round to the next.
_NOISE = 2_000  # In a net's score, where 1 is 16,384.
_FIRST_SEARCH = 1_000  # Nodes.
_RESUMED_NARROWER = 16


def _plan(search_first: bool) -> Iterator[tuple[bool, int]]:
    """Whether each step is a beam, and its round."""
    if search_first:
        yield False, 0  # Its bounds settle most questions about turns at once.
    yield True, 0
    for round_number in count(1):
        yield True, round_number
        yield False, round_number


class Portfolio:
    """Can play from `board` get down to `target` enemies, with at most `flips` and `turns`?

    `line` is the best found so far, as move codes; it leaves `enemies` enemies.
    """

    def __init__(
        self, worker: Worker, board: Board, flips: int, turns: int | None, target: int
    ) -> None:
        self._worker, self._budget, self._turns = worker, worker.budget, turns
        self._board, self._flips = board, flips
        self._problem = Problem(board, flips, target)
        self._picker = worker.win_picker if turns is None else worker.length_picker
        self._steps = _plan(search_first=turns is not None)
        self._wider_helps = True
        self.line: list[int] = []
        self.enemies = board.enemies
        self.verdict = Verdict.WINNABLE if board.enemies <= target else Verdict.UNKNOWN

    @property
    def is_open(self) -> bool:
        return self.verdict is Verdict.UNKNOWN and not self._budget.exhausted

    def step(self) -> None:
        """Run the next beam or search."""
        is_beam, round_number = next(self._steps)
        width = _GROWTH**round_number
        if not is_beam:
            self._search(_FIRST_SEARCH * width, seed=max(round_number - 1, 0))
            self._resume_line(width // _RESUMED_NARROWER)
        elif self._wider_helps:
            self._beams(width)

    def settle(self) -> Verdict:
        """Go on until there is an answer, or no budget."""
        while self.is_open:
            self.step()
        return self.verdict

    def _beams(self, width: int) -> None:
        """Where memory does not allow the width, several noisy beams make up for it."""
        widest, problem = self._worker.widest_beam, self._problem
        if width == 1:
            # Overpaying multiplies the payments, and the first try seldom needs it.
            problem = Problem(self._board, self._flips, problem.target, overpay=False)
        for seed in range(max(1, width // widest)):
            noise = _NOISE * (1 + seed % 4) if width > widest else 0
            beam = BeamSearch(
                problem, self._picker, self._budget, min(width, widest), noise, width + seed
            )
            beam.run(self._turns)
            self._take_line(beam)
            self._wider_helps = beam.was_full or width == 1
            if not (self.is_open and beam.was_full):
                return

    def _search(self, nodes: int, seed: int) -> None:
        found, search = search_together(self._worker, self._problem, self._turns, nodes, seed)
        if found is False:
            self.verdict = Verdict.UNWINNABLE
        if search:
            self._take_line(search)

    def _resume_line(self, width: int) -> None:
        """A beam from each kill of the best line.

        The search can find the way through a narrow opening that beams miss, and then lose its way.
        """
        width = min(width, self._worker.widest_beam)
        for kills in range(1, self._board.enemies - self.enemies if width else 0):
            if not self.is_open:
                return
            opening, board = opening_of(self._board, self.line, kills)
            problem = Problem(board, self._flips - opening.flips, self._problem.target)
            beam = BeamSearch(problem, self._picker, self._budget, width)
            beam.run(None if self._turns is None else self._turns - opening.turns)
            self._take_line(beam, opening.codes)

    def _take_line(self, finder: BeamSearch | Search, opening: Sequence[int] = ()) -> None:
        if finder.fewest_enemies < self.enemies:
            self.line, self.enemies = [*opening, *finder.line], finder.fewest_enemies
        if self.enemies <= self._problem.target:
            self.verdict = Verdict.WINNABLE
