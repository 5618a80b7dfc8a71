"""`solve`: the verdict of a position, and its best line."""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from threading import Event
from typing import TYPE_CHECKING, Any, overload

from ...engine.errors import OptionError, one_of, quoted, true_or_false, whole_number
from ...engine.game import Game
from ..adversarial.protocol import AdversarialState, has_opponent
from ..budget import Budget, OutOfBudget
from ..dispatch import (
    DefaultNodes,
    budget_for,
    heals_are_unknown,
    minimax_for,
    position_of,
    solver_for,
)
from ..interface import Progress
from ..limit import MAX_COST, MAX_NODES, Limit
from ..protocol import GameState, MoveT
from ..solution import Goal, PaymentMethod, Solution, Tally

if TYPE_CHECKING:
    from ..adversarial.results import GameValue

SOLVE_NODES = {
    Goal.WIN: DefaultNodes(official=1_000_000_000, other=100_000_000),
    Goal.MEDAL: DefaultNodes(official=1_000_000_000, other=100_000_000),
    Goal.SHORTEST: DefaultNodes(official=27_000_000),
}
UNKNOWN_HEALS_NODES = 30_000_000
MAX_THREADS = 64
MAX_COUNT = 10_000
MAX_RESHUFFLES = 1_000_000


@overload
def solve(
    state: AdversarialState[MoveT],
    *,
    limit: Limit | None = ...,
    turns: int | None = ...,
    prove: bool = ...,
    progress: "Callable[[GameValue[MoveT]], object] | None" = ...,
    stop: Event | None = ...,
) -> "GameValue[MoveT]": ...
@overload
def solve(
    state: GameState[MoveT] | Game[Any],
    goal: Goal | str = ...,
    limit: Limit | None = ...,
    *,
    turns: int | None = ...,
    defeat: int | None = ...,
    count: int | None = ...,
    reshuffles: int | None = ...,
    payments: PaymentMethod | str | None = ...,
    heals: str | None = ...,
    prove: bool = ...,
    threads: int = ...,
    progress: Progress | None = ...,
    stop: Event | None = ...,
) -> Solution[MoveT]: ...
def solve(
    state: Any,
    goal: Goal | str = Goal.SHORTEST,
    limit: Limit | None = None,
    *,
    turns: int | None = None,
    defeat: int | None = None,
    count: int | None = None,
    reshuffles: int | None = None,
    payments: PaymentMethod | str | None = None,
    heals: str | None = None,
    prove: bool = False,
    threads: int = 1,
    progress: Callable[[Any], object] | None = None,
    stop: Event | None = None,
) -> "Solution[Any] | GameValue[Any]":
    """Say whether a position, or a `Game` after its moves, can be won, and give the best line.

    `goal` is `win` (any winning line), `medal` (the fewest flips) or `shortest` (the fewest flips,
    then the fewest turns). `turns` allows only wins within that many turns. With `defeat`, it is a
    win to defeat that many enemies. `count` asks for up to that many wins that differ in their
    plays. `reshuffles` also decides the same cards under that many other keys, each within
    `limit`. `progress` is called with each better solution. Once `stop` is set, the best answer so
    far is returned.

    With `heals="unknown"` a verdict holds however each heal is shuffled. If there is none,
    `reshuffles` counts the sampled shuffles that can be won. `limit` is then for the whole call.

    `prove` lifts the default node limit, so the search goes on until its line is optimal. With
    more `threads` than one, lines and node counts may vary, but never a proved fact.

    A game with an opponent gets a `GameValue`, and `turns` is then the most moves to look ahead.
    """
    state, goal = position_of(state), one_of("goal", goal, Goal)
    method = (
        PaymentMethod.NATIVE if payments is None else one_of("payments", payments, PaymentMethod)
    )
    count = None if count is None else whole_number("count", count, 1, MAX_COUNT)
    if progress is not None and not callable(progress):
        raise OptionError(f"progress must be a function, not {quoted(progress)}")
    threads = _checked_threads(threads, method)
    check_prove(prove, goal)
    nodes = DefaultNodes(MAX_NODES, MAX_NODES, MAX_NODES) if prove else SOLVE_NODES[goal]
    if heals_are_unknown(state, False, None, heals):
        if count or threads > 1 or method is not PaymentMethod.NATIVE:
            raise OptionError("count, threads and payments do not go with heals unknown")
        most = MAX_NODES if prove else UNKNOWN_HEALS_NODES
        return _for_every_shuffle(
            state, goal, budget_for(limit, most, stop), turns, defeat, reshuffles
        )
    if has_opponent(state):
        from ..adversarial.analysis import solve_value

        if threads > 1:
            raise OptionError(
                "a game with an opponent is searched on one thread; leave out threads"
            )
        if (goal, defeat, count, reshuffles, payments) != (Goal.SHORTEST, None, None, None, None):
            message = "goal, defeat, count, reshuffles and payments"
            raise OptionError(f"{message} do not apply to a game with an opponent")
        horizon = None if turns is None else whole_number("turns", turns, 0, MAX_COST)
        with minimax_for(state, limit, stop, nodes, horizon) as search:
            return solve_value(search, state, progress)
    greedy = goal is not Goal.SHORTEST
    with solver_for(state, limit, stop, nodes, method, defeat, threads, greedy) as solver:
        turns = None if turns is None else whole_number("turns", turns, 0, solver.most_turns)
        if reshuffles is None:
            return solver.solve(state, goal, turns, count, progress)
        reshuffles = whole_number("reshuffles", reshuffles, 0, MAX_RESHUFFLES)
        others = islice(solver.reshuffled(state), reshuffles)
        solution = solver.solve(state, goal, turns, count, progress)
    wins: Counter[bool] = Counter()
    for other in others:
        if stop and stop.is_set():
            break
        # Other heal orders make another game, which needs a table of its own.
        fresh = solver_for(other, limit, stop, nodes, defeat=defeat, threads=threads, greedy=True)
        with fresh as solver, suppress(OutOfBudget):
            wins[solver.can_win(other, turns=turns)] += 1
    return replace(solution, reshuffles=Tally(wins[True], wins[False], reshuffles - wins.total()))


def _for_every_shuffle(
    state: Any,
    goal: Goal,
    budget: Budget,
    turns: int | None,
    defeat: int | None,
    samples: int | None,
) -> Solution[Any]:
    from ..official.solver import OfficialSolver
    from .unknown_heals import UnknownHeals

    turns = None if turns is None else whole_number("turns", turns, 0, OfficialSolver.most_turns)
    defeat = None if defeat is None else whole_number("defeat", defeat, 1, state.enemies)
    samples = None if samples is None else whole_number("reshuffles", samples, 0, MAX_RESHUFFLES)
    return UnknownHeals(state, budget, defeat, turns).solve(goal, samples)


def check_prove(prove: object, goal: Goal) -> None:
    if true_or_false("prove", prove) and goal is not Goal.SHORTEST:
        advice = "use the goal shortest"
        raise OptionError(
            f"prove seeks the optimal line, so it cannot go with the goal {goal}; {advice}"
        )


def _checked_threads(given: object, method: PaymentMethod) -> int:
    threads = whole_number("threads", given, 1, MAX_THREADS)
    if threads > 1 and sys.platform in ("emscripten", "wasi"):
        raise OptionError("threads must be 1 here, since WebAssembly has no threads")
    if threads > 1 and method is PaymentMethod.CP_SAT:
        raise OptionError("threads must be 1 when CP-SAT chooses the payments")
    return threads
