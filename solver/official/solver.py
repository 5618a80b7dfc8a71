"""The `Solver` of the official rules: beam searches find lines, and a depth-first search proves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from ...engine.core.board import Generator
from ...engine.errors import whole_number
from ...engine.official.moves import Move, decode, encode
from ...engine.official.state import State, board_of, replaced
from ...engine.official.variant import OFFICIAL
from ..budget import Budget, OutOfBudget
from ..interface import Solver
from ..solution import Goal, Line, Solution, Verdict
from .counting import distinct_wins, plays_in
from .driver import AnytimeDriver
from .incumbent import Incumbent, Replay, replayed
from .portfolio import Portfolio
from .worker import PaymentModel, Shared, Worker

if TYPE_CHECKING:
    from ..coach.facts import Fact

# Near the end a player can see when a hint wastes turns, and a few nodes find the quick way.
_LAST_ENEMIES, _NODES_TO_SHORTEN = 3, 30_000


class OfficialSolver(Solver):
    """With `defeat`, a win is a line that defeats so many of the enemies of `root`.

    A `greedy` solver finds wins far sooner. They are not the lines to give as advice.
    """

    rules = OFFICIAL
    most_turns = 1_000  # No game is as long.
    nodes_a_move = 50
    counts_first = True

    def __init__(
        self,
        root: State,
        budget: Budget,
        model: PaymentModel | None = None,
        defeat: int | None = None,
        threads: int = 1,
        greedy: bool = False,
    ) -> None:
        super().__init__(budget)
        shared = Shared(root.players, budget.memory, threads)
        self._worker = Worker(shared, budget, model, is_greedy=greedy)
        kills = root.enemies if defeat is None else whole_number("defeat", defeat, 1, root.enemies)
        self._target = root.enemies - kills

    def find(self, state: State, flips: int | None = None, turns: int | None = None) -> Line | None:
        board, flips = board_of(state), state.flips_left if flips is None else flips
        turns = turns and min(turns, self.most_turns)
        portfolio = Portfolio(self._worker, board, flips, turns, self._target)
        if portfolio.settle() is Verdict.UNKNOWN:
            raise OutOfBudget
        if portfolio.verdict is Verdict.UNWINNABLE:
            return None
        return tuple(map(decode, replayed(board, portfolio.line, self._target).codes))

    def improve(self, state: State, goal: Goal, turns: int | None) -> Iterator[Solution[Move]]:
        incumbent = Incumbent(board_of(state), state.flips_left, self._target)
        turns, known = turns and min(turns, self.most_turns), incumbent.standing()
        for _ in AnytimeDriver(self._worker, incumbent, turns).steps(goal):
            if known != (known := incumbent.standing()):
                verdict, best, at_least, most_defeated = known
                line = tuple(map(decode, best.codes))
                yield self._answer(verdict, line, _counts(state, best), at_least, most_defeated)

    def advise(self, state: State) -> Solution[Move]:
        """No position comes twice, so any line with the fewest flips will do."""
        best = self.solve(state, Goal.MEDAL)
        with self.budget.at_most(_NODES_TO_SHORTEN):
            while state.enemies <= _LAST_ENEMIES and best.at_least:
                if best.turns == best.at_least.turns:
                    break
                quicker = self.find(state, best.flips, best.turns - 1)
                bounds = best.at_least if quicker else replace(best.at_least, turns=best.turns)
                best = self.solution(state, best.verdict, quicker or best.line, bounds)
        return best

    # The coach is imported on first use, since `solve` does without it.
    def coach(
        self, state: State, versus: Move | None = None
    ) -> "tuple[Solution[Move], tuple[Fact, ...]]":
        from ..coach.open_hint import coached

        return coached(self, state, self.advise(state), versus)

    def effects(self, state: State, move: Move) -> "tuple[Fact, ...]":
        from ..coach.facts import effects_as_facts

        return effects_as_facts(state, move)

    def reasons(self, state: State, better: Line, played: Move) -> "tuple[Fact, ...]":
        from ..coach.reasons import reasons_over

        return reasons_over(state, better[0], played, lambda: better[1:3])

    def kind_of_mistake(self, state: State, better: Move, played: Move) -> str:
        from ..coach.rules_of_thumb import broken_rule

        return broken_rule(state, better, played)

    def ending(self, state: State, line: Line) -> tuple[Line, str]:
        from ..coach.dead_ends import played_out

        return played_out(state, line)

    def lines(
        self, state: State, first: Line, turns: int | None, count: int
    ) -> tuple[list[Line], bool]:
        return distinct_wins(self._worker, state, self._target, first, turns, count)

    def are_alike(self, line: Line, other: Line) -> bool:
        return plays_in(line) == plays_in(other)

    def flips_left(self, state: State) -> int:
        return state.flips_left

    def reshuffled(self, state: State) -> Iterator[State]:
        return (replaced(state, key=key) for key in iter(Generator(state.key).next, None))

    def _replayed(self, state: State, line: Line) -> tuple[int, int, int, bool]:
        return _counts(state, replayed(board_of(state), list(map(encode, line))))


def _counts(state: State, line: Replay) -> tuple[int, int, int, bool]:
    return line.flips, line.turns, state.enemies - line.enemies, line.heal_proof
