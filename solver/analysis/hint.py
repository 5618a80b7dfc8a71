"""The best move, why it is best, and the verdict of every other."""

from dataclasses import dataclass, replace
from threading import Event
from typing import TYPE_CHECKING, Any, Generic, overload

from ...engine.base import Status
from ...engine.errors import OptionError, true_or_false
from ...engine.game import Game
from ...engine.hidden.view import View
from ..adversarial.protocol import AdversarialState, has_opponent
from ..dispatch import DefaultNodes, minimax_for, seen_position, solver_for
from ..guards import moves_of, status_of
from ..interface import Solver
from ..limit import Limit
from ..protocol import GameState, MoveT
from ..solution import Goal, MoveT_co, Solution, Stats, Verdict
from .explanation import outlook, what_it_does
from .root_moves import MoveVerdict, RootMoves, rate_best

if TYPE_CHECKING:
    from ..adversarial.results import ValueHint
    from .fair_hint import FairHint

HINT_NODES = DefaultNodes(official=30_000_000, pool=10_000_000)
MAX_MOVES_RATED = 100_000
_SHARE_FOR_THE_BEST = 0.5  # Of the nodes, when every other move wants a verdict too.


@dataclass(frozen=True)
class Hint(Generic[MoveT_co]):
    """The answer of `hint`."""

    move: MoveT_co | None
    """None only when the game is over."""
    why: str
    moves: tuple[MoveVerdict[MoveT_co], ...]
    """The best first. Every legal move with `all_moves`, otherwise `move` alone."""
    solution: Solution[MoveT_co]
    """The line that the hint starts, and what is proved about it."""

    @property
    def verdict(self) -> Verdict:
        """Of the position that was asked about."""
        return self.solution.verdict

    def to_dict(self) -> dict[str, object]:
        """The hint as the command writes it with `--json`."""
        return {
            "move": str(self.move) if self.moves else None,
            "why": self.why,
            "verdict": self.verdict.value,
            "moves": [
                {"move": str(rated.move), "verdict": rated.verdict.value, "flips": rated.flips}
                for rated in self.moves
            ],
        }


@overload
def hint(
    state: View, limit: Limit | None = ..., *, all_moves: bool = ..., stop: Event | None = ...
) -> "FairHint": ...
@overload
def hint(
    state: Game[Any], limit: Limit | None = ..., *, all_moves: bool = ..., stop: Event | None = ...
) -> "Hint[Any] | FairHint": ...
@overload
def hint(
    state: AdversarialState[MoveT],
    limit: Limit | None = ...,
    *,
    all_moves: bool = ...,
    stop: Event | None = ...,
) -> "ValueHint[MoveT]": ...
@overload
def hint(
    state: GameState[MoveT],
    limit: Limit | None = ...,
    *,
    all_moves: bool = ...,
    stop: Event | None = ...,
) -> Hint[MoveT]: ...
def hint(
    state: Any, limit: Limit | None = None, *, all_moves: bool = False, stop: Event | None = None
) -> "Hint[Any] | FairHint | ValueHint[Any]":
    """The best move in any game, and why.

    It takes a position or a `Game`. A `View`, or a game at a real table, gets the hint of the
    player that does not peek. A game with an opponent gets the value of every move.

    Within its limits the hint keeps a winnable game winnable, spends no flip that a win can do
    without, and gets nearer the end; where they run out, `why` says so. With `all_moves` every
    legal move gets a verdict. `limit` is for the whole call.
    """
    true_or_false("all_moves", all_moves)
    state = seen_position(state)
    if isinstance(state, View):
        from .fair_hint import fair_hint

        return fair_hint(state, limit, stop=stop)
    if has_opponent(state):
        from ..adversarial.analysis import hint_values

        with minimax_for(state, limit, stop, HINT_NODES) as search:
            return hint_values(search, state)
    with solver_for(state, limit, stop, HINT_NODES) as solver:
        moves = moves_of(state)
        if all_moves and len(moves) > MAX_MOVES_RATED:
            message = f"there are {len(moves):,} legal moves; at most {MAX_MOVES_RATED:,} are rated"
            raise OptionError(f"{message}, so ask for the best move alone")
        if not moves:
            why = f"The game is {'won' if status_of(state) is Status.WON else 'lost'}."
            return Hint(None, why, (), solver.solve(state, Goal.WIN))
        with solver.budget.share(_SHARE_FOR_THE_BEST if all_moves else 1):
            best = solver.advise(state)
        if all_moves:
            root_moves = RootMoves(solver, state, moves, best)
            rated, best = root_moves.ranked(), root_moves.best
        else:
            rated = [rate_best(state, best)]
        if best.verdict is Verdict.UNKNOWN and best.line[:1] != (rated[0].move,):
            best = solver.solution(state, best.verdict)  # Its first move has been proved to lose.
        best = replace(best, stats=Stats(solver.budget.nodes, solver.budget.seconds))
        return Hint(rated[0].move, _why(solver, state, rated, best), tuple(rated), best)


def _why(solver: Solver, state: Any, rated: list[MoveVerdict[Any]], solution: Solution[Any]) -> str:
    does = what_it_does(solver, state, rated[0].move)
    said = [f"It {does}." if does else "", outlook(solver, state, solution)]
    others = {other.verdict for other in rated[1:]}
    if solution.verdict is Verdict.WINNABLE and others == {Verdict.UNWINNABLE}:
        said.append("Every other move loses.")
    return " ".join(filter(None, said))
