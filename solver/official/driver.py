"""The order in which the questions about one position are asked."""

from collections.abc import Iterator
from itertools import count

from ...engine.official.moves import encode
from ...engine.official.state import State, board_of
from ..budget import Budget
from ..prover.dfs import DepthFirstSearch
from ..prover.problem import Problem
from ..prover.relaxation import RelaxedSearch
from ..solution import Goal, Verdict
from .beam import BeamSearch
from .incumbent import Incumbent, opening_of
from .portfolio import Portfolio
from .workshop import PlanCompleter, Workshop

_Task = Iterator[None]  # Each step runs one beam or search.

_BEAM_GROWTH = 3
_BEAM_STARTS = ((0, 1), (3, 4), (6, 4))  # After how many kills, and how many times narrower.
_LAST_GROWTH = 30  # Wider than any memory.
_NOISE = 600  # In a net's score: under a turn. It sets apart beams that memory keeps at one width.
_FIRST_PROOF = 20_000  # Nodes.
_PLANNING = 200_000  # Nodes.
_PLANS = 8
_ENDGAME = 6  # Enemies. With so few, a proof of the fewest turns is within reach.


class AnytimeDriver:
    """Improves `incumbent` until the goal is met or the budget runs out."""

    def __init__(
        self,
        state: State,
        turns: int | None,
        workshop: Workshop,
        budget: Budget,
        incumbent: Incumbent,
    ) -> None:
        self._board, self._flips, self._turns = board_of(state), state.flips_left, turns
        self._workshop, self._budget, self._incumbent = workshop, budget, incumbent

    def decide(self) -> None:
        """Find any win, or prove that there is none."""
        if self._flips and self._board.enemies:
            # Most deals fall to one quick try without flips, which is also the better win.
            gold = self._ask(0)
            gold.step()
            if gold.verdict is Verdict.WINNABLE:
                self._incumbent.offer(gold.line)
                return
        self._reach(0)

    def improve(self, goal: Goal) -> None:
        """After `decide`: look for the best line, and for the proof that it is."""
        if self._incumbent.verdict is Verdict.UNWINNABLE:
            self._defeat_most()
        elif self._incumbent.best.wins and goal is not Goal.WIN:
            saving = self._save_flips()
            flips = None
            while flips != self._incumbent.best.flips:
                flips = self._incumbent.best.flips
                shares = {saving: 64}
                if goal is Goal.SHORTEST:
                    shares[self._shorten()] = 8
                    shares[self._prove()] = 64 if self._board.enemies <= _ENDGAME else 1
                self._share_out(shares)

    def _ask(self, flips: int, target: int = 0) -> Portfolio:
        return Portfolio(self._workshop, self._budget, self._board, flips, self._turns, target)

    def _reach(self, target: int) -> None:
        portfolio = self._ask(self._flips, target)
        portfolio.settle()
        self._incumbent.offer(portfolio.line, portfolio.enemies)
        if portfolio.verdict is Verdict.UNWINNABLE:
            self._incumbent.rule_out_enemies(target)

    def _defeat_most(self) -> None:
        incumbent = self._incumbent
        while incumbent.best.enemies > incumbent.fewest_enemies and not self._budget.exhausted:
            self._reach(incumbent.best.enemies - 1)

    def _share_out(self, shares: dict[_Task, int]) -> None:
        """Step the tasks so that each gets its share of the nodes.

        It ends when all are done, or when a flip is saved: that is a new start for the turns.
        """
        spent, flips = dict.fromkeys(shares, 0), self._incumbent.best.flips
        while spent and not self._budget.exhausted and self._incumbent.best.flips == flips:
            task = min(spent, key=lambda task: spent[task] // shares[task])
            before = self._budget.nodes
            try:
                next(task)
                spent[task] += self._budget.nodes - before
            except StopIteration:
                del spent[task]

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
                        incumbent.rule_out_flips(flips)
                    yield

    def _shorten(self) -> _Task:
        """Ever wider beams: from the start, then from later points of the best line.

        Those rescue a deal whose opening is too narrow for a hasty beam, and polish the rest.
        """
        incumbent, widest = self._incumbent, self._workshop.widest_beam
        for attempt in count():
            width = _BEAM_GROWTH ** min(attempt, _LAST_GROWTH)
            noise = _NOISE if width // _BEAM_GROWTH >= widest else 0
            for kills, narrower in _BEAM_STARTS:
                if incumbent.fewest_turns == incumbent.best.turns:
                    return
                if kills < self._board.enemies:
                    beam = self._rerun(kills, min(width // narrower + 1, widest), noise, attempt)
                    if not kills and not beam.was_full:
                        return
                    yield

    def _rerun(self, kills: int, width: int, noise: int, seed: int) -> BeamSearch:
        """Look for a quicker end to the best line, from where it has defeated `kills` enemies."""
        best = self._incumbent.best
        opening = opening_of(self._board, map(encode, best.moves), kills)
        problem = Problem(opening.end, best.flips - opening.flips)
        beam = BeamSearch(problem, self._workshop.length_picker, self._budget, width, noise, seed)
        if beam.run(best.turns - opening.turns - 1):
            self._incumbent.offer([*opening.codes, *beam.line])
        return beam

    def _prove(self) -> _Task:
        """Rule out one number of turns after another, until a line is found to take it."""
        incumbent, workshop = self._incumbent, self._workshop
        problem = Problem(self._board, incumbent.best.flips)
        planned = None
        while incumbent.fewest_turns < incumbent.best.turns:
            if workshop.complete_plan and planned != incumbent.fewest_turns:
                planned = incumbent.fewest_turns
                if self._complete_a_plan(problem, workshop.complete_plan):
                    continue
            with self._budget.part(_FIRST_PROOF + self._budget.nodes // 8) as part:
                search = DepthFirstSearch(problem, workshop.table, workshop.length_picker, part)
                found = search.run(incumbent.fewest_turns)
            if found:
                incumbent.offer(search.line)
            elif found is False:
                incumbent.rule_out_turns(incumbent.fewest_turns)
            yield

    def _complete_a_plan(self, problem: Problem, complete: PlanCompleter) -> bool:
        """Have payments chosen for the plays that win the relaxed game in the fewest turns."""
        with self._budget.part(_PLANNING) as part:
            relaxed = RelaxedSearch(problem, self._workshop.table, part)
            plans = relaxed.propose(self._incumbent.fewest_turns, _PLANS)
        for line in filter(None, map(complete, plans)):
            self._incumbent.offer(line)
            return True
        return False
