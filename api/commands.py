"""What each command works out, for the command line and for `ask` alike.

A function's keyword-only parameters are its command's own flags, and the keys of its requests.
Each is declared here alone, with its help and its choices. The other parameters are made from the
keys that commands share. Searches are imported on first use.
"""

from collections.abc import Callable, Sequence
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any

from ..engine.base import MAX_PERFT_DEPTH
from ..engine.errors import OptionError
from ..engine.formats.fields import WrittenMove
from ..engine.game import Game, played, positions_of
from ..engine.variants import RuleSet
from ..solver.limit import Limit
from .assumptions import warn_of_assumed_heals
from .flags import Flag

if TYPE_CHECKING:
    from ..engine.verification import Verification
    from ..games.origin import Choice
    from . import names

MAX_LISTED = 30_000

_DEFEAT = Flag("Count it as a win to defeat this many enemies.")
_GOAL = Flag(
    "Any win; a win with the fewest flips; or the fewest flips, then the fewest turns.",
    ("win", "medal", "shortest"),
)
_FAIR_GOAL = Flag(
    "What the fair player goes for.  [default: medal in a solo game]", ("medal", "win")
)
_HEALS = Flag(
    "With unknown, use the Tavern and the castle, but no heal's order.  [default: known]",
    ("known", "unknown"),
)


def show(game: Game[Any]) -> dict[str, Any]:
    state = positions_of(game)[-1]
    count = state.legal_count()
    data = {**state.to_dict(), "status": state.status.value, "legal_count": count}
    return data if count > MAX_LISTED else {**data, "legal": list(map(str, state.legal_moves()))}


def verify(
    start: Game[Any],
    moves: tuple[WrittenMove, ...],
    *,
    turns: Annotated[int | None, Flag("Allow no more turns than this.")] = None,
    defeat: Annotated[int | None, _DEFEAT] = None,
) -> "Verification":
    from ..engine.verification import verified

    return verified(positions_of(start)[-1], moves, turns, defeat)


def perft(
    game: Game[Any],
    *,
    depth: Annotated[
        int, Flag(f"0 to {MAX_PERFT_DEPTH}. Each step takes several times as long as the last.")
    ],
) -> dict[str, Any]:
    return {"depth": depth, "nodes": game.state.perft(depth)}


def solve(
    game: Game[Any],
    limit: Limit,
    stop: Event | None,
    progress: Callable[[Any], None] | None = None,
    *,
    goal: Annotated[str, _GOAL] = "shortest",
    turns: Annotated[int | None, Flag("Allow only wins within this many turns.")] = None,
    defeat: Annotated[int | None, _DEFEAT] = None,
    count: Annotated[int | None, Flag("Find up to this many wins with different plays.")] = None,
    reshuffles: Annotated[
        int | None, Flag("Also judge the same cards under N other heal orders.")
    ] = None,
    payments: Annotated[
        str | None, Flag("What chooses the discards.  [default: native]", ("native", "cp-sat"))
    ] = None,
    heals: Annotated[str | None, _HEALS] = None,
    prove: Annotated[bool, Flag("Lift the node limit: go on until the line is optimal.")] = False,
    threads: Annotated[int, Flag("1 to 64.")] = 1,
    line_data: Annotated[bool, Flag("In the JSON, give the line's moves as data too.")] = False,
) -> "names.Solution[Any] | names.GameValue[Any] | Choice":
    """`line_data` is for answers.py."""
    from ..solver.analysis.solve import solve

    if game.rules == "origin":
        from ..games.origin.choice import can_choose, choose

        if can_choose(game.state) and threads == 1 and not heals:  # `solve` says why not.
            return choose(game, limit, prove=prove, stop=stop)
    asked: dict[str, Any] = {"count": count, "reshuffles": reshuffles, "payments": payments}
    asked |= {"prove": prove, "threads": threads, "heals": heals, "turns": turns, "defeat": defeat}
    found: names.Solution[Any] = solve(game, goal, limit, progress=progress, stop=stop, **asked)
    warn_of_assumed_heals(game, found, heals, turns, defeat)
    return found


def hint(
    game: Game[Any],
    limit: Limit,
    stop: Event | None,
    *,
    all: Annotated[bool, Flag("Rate every legal move.")] = False,
    fair: Annotated[bool, Flag("Use only what the seat to move can see.")] = False,
    goal: Annotated[str | None, _FAIR_GOAL] = None,
    heals: Annotated[str | None, _HEALS] = None,
    versus: Annotated[str | None, Flag("Compare the hint with this move.", metavar="MOVE")] = None,
) -> "names.Hint[Any] | names.FairHint | names.ValueHint[Any]":
    from ..solver.analysis.hint import hint

    position = game.view() if fair else game
    found = hint(position, limit, all_moves=all, goal=goal, heals=heals, versus=versus, stop=stop)
    if not fair:
        warn_of_assumed_heals(game, getattr(found, "solution", None), heals)
    return found


def discard(
    game: Game[Any],
    limit: Limit,
    stop: Event | None,
    *,
    keep: Annotated[Sequence[str], Flag("Pay none of these cards.", metavar="CARDS")] = (),
    keep_suits: Annotated[Sequence[str], Flag("Pay no card of these suits.", metavar="SUITS")] = (),
    keep_one_of: Annotated[
        Sequence[str], Flag("Keep a card of each of these.", metavar="SUITS")
    ] = (),
    then: Annotated[
        Sequence[str], Flag("Only payments that these plays can follow.", metavar="PLAYS")
    ] = (),
    top: Annotated[int | None, Flag("Give only the best so many.")] = None,
    fair: Annotated[bool, Flag("Use only what the seat to pay can see.")] = False,
) -> "names.Discards":
    from ..solver.analysis.discard import discard

    position = game.view() if fair else game
    kept: dict[str, Any] = {"keep": keep, "keep_suits": keep_suits, "keep_one_of": keep_one_of}
    if not fair:
        warn_of_assumed_heals(game, None)
    return discard(position, limit, then=then, top=top, stop=stop, **kept)


def review(
    game: Game[Any],
    limit: Limit,
    stop: Event | None,
    *,
    fair: Annotated[bool, Flag("Judge each move by what its seat could see.")] = False,
    goal: Annotated[str | None, _FAIR_GOAL] = None,
    heals: Annotated[str | None, _HEALS] = None,
) -> "names.Review[Any] | names.FairReview | names.ValueReview[Any]":
    from ..solver.analysis.review import review

    if not fair:
        warn_of_assumed_heals(game, None, heals)
    return review(game, limit, fair=fair, goal=goal, heals=heals, stop=stop)


def fix(
    start: Game[Any],
    moves: tuple[WrittenMove, ...],
    *,
    typed: Annotated[str | None, Flag("The card that the file has.", metavar="CARD")] = None,
    move: Annotated[int | None, Flag("The number of the move to fix, from 1.")] = None,
    meant: Annotated[
        str | None, Flag("The right card, or the right move or moves.", metavar="CARD|MOVE")
    ] = None,
    insert: Annotated[bool, Flag("Put --meant before that move, and not in its place.")] = False,
    remove: Annotated[bool, Flag("Take that move out.")] = False,
    through: Annotated[int | None, Flag("Replace or remove the moves up to this one too.")] = None,
) -> "names.Correction":
    from ..engine.hidden.corrections import fix_card, with_move_fixed

    if (typed is None) == (move is None):
        raise OptionError("fix needs typed for a wrong card, or move for a wrong move; give one")
    if move is None and (insert or remove or through is not None):
        raise OptionError("insert, remove and through go with move, not with typed")
    if remove == (meant is not None):
        raise OptionError("remove takes no meant" if remove else "fix needs meant")
    if move is None:
        return fix_card(played(start, moves), str(typed), str(meant))
    return with_move_fixed(start, moves, move, meant, insert, through)


def daily(
    rules: RuleSet[Any],
    options: dict[str, object],
    limit: Limit,
    *,
    date: Annotated[
        str | None, Flag("The day, or the first.  [default: today, UTC]", metavar="YYYY-MM-DD")
    ] = None,
    kind: Annotated[
        str, Flag("A whole deal, or a position to win in a few turns.", ("deal", "endgame"))
    ] = "deal",
    difficulty: Annotated[int | None, Flag("1 to 5.  [default: rises through the week]")] = None,
    salt: Annotated[str, Flag("Gives a series of your own. It is never written out.")] = "",
    edition: Annotated[int, Flag("Of the puzzles.")] = 1,
    theme: Annotated[
        str | None, Flag("The main theme of an edition 2 endgame.  [default: they rotate]")
    ] = None,
    no_line: Annotated[bool, Flag("Leave the solution out.")] = False,
    title: str | None = None,
    days: int | None = None,
    workers: int | None = None,
) -> dict[str, Any]:
    """`title`, `days` and `workers` are for files, but released requests may hold them."""
    from ..puzzles.daily import puzzle_of
    from ..puzzles.series import day_of, series_of

    if days is not None:
        raise OptionError("--days needs --out DIR")
    series = series_of(kind, difficulty, salt, edition, rules.name, options, theme)
    return puzzle_of(series, limit, day_of(date)).to_dict(line=not no_line)


COMMANDS: dict[str, Callable[..., Any]] = {
    command.__name__: command
    for command in (daily, discard, fix, hint, perft, review, show, solve, verify)
}
FILE_FLAGS = {"daily": ("html", "out"), "review": ("html",), "solve": ("graph", "html")}
"""The flags that name a file, which only the command line may use."""
