"""A portfolio for one question: searches that find lines, in turn with searches that prove.

Each round is larger than the last. The rounds never depend on the limits, so a higher limit only
carries the same work further.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from ...engine.core.board import Board
from ..limit import MAX_NODES
from ..nets.movepick import MovePicker
from ..prover.dfs import is_out_of_reach
from ..prover.drought import DroughtSearch
from ..prover.problem import Problem
from ..prover.wall import is_walled_in, walls_of
from ..solution import Verdict
from .beam import BeamSearch
from .greedy import GreedySearch
from .incumbent import opening_of
from .threads import search_together
from .worker import Search, Worker

_GROWTH = 4  # From each round to the next.
_NOISE = 2_000  # In a big net's score, where 1 is 16,384.
_GREEDY_NOISE = 300  # In a small net's score, where 1 is 1,024.
_RESUMED_NARROWER = 16
_HOARDING_POSITIONS, _HOARDING_NOISE = 5_000, 900  # Many short runs do best.
_WALL_NODES = 10_000  # For the proof, beside each run.
_BEYOND_DROUGHT = 150  # Positions, in the first round.

_Finder = BeamSearch | GreedySearch | DroughtSearch | Search
_Step = tuple[Callable[["Portfolio", int, int], None], int, int]
"""A method, how much it may do, and a seed for it."""


def _plan(search_first: bool) -> Iterator[_Step]:
    """Beams find the lines, and so these are fit to give as advice."""
    if search_first:
        yield Portfolio._search, 1_000, 0  # Its bounds settle most questions about turns at once.
    yield Portfolio._beams, 1, 0
    for seed in count():
        scale = _GROWTH ** (seed + 1)
        yield Portfolio._beams, scale, 0
        yield Portfolio._search_and_resume, scale, seed
        yield Portfolio._drought, 4_000 * scale, 0
        if seed >= 3:
            yield Portfolio._walls, scale // 2, seed


def _greedy_plan() -> Iterator[_Step]:
    """The drought search soon gets nearly all: it ends by itself, and at once if it cannot help."""
    for seed in count():
        scale = _GROWTH**seed
        yield Portfolio._greedy, 500 * scale, seed
        yield Portfolio._search, 2_000 * scale, seed
        yield Portfolio._drought, 12_000 * scale**2 if seed < 3 else MAX_NODES, seed
        if seed >= 3:
            yield Portfolio._beams, scale // 16, 0
            yield Portfolio._walls, scale // 2, seed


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
        is_greedy = worker.is_greedy and turns is None
        self._steps = _greedy_plan() if is_greedy else _plan(search_first=turns is not None)
        self._wider_helps = True
        self._is_walled_in: bool | None = None
        self.line: list[int] = []
        self.enemies = board.enemies
        self.verdict = Verdict.WINNABLE if board.enemies <= target else Verdict.UNKNOWN
        if is_greedy and is_out_of_reach(self._problem):
            self.verdict = Verdict.UNWINNABLE

    @property
    def is_open(self) -> bool:
        return self.verdict is Verdict.UNKNOWN and not self._budget.exhausted

    def step(self) -> None:
        """Run the next search, unless there is an answer or no budget."""
        if self.is_open:
            method, size, seed = next(self._steps)
            method(self, size, seed)

    def settle(self) -> Verdict:
        """Go on until there is an answer, or no budget."""
        while self.is_open:
            self.step()
        return self.verdict

    @property
    def _picker(self) -> MovePicker:
        return self._worker.win_picker if self._turns is None else self._worker.length_picker

    def _greedy(
        self, positions: int, seed: int, opening: Sequence[int] = (), wall: int = 0
    ) -> None:
        problem = self._problem
        if opening:
            start, board = opening_of(self._board, opening, self._board.enemies)
            problem = Problem(board, self._flips - start.flips, problem.target)
        noise = _HOARDING_NOISE if wall else seed and _GREEDY_NOISE
        search = self._worker.greedy_search(problem, positions, noise, seed, wall)
        search.run()
        self._take_line(search, opening)

    def _drought(self, nodes: int, seed: int) -> None:
        if self._flips or self._turns is not None or self._worker.model:
            return
        search = self._worker.drought_search(self._board, nodes == MAX_NODES)
        with self._budget.at_most(nodes):
            search.run(self.enemies)
        self._take_line(search)
        if search.is_complete and search.at_least > self._problem.target:
            self.verdict = Verdict.UNWINNABLE
        elif search.way_out and self.is_open and self._worker.is_greedy:
            self._greedy(_BEYOND_DROUGHT * _GROWTH**seed, seed, search.way_out)

    def _walls(self, runs: int, seed: int) -> None:
        """Prove that no hand gets through a wall, or else save cards for the one in the way."""
        problem, walls = self._problem, walls_of(self._problem)
        if not walls or self._turns is not None or self._worker.model:
            return
        if self._is_walled_in is None:
            with self._budget.at_most(runs * _WALL_NODES):
                self._is_walled_in = is_walled_in(problem, self._budget)
        if self._is_walled_in:
            self.verdict = Verdict.UNWINNABLE
        # The nets manage a single enemy. A line may also end soon after a wall, with an empty hand.
        in_the_way = [
            wall.start
            for wall in walls
            if len(wall) > 1 and wall.stop - 2 <= self.enemies <= wall.start
        ]
        for run in range(runs if in_the_way else 0):
            if not self.is_open:
                return
            self._greedy(_HOARDING_POSITIONS, seed << 32 | run, wall=in_the_way[-1])

    def _beams(self, width: int, _: int) -> None:
        """Where memory does not allow the width, several noisy beams make up for it."""
        if not self._wider_helps:
            return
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

    def _search_and_resume(self, scale: int, seed: int) -> None:
        """The search, and then a beam from each kill of the best line.

        The search can find the way through a narrow opening that beams miss, and then lose its way.
        """
        self._search(1_000 * scale, seed)
        width = min(scale // _RESUMED_NARROWER, self._worker.widest_beam)
        for kills in range(1, self._board.enemies - self.enemies if width else 0):
            if not self.is_open:
                return
            opening, board = opening_of(self._board, self.line, kills)
            problem = Problem(board, self._flips - opening.flips, self._problem.target)
            beam = BeamSearch(problem, self._picker, self._budget, width)
            beam.run(None if self._turns is None else self._turns - opening.turns)
            self._take_line(beam, opening.codes)

    def _take_line(self, finder: _Finder, opening: Sequence[int] = ()) -> None:
        if finder.fewest_enemies < self.enemies:
            self.line, self.enemies = [*opening, *finder.line], finder.fewest_enemies
        if self.enemies < (target := self._problem.target):  # The drought search has no target.
            enough, _ = opening_of(self._board, self.line, self._board.enemies - target)
            self.line, self.enemies = list(enough.codes), target
        if self.enemies == target:
            self.verdict = Verdict.WINNABLE
