"""A CP-SAT model that folds constants, so that what is already known costs no variables.

The smallest use of it is here too: the legal payments of one hand, under a person's constraints.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from ortools.sat.python import cp_model

from ...engine.cards import Card
from ..budget import Budget, OutOfBudget

Term = Any
"""An int, or a linear expression. A truth is a Term that is 0 or 1."""

_LARGEST = 255  # No count of cards, and no worth of a hand, is larger.
_LONGEST_SOLVE = 30.0  # In CP-SAT's deterministic seconds, which are the same on every machine.
_POLL_SECONDS = 0.03


class Model:
    def __init__(self) -> None:
        self.cp = cp_model.CpModel()

    def choice(self) -> Term:
        return self.cp.new_bool_var("")

    def require(self, condition: Any) -> None:
        self.cp.add(condition)

    def less(self, left: Term, right: Term) -> Term:
        if isinstance(left, int) and isinstance(right, int):
            return int(left < right)
        truth = self.choice()
        self.cp.add(left < right).only_enforce_if(truth)
        self.cp.add(left >= right).only_enforce_if(~truth)
        return truth

    def both(self, first: Term, second: Term) -> Term:
        if isinstance(first, int):
            return second if first else 0
        if isinstance(second, int):
            return first if second else 0
        return self.less(1, first + second)

    def pick(self, truth: Term, if_so: Term, if_not: Term) -> Term:
        if isinstance(truth, int):
            return if_so if truth else if_not
        picked, literal = self.cp.new_int_var(-_LARGEST, _LARGEST, ""), self.less(0, truth)
        self.cp.add(picked == if_so).only_enforce_if(literal)
        self.cp.add(picked == if_not).only_enforce_if(~literal)
        return picked

    def least(self, *terms: Term) -> Term:
        if all(isinstance(term, int) for term in terms):
            return min(terms)
        result = self.cp.new_int_var(0, _LARGEST, "")
        self.cp.add_min_equality(result, terms)
        return result

    def payment(self, held: Mapping[Card, Term], owed: int, overpay: bool) -> dict[Card, Term]:
        """A choice for each card that may be held, which together make a legal payment."""
        paid = {card: self.choice() for card, truth in held.items() if not is_zero(truth)}
        for card, chosen in paid.items():
            self.require(chosen <= held[card])
        values = [card.value * chosen for card, chosen in paid.items()]
        self.require(sum(values) >= owed)
        if paid and not overpay:
            dearest = self.cp.new_int_var(0, _LARGEST, "")
            self.cp.add_max_equality(dearest, values)
            self.require(sum(values) - dearest < owed)
        return paid

    def all_payments(self, paid: Mapping[Card, Term]) -> list[tuple[Card, ...]]:
        """Every solution of a model of one payment. They are so few that no limit is needed."""
        collector = _Collector(paid)
        solver = _new_solver()
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.cp_model_presolve = False
        solver.parameters.linearization_level = 0
        if solver.solve(self.cp, collector) not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise RuntimeError("CP-SAT did not list every payment; please report this bug")
        return sorted(collector.found, key=lambda cards: [card.number for card in cards])

    def solve(self, budget: Budget) -> cp_model.CpSolver | None:
        """A solver that holds a solution, or None if it is proved that there is none."""
        solver = _new_solver()
        solver.parameters.max_deterministic_time = _LONGEST_SOLVE
        # In a thread, so that this one can still hear Ctrl-C, the stop event and the clock.
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(solver.solve, self.cp)
            try:
                while wait([running], _POLL_SECONDS).not_done and not budget.is_stopped:
                    pass
            finally:
                while not running.done():
                    solver.stop_search()
                    wait([running], _POLL_SECONDS)
        if running.result() == cp_model.INFEASIBLE:
            return None
        if running.result() not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise OutOfBudget
        return solver


def is_zero(term: Term) -> bool:
    return isinstance(term, int) and not term


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, paid: Mapping[Card, Term]) -> None:
        super().__init__()
        self._paid = paid
        self.found: set[tuple[Card, ...]] = set()

    def on_solution_callback(self) -> None:
        self.found.add(tuple(card for card, chosen in self._paid.items() if self.value(chosen)))


def _new_solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # Parallel enumeration loses solutions, and varies.
    solver.parameters.catch_sigint_signal = False
    return solver


@dataclass(frozen=True)
class KeepConstraint:
    """At least `fewest` of `cards` stay in the hand. `words` finish the phrase "keeps ..."."""

    cards: tuple[Card, ...]
    fewest: int
    words: str


def legal_payments(
    hand: Sequence[Card], owed: int, overpay: bool, constraints: Sequence[KeepConstraint] = ()
) -> list[tuple[Card, ...]]:
    model = Model()
    paid = model.payment(dict.fromkeys(hand, 1), owed, overpay)
    for constraint in constraints:
        model.require(sum(1 - paid[card] for card in constraint.cards) >= constraint.fewest)
    return model.all_payments(paid)


def clashing_constraints(
    hand: Sequence[Card], owed: int, overpay: bool, constraints: Sequence[KeepConstraint]
) -> list[KeepConstraint]:
    """A minimal subset of constraints that cannot all be met."""
    needed = list(constraints)
    for constraint in constraints:
        others = [other for other in needed if other is not constraint]
        if not legal_payments(hand, owed, overpay, others):
            needed = others
    return needed
