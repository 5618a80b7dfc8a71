"""The best move, why it is best, and the verdict of every other."""

from dataclasses import dataclass, replace
from threading import Event
from typing import TYPE_CHECKING, Any, Generic, Literal, overload

from ...engine.base import Status
from ...engine.errors import OptionError, true_or_false
from ...engine.game import Game
from ...engine.official.state import State
from ..adversarial.protocol import AdversarialState, has_opponent
from ..coach.facts import Fact
from ..coach.versus import Versus
from ..dispatch import DefaultNodes, heals_are_unknown, minimax_for, seen_position, solver_for
from ..guards import legal_move, moves_of, status_of
from ..interface import Solver
from ..limit import Limit
from ..protocol import GameState, MoveT
from ..solution import Goal, MoveT_co, Solution, Stats, Verdict
from .explanation import outlook, what_it_does
from .root_moves import MoveVerdict, RootMoves, rate_best

if TYPE_CHECKING:
    from ...engine.hidden.view import View
    from ..adversarial.results import ValueHint
    from ..coach.fair_hint import FairHint

HINT_NODES = DefaultNodes(official=5_000_000, pool=10_000_000)
ALL_MOVES_NODES = HINT_NODES._replace(official=30_000_000)  # There can be a thousand moves.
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
    effects: tuple[Fact, ...] = ()
    """Under the official rules: what the move does."""
    reasons: tuple[Fact, ...] = ()
    """Under the official rules: what makes it better than the obvious move, or the next such."""
    versus: Versus[MoveT_co] | None = None
    """The move that it was asked to compare with."""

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
            "effects": [effect.to_dict() for effect in self.effects],
            "reasons": [reason.to_dict() for reason in self.reasons],
            "moves": [
                {"move": str(rated.move), "verdict": rated.verdict.value, "flips": rated.flips}
                for rated in self.moves
            ],
            **({"versus": self.versus.to_dict()} if self.versus else {}),
        }


@overload
def hint(
    state: "View",
    limit: Limit | None = ...,
    *,
    all_moves: bool = ...,
    goal: str | None = ...,
    versus: str | None = ...,
    stop: Event | None = ...,
) -> "FairHint": ...
@overload
def hint(
    state: Any,
    limit: Limit | None = ...,
    *,
    heals: Literal["unknown"],
    all_moves: bool = ...,
    goal: str | None = ...,
    versus: str | None = ...,
    stop: Event | None = ...,
) -> "FairHint": ...
@overload
def hint(
    state: "Game[Any] | View",
    limit: Limit | None = ...,
    *,
    all_moves: bool = ...,
    goal: str | None = ...,
    versus: str | None = ...,
    heals: str | None = ...,
    stop: Event | None = ...,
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
    versus: MoveT | str | None = ...,
    stop: Event | None = ...,
) -> Hint[MoveT]: ...
def hint(
    state: Any,
    limit: Limit | None = None,
    *,
    all_moves: bool = False,
    goal: str | None = None,
    heals: str | None = None,
    versus: Any = None,
    stop: Event | None = None,
) -> "Hint[Any] | FairHint | ValueHint[Any]":
    """The best move in any game, and why.

    It takes a position or a `Game`. A `View`, or a game at a real table, gets the hint of the
    player that does not peek. A game with an opponent gets the value of every move.
    With `heals="unknown"` the player knows every card but no heal's order. Both of these players
    take a `goal`: `medal`, which is the default for a solo game, or `win`.

    Within its limits the hint keeps a winnable game winnable, spends no flip that a win can do
    without, and gets nearer the end; where they run out, `why` says so. With `all_moves` every
    legal move gets a verdict. `versus` is a move to compare the hint with.
    `limit` is for the whole call.
    """
    true_or_false("all_moves", all_moves)
    state = seen_position(state)
    is_fair = not isinstance(state, State) and _is_view(state)
    if heals_are_unknown(state, is_fair, goal, heals) or is_fair:
        from ..coach.fair_hint import fair_hint, known_order_hint

        asked: dict[str, Any] = {"goal": goal, "all_moves": all_moves, "versus": versus}
        return (known_order_hint if heals else fair_hint)(state, limit, stop=stop, **asked)
    if has_opponent(state):
        from ..adversarial.analysis import hint_values

        if versus is not None:
            raise OptionError("against an opponent a hint values every move, so leave out versus")
        with minimax_for(state, limit, stop, HINT_NODES) as search:
            return hint_values(search, state)
    with solver_for(state, limit, stop, ALL_MOVES_NODES if all_moves else HINT_NODES) as solver:
        moves = moves_of(state)
        versus = None if versus is None else legal_move(state, versus)
        if all_moves and len(moves) > MAX_MOVES_RATED:
            message = f"there are {len(moves):,} legal moves; at most {MAX_MOVES_RATED:,} are rated"
            raise OptionError(f"{message}, so ask for the best move alone")
        if not moves:
            why = f"The game is {'won' if status_of(state) is Status.WON else 'lost'}."
            return Hint(None, why, (), solver.solve(state, Goal.WIN))
        with solver.budget.share(_SHARE_FOR_THE_BEST if all_moves or versus is not None else 1):
            best, reasons = solver.coach(state, versus)
        advised = best.line[:1]
        if all_moves:
            root_moves = RootMoves(solver, state, moves, best)
            rated, best = root_moves.ranked(), root_moves.best
        else:
            rated = [rate_best(state, best)]
        if best.verdict is Verdict.UNKNOWN and best.line[:1] != (rated[0].move,):
            best = solver.solution(state, best.verdict)  # Its first move has been proved to lose.
        other = None
        if versus is not None:
            from .versus import compared

            other = compared(solver, state, best, versus)
        best = replace(best, stats=Stats(solver.budget.nodes, solver.budget.seconds))
        move, reasons = rated[0].move, reasons if advised == (rated[0].move,) else ()
        why = _why(solver, state, rated, best, reasons)
        return Hint(move, why, tuple(rated), best, solver.effects(state, move), reasons, other)


def _why(
    solver: Solver,
    state: Any,
    rated: list[MoveVerdict[Any]],
    solution: Solution[Any],
    reasons: tuple[Fact, ...],
) -> str:
    does = what_it_does(solver, state, rated[0].move)
    said = [f"It {does}." if does else ""]
    said += [reason.text for reason in reasons if reason.code != "wins"]
    said.append(outlook(solver, state, solution))
    others = {other.verdict for other in rated[1:]}
    if solution.verdict is Verdict.WINNABLE and others == {Verdict.UNWINNABLE}:
        said.append("Every other move loses.")
    return " ".join(filter(None, said))


def _is_view(state: object) -> bool:
    from ...engine.hidden.view import View  # A hint with open cards starts sooner without it.

    return isinstance(state, View)
