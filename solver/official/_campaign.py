"""The order in which the questions about one position are asked."""

from collections.abc import Iterator
from itertools import count

from regicide.engine._moves import encode
from regicide.engine._state import State, board_of
from regicide.solver._budget import Budget
from regicide.solver._solution import Goal, Verdict
from regicide.solver.official._beam import Beam
from regicide.solver.official._findings import Findings
from regicide.solver.official._inquiry import Inquiry
from regicide.solver.official._lines import opening_of
from regicide.solver.official._question import Question
from regicide.solver.official._relaxed import RelaxedSearch
from regicide.solver.official._search import Search
from regicide.solver.official._workshop import PlanCompleter, Workshop

_Task = Iterator[None]  # Each step runs one beam or search.

_BEAM_GROWTH = 3
_BEAM_STARTS = ((0, 1), (3, 4), (6, 4))  # After how many kills, and how many times narrower.
_LAST_GROWTH = 30  # Wider than any memory.
_NOISE = 600  # In a net's score: under a turn. It sets apart beams that memory keeps at one width.
_FIRST_PROOF = 20_000  # Nodes.
_PLANNING = 200_000  # Nodes.
_PLANS = 8
_ENDGAME = 6  # Enemies. With so few, a proof of the fewest turns is within reach.


class Campaign:
    """Improves `findings` until the goal is met or the budget runs out."""

    def __init__(
        self,
        state: State,
        turns: int | None,
        workshop: Workshop,
        budget: Budget,
        findings: Findings,
    ) -> None:
        self._board, self._flips, self._turns = board_of(state), state.flips_left, turns
        self._workshop, self._budget, self._findings = workshop, budget, findings

    def decide(self) -> None:
        """Find any win, or prove that there is none."""
        if self._flips and self._board.enemies:
            # Most deals fall to one quick try without flips, which is also the better win.
            gold = self._ask(0)
            gold.step()
            if gold.verdict is Verdict.WINNABLE:
                self._findings.offer(gold.line)
                return
        self._reach(0)

    def improve(self, goal: Goal) -> None:
        """After `decide`: look for the best line, and for the proof that it is."""
        if self._findings.verdict is Verdict.UNWINNABLE:
            self._defeat_most()
        elif self._findings.best.wins and goal is not Goal.WIN:
            saving = self._save_flips()
            flips = None
            while flips != self._findings.best.flips:
                flips = self._findings.best.flips
                shares = {saving: 64}
                if goal is Goal.SHORTEST:
                    shares[self._shorten()] = 8
                    shares[self._prove()] = 64 if self._board.enemies <= _ENDGAME else 1
                self._share_out(shares)

    def _ask(self, flips: int, target: int = 0) -> Inquiry:
        return Inquiry(self._workshop, self._budget, self._board, flips, self._turns, target)

    def _reach(self, target: int) -> None:
        inquiry = self._ask(self._flips, target)
        inquiry.settle()
        self._findings.offer(inquiry.line, inquiry.enemies)
        if inquiry.verdict is Verdict.UNWINNABLE:
            self._findings.rule_out_enemies(target)

    def _defeat_most(self) -> None:
        findings = self._findings
        while findings.best.enemies > findings.fewest_enemies and not self._budget.exhausted:
            self._reach(findings.best.enemies - 1)

    def _share_out(self, shares: dict[_Task, int]) -> None:
        """Step the tasks so that each gets its share of the nodes.

        It ends when all are done, or when a flip is saved: that is a new start for the turns.
        """
        spent, flips = dict.fromkeys(shares, 0), self._findings.best.flips
        while spent and not self._budget.exhausted and self._findings.best.flips == flips:
            task = min(spent, key=lambda task: spent[task] // shares[task])
            before = self._budget.nodes
            try:
                next(task)
                spent[task] += self._budget.nodes - before
            except StopIteration:
                del spent[task]

    def _save_flips(self) -> _Task:
        findings = self._findings
        inquiries = [self._ask(flips) for flips in range(findings.best.flips)]
        while findings.fewest_flips < findings.best.flips:
            for flips, inquiry in enumerate(inquiries):
                if findings.fewest_flips <= flips < findings.best.flips:
                    inquiry.step()
                    if inquiry.verdict is Verdict.WINNABLE:
                        findings.offer(inquiry.line)
                    elif inquiry.verdict is Verdict.UNWINNABLE:
                        findings.rule_out_flips(flips)
                    yield

    def _shorten(self) -> _Task:
        """Ever wider beams: from the start, then from later points of the best line.

        Those rescue a deal whose opening is too narrow for a hasty beam, and polish the rest.
        """
        findings, widest = self._findings, self._workshop.widest_beam
        for attempt in count():
            width = _BEAM_GROWTH ** min(attempt, _LAST_GROWTH)
            noise = _NOISE if width // _BEAM_GROWTH >= widest else 0
            for kills, narrower in _BEAM_STARTS:
                if findings.fewest_turns == findings.best.turns:
                    return
                if kills < self._board.enemies:
                    beam = self._rerun(kills, min(width // narrower + 1, widest), noise, attempt)
                    if not kills and not beam.was_full:
                        return
                    yield

    def _rerun(self, kills: int, width: int, noise: int, seed: int) -> Beam:
        """Look for a quicker end to the best line, from where it has defeated `kills` enemies."""
        best = self._findings.best
        opening = opening_of(self._board, map(encode, best.moves), kills)
        question = Question(opening.end, best.flips - opening.flips)
        beam = Beam(question, self._workshop.haste, self._budget, width, noise, seed)
        if beam.run(best.turns - opening.turns - 1):
            self._findings.offer([*opening.codes, *beam.line])
        return beam

    def _prove(self) -> _Task:
        """Rule out one number of turns after another, until a line is found to take it."""
        findings, workshop = self._findings, self._workshop
        question = Question(self._board, findings.best.flips)
        planned = None
        while findings.fewest_turns < findings.best.turns:
            if workshop.complete_plan and planned != findings.fewest_turns:
                planned = findings.fewest_turns
                if self._complete_a_plan(question, workshop.complete_plan):
                    continue
            with self._budget.part(_FIRST_PROOF + self._budget.nodes // 8) as part:
                search = Search(question, workshop.table, workshop.haste, part)
                found = search.run(findings.fewest_turns)
            if found:
                findings.offer(search.line)
            elif found is False:
                findings.rule_out_turns(findings.fewest_turns)
            yield

    def _complete_a_plan(self, question: Question, complete: PlanCompleter) -> bool:
        """Have payments chosen for the plays that win the relaxed game in the fewest turns."""
        with self._budget.part(_PLANNING) as part:
            relaxed = RelaxedSearch(question, self._workshop.table, part)
            plans = relaxed.propose(self._findings.fewest_turns, _PLANS)
        for line in filter(None, map(complete, plans)):
            self._findings.offer(line)
            return True
        return False
