"""With every card known: the sensible move among equals, and why a move beats the obvious one."""

from collections.abc import Iterator
from functools import cache, partial

from ...engine.base import Status
from ...engine.official.moves import Move
from ...engine.official.state import State
from ...engine.official.variant import OFFICIAL
from ..fair.common_sense import most_obvious, rivals_of
from ..interface import Solver
from ..solution import Solution, Verdict
from .facts import Fact, fact
from .level_moves import as_good, avoid
from .reasons import reasons_over

_NODES_A_QUESTION = 100_000
_MORE_RIVALS, _NODES_FOR_EACH = 6, 20_000
_COSTS = {
    "rival_loses": "loses the game",
    "rival_loses_medal": "loses {medal}",
    "rival_is_slower": "wins more slowly",
}


def coached(
    solver: Solver, state: State, best: Solution[Move], versus: Move | None = None
) -> tuple[Solution[Move], tuple[Fact, ...]]:
    """`best`, or a win as good that starts with the obvious move; and the reasons for its move."""
    if not best.line:
        return best, ()
    if not state.apply(best.line[0]).enemies:
        return best, (fact("wins", "That wins the game.", over=None),)
    if len(moves := state.legal_moves()) == 1:
        return best, (fact("only_move", "It is the only move.", over=None),)
    found, best = best.line[0], _natural(solver, state, best)
    move = best.line[0]
    rivals = [versus] if versus and versus != move else rivals_of(state, move, moves)
    if best.verdict is not Verdict.WINNABLE:
        is_odd = versus or move != most_obvious(state, moves)
        return best, reasons_over(state, move, rivals[0]) if is_odd else ()
    sequel = cache(partial(tuple, _next_hints(solver, state, move)))
    quickest, level = _quickest(best), []
    for place, rival in enumerate(rivals[: 1 + _MORE_RIVALS]):
        nodes = _NODES_FOR_EACH if place else _NODES_A_QUESTION
        if rival == found or _win_after(solver, state, rival, best.flips, quickest, nodes):
            level.append(rival)
        elif not place:
            proved = _proved(solver, state, rival, best, nodes)
            return best, (*reasons_over(state, move, rival, sequel), *proved)
        elif proved := _proved(solver, state, rival, best, nodes):
            cost = _COSTS[proved[0].code].format(**proved[0].details)
            bad = avoid(state, move, level[0], rival, sequel, cost)
            return best, (as_good(state, move, level, rival, "as good"), bad)
    return best, (as_good(state, move, level, None, "as good"),)


def _natural(solver: Solver, state: State, best: Solution[Move]) -> Solution[Move]:
    obvious = most_obvious(state, state.legal_moves())
    if best.verdict is not Verdict.WINNABLE or best.line[0] == obvious:
        return best
    line = _win_after(solver, state, obvious, best.flips, _quickest(best), _NODES_A_QUESTION)
    return solver.solution(state, best.verdict, line, best.at_least) if line else best


def _quickest(best: Solution[Move]) -> int | None:
    return best.turns if best.at_least and best.at_least.turns == best.turns else None


def _next_hints(solver: Solver, state: State, move: Move) -> Iterator[Move]:
    after, line = state.apply(move), tuple[Move, ...]()
    if after.status is Status.PLAYING and after.seat == state.seat:
        with solver.budget.at_most(_NODES_A_QUESTION):
            line = _natural(solver, after, solver.advise(after)).line
    for hint in line[:1]:
        yield hint
        yield from () if hint.is_turn else _next_hints(solver, after, hint)


def _proved(
    solver: Solver, state: State, rival: Move, best: Solution[Move], nodes: int
) -> list[Fact]:
    """The worst that a brief search proves of the rival."""
    medal, quickest = OFFICIAL.medal(state, best.flips), _quickest(best)
    if _win_after(solver, state, rival, state.flips_left, None, nodes) == ():
        return [fact("rival_loses", f"After '{rival}' nothing wins.", over=rival)]
    if medal and _win_after(solver, state, rival, best.flips, None, nodes) == ():
        text = f"After '{rival}' {medal} is out of reach."
        return [fact("rival_loses_medal", text, over=rival, medal=medal)]
    if quickest and _win_after(solver, state, rival, best.flips, quickest, nodes) == ():
        return [fact("rival_is_slower", f"After '{rival}' no win is as quick.", over=rival)]
    return []


def _win_after(
    solver: Solver, state: State, move: Move, flips: int, turns: int | None, nodes: int
) -> tuple[Move, ...] | None:
    """A win within the bounds that starts with `move`. () if there is none, None if unknown."""
    after, flips = state.apply(move), flips - move.is_flip
    turns = turns and turns - move.is_turn
    if after.status is Status.WON:
        return (move,)
    if after.status is Status.LOST or flips < 0 or turns == 0:
        return ()
    with solver.budget.at_most(nodes):
        line = solver.find(after, flips, turns)
        return () if line is None else (move, *line)
    return None
