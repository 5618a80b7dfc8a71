"""`Solver`: all that `solve`, `hint`, `review`, `discard` and `win_graph` ask of a search."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar

from ..engine.base import Status
from ..engine.errors import OptionError
from ..engine.variants import RuleSet
from .budget import Budget, OutOfBudget
from .guards import FLIP, moves_of, replay, status_of, turns_in
from .limit import MAX_COST
from .lines import winning_lines
from .solution import Bounds, Goal, Line, Solution, Stats, Verdict, with_stats

if TYPE_CHECKING:
    from .coach.facts import Fact

Progress = Callable[[Solution[Any]], object]


class Solver(ABC):
    """The search of one game. It keeps one table for all the positions that it is asked about.

    When the budget runs out, the table stays valid.
    """

    rules: ClassVar[RuleSet[Any] | None] = None
    """None for a user's own game."""
    most_turns: ClassVar[int] = MAX_COST
    nodes_a_move: ClassVar[int] = 1
    """What it costs to make a move in Python, in this search's nodes."""
    counts_first: ClassVar[bool] = False
    """Whether wins are counted before the best is sought, since that search may never end."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    @abstractmethod
    def find(self, state: Any, flips: int | None = None, turns: int | None = None) -> Line | None:
        """A win with at most so many more flips and turns, from a position that is not over.

        None is a proof that there is none. Raises OutOfBudget.
        """

    @abstractmethod
    def improve(self, state: Any, goal: Goal, turns: int | None) -> Iterator[Solution[Any]]:
        """Ever better solutions of a position that is not over. It may raise OutOfBudget."""

    def solve(
        self,
        state: Any,
        goal: Goal,
        turns: int | None = None,
        count: int | None = None,
        progress: Progress | None = None,
    ) -> Solution[Any]:
        """The best solution that the budget allows, with up to `count` winning lines."""
        best = counted = None
        with suppress(OutOfBudget):
            for best in self._solutions(state, goal, turns):
                if progress:
                    progress(best)
                if count and self.counts_first and not counted and best.at_least:
                    counted = self.lines(state, best.line, turns, count)
        best = best or self.solution(state, Verdict.UNKNOWN)
        if count and best.at_least:
            lines, complete = counted or self.lines(state, best.line, turns, count)
            others = (line for line in lines if not self.are_alike(line, best.line))
            best = replace(best, lines=(best.line, *others)[: len(lines)], complete=complete)
        elif count:
            best = replace(best, lines=(), complete=best.verdict is Verdict.UNWINNABLE)
        return with_stats(best, self.budget.nodes, self.budget.seconds)

    def advise(self, state: Any) -> Solution[Any]:
        """The solution that a hint follows. In a game with cycles only the shortest will do."""
        return self.solve(state, Goal.SHORTEST)

    def coach(self, state: Any, versus: Any = None) -> "tuple[Solution[Any], tuple[Fact, ...]]":
        """What `advise` gives, or a win as good that starts more naturally, with its reasons."""
        return self.advise(state), ()

    def effects(self, state: Any, move: Any) -> "tuple[Fact, ...]":
        """What a move does, in a game that has codes for it."""
        return ()

    def reasons(self, state: Any, better: Line, played: Any) -> "tuple[Fact, ...]":
        """What the first move of `better` has that `played` lacks."""
        return ()

    def kind_of_mistake(self, state: Any, better: Any, played: Any) -> str | None:
        """The code of the rule of thumb that `played` breaks, in a game that has them."""
        return None

    def ending(self, state: Any, line: Line) -> tuple[Line, str]:
        """A line that does not win, or needs a flip, as far as its dead end; and that in words."""
        return line, ""

    def lines(
        self, state: Any, first: Line, turns: int | None, count: int
    ) -> tuple[list[Line], bool]:
        """Up to `count` distinct wins, led by `first`, and whether that is proved to be all."""
        lines = [first]
        with suppress(OutOfBudget):
            self.precompute(state, turns, first)
            found = winning_lines(self.find, self.budget, state, first, turns)
            for line in islice(found, 1, count + 1):
                self.budget.spend(len(line))
                lines.append(line)
            return lines[:count], len(lines) <= count
        return lines[:count], False

    def are_alike(self, line: Line, other: Line) -> bool:
        """Whether `lines` counts two wins as one."""
        return line == other

    def can_win(self, state: Any, flips: int | None = None, turns: int | None = None) -> bool:
        """Like `find`, where the line is not needed."""
        return self.find(state, flips, turns) is not None

    def precompute(self, root: Any, turns: int | None, known: Line) -> None:  # noqa: B027
        """From now on every question is about a line from `root` within `turns`. `known` wins."""

    def flips_left(self, state: Any) -> int:
        return 0

    def reshuffled(self, state: Any) -> Iterator[Any]:
        """The same cards under other heal orders, without end."""
        raise OptionError("reshuffles apply to the official rules only")

    def solution(
        self,
        state: Any,
        verdict: Verdict,
        line: Line = (),
        at_least: Bounds | None = None,
        most_defeated: bool = False,
    ) -> Solution[Any]:
        """An answer about `state`, from a replay of its line."""
        return self._answer(verdict, line, self._replayed(state, line), at_least, most_defeated)

    def _answer(
        self,
        verdict: Verdict,
        line: Line,
        replayed: tuple[int, int, int, bool],
        at_least: Bounds | None,
        most_defeated: bool,
    ) -> Solution[Any]:
        """Every answer is made here, and is held against its bounds."""
        flips, turns, defeated, draws_no_heal = replayed
        heal_proof = draws_no_heal and verdict is Verdict.WINNABLE
        if at_least and (flips < at_least.flips or turns < at_least.turns):
            raise RuntimeError(f"a line beats its own bound, {at_least}; please report this bug")
        optimal = most_defeated or bool(
            at_least and (flips, turns) == (at_least.flips, at_least.turns)
        )
        stats = Stats(self.budget.nodes, self.budget.seconds)
        return Solution(verdict, line, flips, turns, defeated, at_least, optimal, heal_proof, stats)

    def _replayed(self, state: Any, line: Line) -> tuple[int, int, int, bool]:
        """A line's flips, turns and enemies defeated, and whether it draws no healed card."""
        end, cost = replay(state, line)
        return cost // FLIP, turns_in(cost), state.enemies - end.enemies if self.rules else 0, True

    def _solutions(self, state: Any, goal: Goal, turns: int | None) -> Iterator[Solution[Any]]:
        status = status_of(state)
        if status is Status.WON:
            yield self.solution(state, Verdict.WINNABLE, at_least=Bounds(0, 0))
        elif status is Status.LOST or not (self.rules or moves_of(state)):
            yield self.solution(state, Verdict.UNWINNABLE, most_defeated=True)
        else:
            yield from self.improve(state, goal, turns)
