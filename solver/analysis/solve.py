"""`solve`: the verdict of a position, and its best line."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from threading import Event
from typing import Any, TypeVar

from ...engine.core.board import Generator
from ...engine.errors import OptionError, one_of, quoted, whole_number
from ...engine.official.moves import Move
from ...engine.official.state import State, board_of, replaced
from ..budget import Budget
from ..limit import DEFAULT_MEMORY, Limit, OutOfBudgetError, with_defaults
from ..official.analyst import Analyst
from ..official.counting import distinct_wins, with_first
from ..official.driver import AnytimeDriver
from ..official.incumbent import Incumbent, Progress
from ..official.workshop import Workshop
from ..protocol import GameState
from ..solution import Goal, Solution, Tally, Verdict

MoveT = TypeVar("MoveT")

DEFAULT_NODES = {Goal.WIN: 300_000_000, Goal.MEDAL: 300_000_000, Goal.SHORTEST: 16_000_000}
MAX_TURNS = 1_000
MAX_COST = 10**15  # What `turns` may be in a game that gives its moves costs.
MAX_COUNT = 10_000
MAX_RESHUFFLES = 1_000_000


class PaymentMethod(StrEnum):
    """What chooses the discards: compiled code, or the CP-SAT model."""

    NATIVE = "native"
    CP_SAT = "cp-sat"


def solve(
    state: GameState[MoveT],
    goal: Goal | str = Goal.SHORTEST,
    limit: Limit | None = None,
    *,
    turns: int | None = None,
    count: int | None = None,
    reshuffles: int | None = None,
    payments: PaymentMethod | str | None = None,
    progress: Callable[[Solution[Any]], object] | None = None,
    stop: Event | None = None,
) -> Solution[MoveT]:
    """Say whether `state` can be won, and give the best line found.

    `goal` is `win` (any winning line), `medal` (the fewest flips) or `shortest` (the fewest flips,
    then the fewest turns). `turns` allows only wins within that many turns. `count` asks for up to
    that many wins that differ in their plays. `reshuffles` also decides the same cards under that
    many other keys, each within `limit`. `progress` is called with each better solution. Once
    `stop` is set, the best answer so far is returned.
    """
    goal = one_of("goal", goal, Goal)
    method = one_of(
        "payments", PaymentMethod.NATIVE if payments is None else payments, PaymentMethod
    )
    count = None if count is None else whole_number("count", count, 1, MAX_COUNT)
    if turns is not None:
        turns = whole_number("turns", turns, 0, MAX_TURNS if isinstance(state, State) else MAX_COST)
    if progress is not None and not callable(progress):
        raise OptionError(f"progress must be a function, not {quoted(progress)}")
    if stop is not None and not hasattr(stop, "is_set"):
        raise OptionError(f"stop must be a threading.Event, not {quoted(stop)}")
    if not isinstance(state, State):
        if reshuffles is not None or method is not PaymentMethod.NATIVE:
            raise OptionError("reshuffles and payments apply to the official rules only")
        from .solve_any import solve_any

        return solve_any(state, goal, limit, turns=turns, count=count, progress=progress, stop=stop)
    if reshuffles is not None:
        reshuffles = whole_number("reshuffles", reshuffles, 0, MAX_RESHUFFLES)
    limits = with_defaults(limit, DEFAULT_NODES[goal])
    solution: Solution[Any] = _solve_deal(state, goal, limits, turns, count, method, progress, stop)
    if reshuffles is None:
        return solution
    return replace(solution, reshuffles=_reshuffled(state, reshuffles, limits, turns, stop))


def _solve_deal(
    state: State,
    goal: Goal,
    limit: Limit,
    turns: int | None,
    count: int | None,
    method: PaymentMethod,
    progress: Progress | None,
    stop: Event | None,
) -> Solution[Move]:
    budget = Budget(limit, stop)
    workshop = _new_workshop(state, limit.memory or DEFAULT_MEMORY, method, budget)
    incumbent = Incumbent(board_of(state), budget, progress)
    driver = AnytimeDriver(state, turns, workshop, budget, incumbent)
    lines: tuple[tuple[Move, ...], ...] = ()
    complete = False
    with suppress(OutOfBudgetError):
        driver.decide()
        complete = incumbent.verdict is Verdict.UNWINNABLE
        if count and incumbent.best.wins:
            # Counting goes first, since a whole deal's line can be improved without end.
            lines = (incumbent.best.moves,)
            lines, complete = distinct_wins(state, lines[0], count, turns, workshop, budget)
        driver.improve(goal)
    solution = incumbent.solution()
    if count is None:
        return solution
    return replace(solution, lines=with_first(solution.line, lines), complete=complete)


def _new_workshop(state: State, memory: int, method: PaymentMethod, budget: Budget) -> Workshop:
    if method is PaymentMethod.NATIVE:
        return Workshop(state.players, memory)
    from ..cpsat.search_hook import CpSatPayments

    chooser = CpSatPayments(state, budget)
    return Workshop(state.players, memory, chooser.payments(), chooser.complete)


def _reshuffled(
    state: State, times: int, limit: Limit, turns: int | None, stop: Event | None
) -> Tally:
    keys = Generator(state.key)
    verdicts: Counter[Verdict] = Counter()
    while verdicts.total() < times and not (stop and stop.is_set()):
        other = replaced(state, key=keys.next())
        verdict, _ = Analyst(other, limit.memory).find(other, Budget(limit, stop), turns=turns)
        verdicts[verdict] += 1
    winnable, unwinnable = verdicts[Verdict.WINNABLE], verdicts[Verdict.UNWINNABLE]
    return Tally(winnable, unwinnable, times - winnable - unwinnable)
