"""The best move, why it is best, and the verdict of every other."""

from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Any, Generic, overload

from ...engine.base import Status
from ...engine.errors import OptionError, true_or_false
from ...engine.hidden.view import View
from ..dispatch import DefaultNodes, judging
from ..guards import moves_of, status_of
from ..interface import Claim, Judge
from ..limit import Limit
from ..protocol import GameState, MoveT
from ..solution import Goal, MoveT_co, Solution, Verdict
from .explanation import outlook, what_it_does
from .root_moves import MoveVerdict, RootMoves, rate_best
from .solve_any import best_claim, solution_of

if TYPE_CHECKING:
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
    state: GameState[MoveT],
    limit: Limit | None = ...,
    *,
    all_moves: bool = ...,
    stop: Event | None = ...,
) -> Hint[MoveT]: ...
def hint(
    state: Any, limit: Limit | None = None, *, all_moves: bool = False, stop: Event | None = None
) -> "Hint[Any] | FairHint":
    """The best move in any game, and why. A `View` gets the hint of the player that does not peek.

    Within its limits the hint keeps a winnable game winnable, spends no flip that a win can do
    without, and gets nearer the end; where they run out, `why` says so. With `all_moves` every
    legal move gets a verdict. `limit` is for the whole call.
    """
    true_or_false("all_moves", all_moves)
    if isinstance(state, View):
        from .fair_hint import fair_hint

        return fair_hint(state, limit, stop=stop)
    with judging(state, limit, stop, HINT_NODES) as judge:
        moves = moves_of(state)
        if all_moves and len(moves) > MAX_MOVES_RATED:
            message = f"there are {len(moves):,} legal moves; at most {MAX_MOVES_RATED:,} are rated"
            raise OptionError(f"{message}, so ask for the best move alone")
        if not moves:
            return _game_over(judge, state)
        claim = Claim()
        with judge.allowance.share(_SHARE_FOR_THE_BEST if all_moves else 1):
            claim = best_claim(judge, state, judge.hint_goal)
        if all_moves:
            ratings = RootMoves(judge, state, claim)
            rated, claim = ratings.ranked(), ratings.claim
        else:
            rated = [rate_best(state, claim)]
        if claim.verdict is Verdict.UNKNOWN and claim.line[:1] != (rated[0].move,):
            claim = Claim()  # Its line starts with a move that has since been proved to lose.
        solution = solution_of(state, claim, judge.allowance)
        return Hint(rated[0].move, _why(state, rated, solution), tuple(rated), solution)


def _game_over(judge: Judge, state: Any) -> Hint[Any]:
    won = status_of(state) is Status.WON
    claim = best_claim(judge, state, Goal.WIN) if won else Claim(Verdict.UNWINNABLE, optimal=True)
    why = f"The game is {'won' if won else 'lost'}."
    return Hint(None, why, (), solution_of(state, claim, judge.allowance))


def _why(state: Any, rated: list[MoveVerdict[Any]], solution: Solution[Any]) -> str:
    does = what_it_does(state, rated[0].move)
    said = [f"It {does}." if does else "", outlook(state, solution)]
    others = {other.verdict for other in rated[1:]}
    if solution.verdict is Verdict.WINNABLE and others == {Verdict.UNWINNABLE}:
        said.append("Every other move loses.")
    return " ".join(filter(None, said))
