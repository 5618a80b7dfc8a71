"""What a move does and what the search proved about it, in a player's words."""

from typing import Any

from ...engine.text import counted
from ..interface import Solver
from ..solution import Solution, Verdict


def what_it_does(solver: Solver, state: Any, move: Any) -> str:
    """A phrase that starts with a verb; empty for a user's own game."""
    return solver.rules.explain(state, move) if solver.rules else ""


def medal_of(solver: Solver, state: Any, flips: int) -> str | None:
    return solver.rules.medal(state, flips) if solver.rules else None


def outlook(solver: Solver, state: Any, solution: Solution[Any]) -> str:
    """What is known of the game, given that the first move of the line is made."""
    if solution.verdict is Verdict.WINNABLE:
        return f"{_the_win(solver, state, solution)} {_the_flips(solver, state, solution)}".strip()
    if solution.verdict is Verdict.UNWINNABLE:
        caveat = solver.rules.shuffle_caveat(state) if solver.rules else ""
        said = f"No line wins from here. {caveat}".strip()
    else:
        said = "The search reached its limits, so it is unknown whether any line wins from here."
    if not solver.rules:
        return said
    if not solution.defeated:
        return f"{said} No more enemies can be defeated." if solution.optimal else said
    enemies = counted(solution.defeated, "more enemy", "more enemies")
    most = "the most possible" if solution.optimal else "the most that the search found"
    return f"{said} This move goes on to defeat {enemies}, {most}."


def _the_win(solver: Solver, state: Any, solution: Solution[Any]) -> str:
    if len(solution.line) == 1:
        return "That wins the game."
    turns = counted(solution.turns, "turn")
    if solution.at_least and solution.at_least.turns == solution.turns:
        as_cheap = " without more flips" if solver.flips_left(state) else ""
        return f"This move leads to a win in {turns}, and none is quicker{as_cheap}."
    if solver.rules:
        return f"This move leads to a win; the one found takes {turns}."
    return (
        f"This move leads to a win in {turns}. The search reached its limits before it proved "
        "that none is quicker, so hints may go round in circles."
    )


def _the_flips(solver: Solver, state: Any, solution: Solution[Any]) -> str:
    if not solver.flips_left(state) or not solution.at_least:
        return ""
    medal = medal_of(solver, state, solution.flips)
    if not solution.flips:
        return f"It needs no {'further ' * bool(state.flips)}flip, so it earns {medal}."
    needs = f"It needs {counted(solution.flips, 'flip')} from here, for {medal}"
    if solution.at_least.flips == solution.flips:
        return f"{needs}, and no win takes fewer."
    return f"{needs}; the search reached its limits, so it is unknown whether fewer would do."
