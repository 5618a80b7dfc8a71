"""Looking back over a game: which move lost it, or lost a medal, and what was better."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import TYPE_CHECKING, Any, Generic, overload

from ...engine.base import BaseState
from ...engine.errors import IllegalMoveError, OptionError, true_or_false
from ...engine.game import Game
from ...engine.text import with_medal
from ..adversarial.calls import GameCalls
from ..adversarial.protocol import AdversarialState, has_opponent
from ..coach.facts import Fact
from ..dispatch import DefaultNodes, heals_are_unknown, minimax_for, solver_for
from ..guards import after, check_state, legal_move, moves_of
from ..interface import Solver
from ..limit import Limit
from ..protocol import GameState, MoveT
from ..solution import MoveT_co, Verdict
from .bisection import BlunderBisection
from .explanation import caveat_of, loss_text, medal_of, what_it_does
from .root_moves import flips_in

if TYPE_CHECKING:
    from ..adversarial.results import ValueReview
    from ..coach.fair_review import FairReview

REVIEW_NODES = DefaultNodes(official=60_000_000, other=6_000_000)
_SHARE_FOR_VERDICTS = 0.9  # Of the nodes. The rest is for choosing among the better moves.


@dataclass(frozen=True)
class ReviewedMove(Generic[MoveT_co]):
    """A move that was played."""

    move: MoveT_co
    verdict: Verdict
    """Of the position after it."""
    medal: str | None
    """In a solo game of the official rules, the best medal proved to be in reach after it."""
    lost: str | None = None
    """`win`, `gold` or `silver`, if it is proved that this move put that out of reach."""
    better: MoveT_co | None = None
    """A move that is proved to keep what this one lost."""
    why: str = ""
    """What was lost and what was better, in words."""
    reasons: tuple[Fact, ...] = ()
    """Under the official rules: what `better` has that this move lacks."""
    kind: str | None = None
    """Under the official rules: the kind of mistake, as the code of a rule of thumb or `other`."""


@dataclass(frozen=True)
class Review(Generic[MoveT_co]):
    """The answer of `review`."""

    verdict: Verdict
    """Of the starting position."""
    medal: str | None
    """The best that is proved to be in reach from the start."""
    moves: tuple[ReviewedMove[MoveT_co], ...]
    complete: bool = False
    """Whether every verdict and medal was settled, so that no mistake can have been missed."""
    _caveat: str = field(default="", repr=False, compare=False)
    """What a proved loss at the start leaves open."""

    @property
    def losing_move(self) -> int | None:
        """The number, from 1, of the move that is proved to have lost a winnable game."""
        return next((n for n, move in enumerate(self.moves, 1) if move.lost == "win"), None)

    @property
    def summary(self) -> str:
        """The start, the moves that lost something, and what is unsettled, in a sentence each."""
        start = f"At the start: {with_medal(self.verdict, self.medal)}."
        return " ".join(filter(None, (start, *(self._blame() if self.moves else ()))))

    def to_dict(self) -> dict[str, object]:
        """The review as the command writes it with `--json`."""
        moves = [
            {
                "move": str(played.move),
                "verdict": played.verdict.value,
                "medal": played.medal,
                "lost": played.lost,
                "better": str(played.better) if played.lost else None,
                "why": played.why,
                "reasons": [reason.to_dict() for reason in played.reasons],
                "kind": played.kind,
            }
            for played in self.moves
        ]
        return {
            "verdict": self.verdict.value,
            "medal": self.medal,
            "summary": self.summary,
            "moves": moves,
            "losing_move": self.losing_move,
            "complete": self.complete,
        }

    def _blame(self) -> Iterator[str]:
        for number, played in enumerate(self.moves, 1):
            if played.lost:
                yield f"Move {number} {loss_text(played.lost)}."
        is_alive = self.moves[-1].verdict is Verdict.WINNABLE
        if self.verdict is Verdict.UNWINNABLE:
            yield from ("No move is to blame: nothing wins from the start.", self._caveat)
        elif is_alive:
            yield "No move lost the game."
        if not self.complete:
            stake = "a medal" if self.losing_move or is_alive else "the game"
            yield f"The search reached its limits before it settled whether a move lost {stake}."


@overload
def review(
    game: Game[Any],
    limit: Limit | None = ...,
    *,
    fair: bool = ...,
    goal: str | None = ...,
    heals: str | None = ...,
    stop: Event | None = ...,
) -> "Review[Any] | FairReview": ...
@overload
def review(
    game: AdversarialState[MoveT],
    limit: Limit | None = ...,
    *,
    moves: Iterable[MoveT | str],
    stop: Event | None = ...,
) -> "ValueReview[MoveT]": ...
@overload
def review(
    game: GameState[MoveT],
    limit: Limit | None = ...,
    *,
    moves: Iterable[MoveT | str],
    stop: Event | None = ...,
) -> Review[MoveT]: ...
def review(
    game: Any,
    limit: Limit | None = None,
    *,
    moves: Iterable[Any] | None = None,
    fair: bool = False,
    goal: str | None = None,
    heals: str | None = None,
    stop: Event | None = None,
) -> "Review[Any] | FairReview | ValueReview[Any]":
    """The verdict after each move of a `Game`, or of `moves` played from a state of any game.

    `limit` is for the whole call. With `fair`, and at a real table, the player that does not peek
    reviews the `Game`, and `limit` is for each move. A game with an opponent gets values.
    `goal` and `heals` are as for `hint`.
    """
    if isinstance(game, Game) != (moves is None) or isinstance(moves, str | Limit):
        raise OptionError("review takes a Game, or a state and a list: review(state, moves=[...])")
    fair = true_or_false("fair", fair) or (isinstance(game, Game) and game.is_real_table)
    start = game.start if isinstance(game, Game) and not fair else game
    if (known_order := heals_are_unknown(start, fair, goal, heals)) or fair:
        from ..coach.fair_review import fair_review

        if known_order and moves is not None:
            game = Game.from_state(game).play(*moves)
        return fair_review(game, limit, goal=goal, known_order=known_order, stop=stop)
    states, played = (game.states, game.moves) if moves is None else _played(game, moves)
    if has_opponent(states[0]):
        from ..adversarial.analysis import review_values

        with minimax_for(states[0], limit, stop, REVIEW_NODES) as search:
            return review_values(search, states, played)
    with solver_for(states[0], limit, stop, REVIEW_NODES) as solver:
        bisection = BlunderBisection(states, played, solver.flips_left(states[0]))
        with solver.budget.share(_SHARE_FOR_VERDICTS):
            bisection.settle(solver)
        reviewed = [_reviewed(solver, bisection, place) for place in range(len(played))]
        start = bisection.verdict(0), _medal(solver, bisection, 0)
        return Review(*start, tuple(reviewed), bisection.is_settled, caveat_of(solver, states[0]))


def _played(start: Any, moves: Iterable[Any]) -> tuple[Sequence[Any], Sequence[Any]]:
    if isinstance(start, BaseState):
        game = Game.from_state(start).play(*moves)
        return game.states, game.moves
    if has_opponent(start):
        moves_in: Callable[[Any], Sequence[Any]] = GameCalls(start).moves
    else:
        check_state(start)
        moves_in = moves_of
    states, played = [start], []
    for number, given in enumerate(moves, 1):
        try:
            played.append(legal_move(states[-1], given, moves_in(states[-1])))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"move {number}: {error}") from None
        states.append(after(states[-1], played[-1]))
    return states, played


def _medal(solver: Solver, bisection: BlunderBisection, place: int) -> str | None:
    flips = bisection.fewest_flips(place)
    return None if flips is None else medal_of(solver, bisection.states[0], flips)


def _reviewed(solver: Solver, bisection: BlunderBisection, place: int) -> ReviewedMove[Any]:
    move, state = bisection.moves[place], bisection.states[place]
    verdict, medal = bisection.verdict(place + 1), _medal(solver, bisection, place + 1)
    if not (ruled_out := bisection.lost_by(place)):
        return ReviewedMove(move, verdict, medal)
    flips, line = ruled_out
    with solver.budget.share(0.5):
        best, _ = solver.coach(state)
        if best.verdict is Verdict.WINNABLE and best.flips <= flips_in(line):
            line = best.line
    if verdict is Verdict.UNWINNABLE:
        lost, why = "win", f"This lost the game; '{line[0]}' keeps the win"
    else:
        lost = str(medal_of(solver, bisection.states[0], flips))
        why = f"This lost {lost}; '{line[0]}' keeps it"
    does = what_it_does(solver, state, line[0])
    reasons = solver.reasons(state, line, move)
    why = " ".join([f"{why}{does and ': it '}{does}.", *(reason.text for reason in reasons)])
    kind = solver.kind_of_mistake(state, line[0], move)
    return ReviewedMove(move, verdict, medal, lost, line[0], why, reasons, kind)
