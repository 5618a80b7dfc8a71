"""With every card known: the sensible move among equals, and why a move beats the obvious one."""

from ...engine.base import Status
from ...engine.official.moves import Move
from ...engine.official.state import State
from ...engine.official.variant import OFFICIAL
from ..fair.common_sense import most_obvious
from ..interface import Solver
from ..solution import Solution, Verdict
from .facts import Fact, fact
from .reasons import reasons_over

_NODES_A_QUESTION = 100_000


def coached(
    solver: Solver, state: State, best: Solution[Move]
) -> tuple[Solution[Move], tuple[Fact, ...]]:
    """`best`, or a win as good that starts with the obvious move; and the reasons for its move."""
    if not best.line:
        return best, ()
    moves = state.legal_moves()
    move, obvious = best.line[0], most_obvious(state, moves)
    if not state.apply(move).enemies:
        return best, (fact("wins", "That wins the game.", over=None),)
    if len(moves) == 1:
        return best, (fact("only_move", "It is the only move.", over=None),)
    if best.verdict is not Verdict.WINNABLE:
        return best, () if move == obvious else reasons_over(state, move, obvious)
    rival = obvious
    if move == obvious:
        rival = most_obvious(state, (other for other in moves if other != move))
    quickest = best.turns if best.at_least and best.at_least.turns == best.turns else None
    if line := _win_after(solver, state, rival, best.flips, quickest):
        if rival == obvious:
            best, rival = solver.solution(state, best.verdict, line, best.at_least), move
        text = f"It hardly matters: '{rival}' wins too."
        return best, (fact("no_difference", text, over=rival),)
    return best, (*reasons_over(state, move, rival), *_proved(solver, state, rival, best, quickest))


def _proved(
    solver: Solver, state: State, rival: Move, best: Solution[Move], quickest: int | None
) -> list[Fact]:
    """The worst that a brief search proves of the rival."""
    medal = OFFICIAL.medal(state, best.flips)
    if _win_after(solver, state, rival, state.flips_left, None) == ():
        return [fact("rival_loses", f"After '{rival}' nothing wins.", over=rival)]
    if medal and _win_after(solver, state, rival, best.flips, None) == ():
        text = f"After '{rival}' {medal} is out of reach."
        return [fact("rival_loses_medal", text, over=rival, medal=medal)]
    if quickest and _win_after(solver, state, rival, best.flips, quickest) == ():
        return [fact("rival_is_slower", f"After '{rival}' no win is as quick.", over=rival)]
    return []


def _win_after(
    solver: Solver, state: State, move: Move, flips: int, turns: int | None
) -> tuple[Move, ...] | None:
    """A win within the bounds that starts with `move`. () if there is none, None if unknown."""
    after, flips = state.apply(move), flips - move.is_flip
    turns = turns and turns - move.is_turn
    if after.status is Status.WON:
        return (move,)
    if after.status is Status.LOST or flips < 0 or turns == 0:
        return ()
    with solver.budget.at_most(_NODES_A_QUESTION):
        line = solver.find(after, flips, turns)
        return () if line is None else (move, *line)
    return None
