"""`solve` for every game but the official rules."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from threading import Event
from typing import Any

from ...engine.base import BaseState, Status
from ..allowance import Allowance, Exhausted
from ..dispatch import DefaultNodes, judging
from ..generic.lines import winning_lines
from ..guards import FLIP, replay, status_of, turns_in
from ..interface import Claim, Judge, Line
from ..limit import Limit
from ..solution import Bounds, Goal, Solution, Stats, Verdict

SOLVE_NODES = DefaultNodes(official=0)


def solve_any(
    state: Any,
    goal: Goal,
    limit: Limit | None,
    *,
    turns: int | None = None,
    count: int | None = None,
    progress: Callable[[Solution[Any]], object] | None = None,
    stop: Event | None = None,
) -> Solution[Any]:
    """The caller has checked `goal`, `turns` and `count`."""
    with judging(state, limit, stop, SOLVE_NODES) as judge:
        best = Claim()
        for best in claims_within_limits(judge, state, goal, turns):
            if progress:
                progress(solution_of(state, best, judge.allowance))
        if count is None:
            return solution_of(state, best, judge.allowance)
        lines, complete = _some_lines(judge, state, best, turns, count)
        return replace(solution_of(state, best, judge.allowance), lines=lines, complete=complete)


def claims_within_limits(
    judge: Judge, state: Any, goal: Goal, turns: int | None = None
) -> Iterator[Claim]:
    """Like `Judge.claims`, but the game may be over, and a limit just ends them."""
    status = status_of(state)
    if status is Status.WON:
        yield Claim(Verdict.WINNABLE, (), Bounds(0, 0), optimal=True)
    elif status is Status.LOST:
        yield Claim(Verdict.UNWINNABLE, optimal=True)
    else:
        with suppress(Exhausted):
            yield from judge.claims(state, goal, turns)


def best_claim(judge: Judge, state: Any, goal: Goal, turns: int | None = None) -> Claim:
    best = Claim()
    for claim in claims_within_limits(judge, state, goal, turns):
        best = claim
    return best


def solution_of(state: Any, claim: Claim, allowance: Allowance) -> Solution[Any]:
    end, cost = replay(state, claim.line)
    return Solution(
        verdict=claim.verdict,
        line=claim.line,
        flips=cost // FLIP,
        turns=turns_in(cost),
        defeated=state.enemies - end.enemies if isinstance(state, BaseState) else 0,
        at_least=claim.at_least,
        optimal=claim.optimal,
        heal_proof=True,  # These games shuffle nothing.
        stats=Stats(allowance.nodes, allowance.seconds),
    )


def _some_lines(
    judge: Judge, state: Any, best: Claim, turns: int | None, count: int
) -> tuple[tuple[Line, ...], bool]:
    if best.verdict is not Verdict.WINNABLE:
        return (), best.verdict is Verdict.UNWINNABLE
    lines = [best.line]
    try:
        finder = judge.for_all_lines(state, turns, best.line)
        for line in islice(winning_lines(finder, state, best.line, turns), 1, count + 1):
            judge.allowance.spend(len(line))
            lines.append(line)
    except Exhausted:
        return tuple(lines[:count]), False
    return tuple(lines[:count]), len(lines) <= count
