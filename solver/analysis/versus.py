"""With every card known: any move against a hint, and the line that shows what it loses."""

from typing import Any

from ...engine.base import Status
from ...engine.text import counted, with_medal
from ..coach.versus import Versus
from ..guards import after, replay, status_of, turns_in
from ..interface import Solver
from ..solution import Solution, Verdict
from .explanation import medal_of, what_it_does
from .root_moves import flips_in


def compared(solver: Solver, state: Any, best: Solution[Any], move: Any) -> Versus[Any]:
    """A move is called worse only by a proof."""
    if best.line[:1] == (move,):
        flips = best.flips if best.at_least else None
        return Versus(move, False, f"'{move}' is the hint.", (), best.verdict, flips)
    rest = solver.advise(after(state, move))
    line, spent = (move, *rest.line), flips_in((move,))
    verdict = Verdict.UNWINNABLE if best.verdict is Verdict.UNWINNABLE else rest.verdict
    does = what_it_does(solver, state, move)
    said = [f"Your '{move}' {does}." if does else f"You asked about '{move}'."]
    is_worse, shows = None, False
    if rest.at_least:
        win = with_medal("wins", medal_of(solver, state, spent + rest.flips))
        turns = turns_in(replay(state, (move,))[1]) + rest.turns
        if not best.at_least or spent + rest.flips < best.flips:
            is_worse = False
            said.append(f"It {win}, which the search for the hint did not find in its limits.")
        elif spent + rest.at_least.flips > best.flips:
            is_worse = shows = True
            said.append(f"After it {medal_of(solver, state, best.flips)} is out of reach (proved).")
        elif spent + rest.flips > best.flips:
            said.append(f"It {win}; the search could not tell whether it can match the hint.")
        else:
            is_worse = turns - rest.turns + rest.at_least.turns > best.turns
            slower = f", but takes {counted(turns, 'turn')}, against {best.turns}"
            said.append(f"It {win} too{slower if is_worse else ''}.")
    elif verdict is Verdict.UNWINNABLE:
        is_worse, shows = (
            {Verdict.WINNABLE: True, Verdict.UNWINNABLE: False}.get(best.verdict),
            True,
        )
        said.append(f"After it nothing wins{' either' * (is_worse is False)} (proved).")
        if not solver.rules and status_of(after(state, move)) is Status.LOST:
            said.append("It ends the game at once.")
    else:
        said.append("The search reached its limits before it settled whether that wins.")
    if shows:
        line, ending = solver.ending(state, line)
        said.append(ending and f"This is how the best play that was found goes. {ending}")
    flips = spent + rest.flips if rest.at_least else None
    why = " ".join(filter(None, said))
    return Versus(move, is_worse, why, line if shows or is_worse else (), verdict, flips)
