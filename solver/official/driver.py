"""An anytime search: the order in which the questions about one position are asked."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from threading import Event

from ..budget import OutOfBudget
from ..limit import MAX_NODES
from ..prover.problem import Problem
from ..solution import Goal, Verdict
from .beam import BeamSearch
from .incumbent import Incumbent, opening_of
from .portfolio import Portfolio
from .threads import on_every_thread, search_together
from .worker import Worker

_Task = Iterator[None]  # Each step runs one beam or search.

_BEAM_GROWTH = 3
_BEAM_STARTS = ((0, 1), (3, 4), (6, 4))  # After how many kills, and how many times narrower.
_LAST_GROWTH = 30  # Wider than any memory.
_NOISE = 600  # In a net's score: under a turn. It sets apart beams that memory keeps at one width.
_FIRST_PROOF = 20_000  # Nodes.
_ENDGAME = 8  # Enemies. With so few, a proof of the fewest turns is within reach.
_SAVING, _SHORTENING, _PROVING, _PROVING_MOSTLY = 8, 1, 1, 8  # Shares of the nodes.
_SOLO_PATIENCE, _TEAM_PATIENCE = 2_000_000, 20_000_000  # Nodes, after which beams gain slowly.
# A bound takes 50 to 100 times the nodes of the one before. So the proof waits after each, until
# the beams have had this many times its nodes: till then they are the likelier to close the gap.
_HEAD_START = 30
_FINISHED_WIDTH = 81  # A narrower beam soon finds a shorter line by itself.


class AnytimeDriver:
    """Improves `incumbent` until the goal is met or the budget runs out."""

    def __init__(self, worker: Worker, incumbent: Incumbent, turns: int | None) -> None:
        self._worker, self._budget, self._turns = worker, worker.budget, turns
        self._incumbent, self._board = incumbent, incumbent.board

    def steps(self, goal: Goal) -> _Task:
        """It pauses whenever the incumbent may have improved."""
        incumbent = self._incumbent

        # 1. Find any win, or prove that there is none. Most deals fall to one quick try without
        #    flips, which is also the better win.
        if incumbent.flips:
            gold = self._ask(0)
            gold.step()
            if gold.verdict is Verdict.WINNABLE:
                incumbent.offer(gold.line)
        if not incumbent.wins:
            self._reach(incumbent.target)
        yield

        # 2. In a lost game, defeat as many enemies as can be.
        while incumbent.best.enemies > incumbent.fewest_enemies and not self._budget.exhausted:
            self._reach(incumbent.best.enemies - 1)
            yield

        # 3. In a won game, save flips and turns. Each flip saved is a new start for the turns.
        saving, flips = self._save_flips(), None
        while incumbent.wins and goal is not Goal.WIN and flips != incumbent.best.flips:
            flips = incumbent.best.flips
            yield from self._share_out(saving, goal)

    def _ask(self, flips: int, target: int | None = None) -> Portfolio:
        target = self._incumbent.target if target is None else target
        return Portfolio(self._worker, self._board, flips, self._turns, target)

    def _reach(self, target: int) -> None:
        portfolio = self._ask(self._incumbent.flips, target)
        portfolio.settle()
        self._incumbent.offer(portfolio.line, portfolio.enemies)
        if portfolio.verdict is Verdict.UNWINNABLE:
            self._incumbent.fewest_enemies = target + 1

    def _share_out(self, saving: _Task, goal: Goal) -> _Task:
        """Give each task its share of the nodes, until all are done or a flip is saved."""
        incumbent, flips = self._incumbent, self._incumbent.best.flips
        shortening, proving, shares = self._shorten(), self._prove(), {saving: _SAVING}
        if goal is Goal.SHORTEST:
            shares[shortening] = _SHORTENING
        is_endgame = self._board.enemies - incumbent.target <= _ENDGAME
        patience = _SOLO_PATIENCE if len(self._board.hands) == 1 else _TEAM_PATIENCE
        spent = dict.fromkeys([*shares, proving] if goal is Goal.SHORTEST else shares, 0)
        bound, head_start = incumbent.fewest_turns, 0
        while spent and not self._budget.exhausted and incumbent.best.flips == flips:
            if bound != incumbent.fewest_turns and not is_endgame:
                bound, head_start = incumbent.fewest_turns, _HEAD_START * spent.get(proving, 0)
            has_stalled = spent.get(shortening, 0) > patience
            shares[proving] = _PROVING_MOSTLY if is_endgame or has_stalled else _PROVING
            due = {task: nodes // shares[task] for task, nodes in spent.items()}
            if proving in due:
                due[proving] = max(due[proving], head_start)
            task = min(due, key=due.__getitem__)
            before = self._budget.nodes
            try:
                next(task)
                spent[task] += self._budget.nodes - before
            except StopIteration:
                del spent[task]
            yield

    def _save_flips(self) -> _Task:
        incumbent = self._incumbent
        portfolios = [self._ask(flips) for flips in range(incumbent.best.flips)]
        while incumbent.fewest_flips < incumbent.best.flips:
            for flips, portfolio in enumerate(portfolios):
                if incumbent.fewest_flips <= flips < incumbent.best.flips:
                    portfolio.step()
                    if portfolio.verdict is Verdict.WINNABLE:
                        incumbent.offer(portfolio.line)
                    elif portfolio.verdict is Verdict.UNWINNABLE:
                        incumbent.fewest_flips = flips + 1
                    yield

    def _shorten(self) -> _Task:
        """Ever wider beams: from the start, then from later points of the best line.

        The later starts help where few openings survive, and they shorten the end of any line.
        """
        incumbent, widest = self._incumbent, self._worker.widest_beam
        for attempt in count():
            width = _BEAM_GROWTH ** min(attempt, _LAST_GROWTH)
            noise = _NOISE if width // _BEAM_GROWTH >= widest else 0
            for kills, narrower in _BEAM_STARTS:
                if incumbent.fewest_turns == incumbent.best.turns:
                    return
                if kills < self._board.enemies - incumbent.target:
                    narrowed = min(width // narrower + 1, widest)
                    if not self._rerun(kills, narrowed, noise, attempt) and not kills:
                        return
                    yield

    def _rerun(self, kills: int, width: int, noise: int, seed: int) -> bool:
        """Look for a quicker end to the best line, from where it has defeated `kills` enemies.

        Returns whether a wider beam could do better.
        """
        best, target = self._incumbent.best, self._incumbent.target
        opening, board = opening_of(self._board, best.codes, kills)
        problem = Problem(board, best.flips - opening.flips, target)

        def run(worker: Worker, _: Event) -> BeamSearch:
            varied = (_NOISE, seed + (worker.thread << 32)) if worker.thread else (noise, seed)
            finisher = None
            if width >= _FINISHED_WIDTH and not worker.model:
                finisher = worker.lazy_search(problem)
            picker = worker.length_picker
            beam = BeamSearch(problem, picker, worker.budget, width, *varied, finisher)
            beam.run(best.turns - opening.turns - 1)
            return beam

        beams = on_every_thread(self._worker, MAX_NODES, run)
        for beam in beams:
            if beam.fewest_enemies == target:
                self._incumbent.offer([*opening.codes, *beam.line])
        return any(beam.was_full for beam in beams)

    def _prove(self) -> _Task:
        """Iterative deepening: rule out one number of turns after another, until a line fits."""
        incumbent, worker, flips = self._incumbent, self._worker, self._incumbent.best.flips
        problem = Problem(self._board, flips, incumbent.target)
        while (turns := incumbent.fewest_turns) < incumbent.best.turns:
            nodes = _FIRST_PROOF + self._budget.nodes // 8
            found, search = search_together(worker, problem, turns, nodes)
            if found and search:
                incumbent.offer(self._repaid(search.line))
            elif found is False:
                incumbent.rule_out_turns(flips, turns)
            yield

    def _repaid(self, line: list[int]) -> list[int]:
        """A model that is to choose the payments does so for the whole line, if it has the time."""
        if self._worker.model:
            with suppress(OutOfBudget):
                return self._worker.model.complete(line) or line
        return line
