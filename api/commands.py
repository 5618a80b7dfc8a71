"""What each command works out, for the command line and for `ask` alike.

A function's keyword-only parameters are its command's own flags, and the keys of its requests.
The others are made from the keys that commands share. Searches are imported on first use.
"""

from collections.abc import Callable, Sequence
from threading import Event
from typing import TYPE_CHECKING, Any

from ..engine.errors import OptionError
from ..engine.formats.fields import WrittenMove
from ..engine.game import Game, positions_of
from ..engine.variants import RuleSet
from ..solver.limit import Limit

if TYPE_CHECKING:
    from ..engine.verification import Verification
    from ..games.origin import Choice
    from . import names

MAX_LISTED = 30_000


def show(game: Game[Any]) -> dict[str, Any]:
    state = positions_of(game)[-1]
    count = state.legal_count()
    data = {**state.to_dict(), "status": state.status.value, "legal_count": count}
    return data if count > MAX_LISTED else {**data, "legal": list(map(str, state.legal_moves()))}


def verify(
    start: Game[Any],
    moves: tuple[WrittenMove, ...],
    *,
    turns: int | None = None,
    defeat: int | None = None,
) -> "Verification":
    from ..engine.verification import verified

    return verified(positions_of(start)[-1], moves, turns, defeat)


def perft(game: Game[Any], *, depth: int) -> dict[str, Any]:
    return {"depth": depth, "nodes": game.state.perft(depth)}


def solve(
    game: Game[Any],
    limit: Limit,
    stop: Event | None,
    progress: Callable[[Any], None] | None = None,
    *,
    goal: str = "shortest",
    turns: int | None = None,
    defeat: int | None = None,
    count: int | None = None,
    reshuffles: int | None = None,
    payments: str | None = None,
    prove: bool = False,
    threads: int = 1,
) -> "names.Solution[Any] | names.GameValue[Any] | Choice":
    from ..solver.analysis.solve import solve

    if game.rules == "origin":
        from ..games.origin.choice import can_choose, choose

        if can_choose(game.state) and threads == 1:  # `solve` says why more are refused.
            return choose(game, limit, prove=prove, stop=stop)
    asked: dict[str, Any] = {"count": count, "reshuffles": reshuffles, "payments": payments}
    asked |= {"prove": prove, "threads": threads}
    return solve(
        game, goal, limit, turns=turns, defeat=defeat, progress=progress, stop=stop, **asked
    )


def hint(
    game: Game[Any],
    limit: Limit,
    stop: Event | None,
    *,
    all: bool = False,
    fair: bool = False,
    goal: str | None = None,
    heals: str | None = None,
) -> "names.Hint[Any] | names.FairHint | names.ValueHint[Any]":
    from ..solver.analysis.hint import hint

    return hint(
        game.view() if fair else game, limit, all_moves=all, goal=goal, heals=heals, stop=stop
    )


def discard(
    game: Game[Any],
    limit: Limit,
    stop: Event | None,
    *,
    keep: Sequence[str] = (),
    keep_suits: Sequence[str] = (),
    keep_one_of: Sequence[str] = (),
    then: Sequence[str] = (),
    top: int | None = None,
    fair: bool = False,
) -> "names.Discards":
    from ..solver.analysis.discard import discard

    position = game.view() if fair else game
    kept: dict[str, Any] = {"keep": keep, "keep_suits": keep_suits, "keep_one_of": keep_one_of}
    return discard(position, limit, then=then, top=top, stop=stop, **kept)


def review(
    game: Game[Any],
    limit: Limit,
    stop: Event | None,
    *,
    fair: bool = False,
    goal: str | None = None,
    heals: str | None = None,
) -> "names.Review[Any] | names.FairReview | names.ValueReview[Any]":
    from ..solver.analysis.review import review

    return review(game, limit, fair=fair, goal=goal, heals=heals, stop=stop)


def fix(game: Game[Any], *, typed: str, meant: str) -> "names.Correction":
    from ..solver.coach.corrections import fix_card

    return fix_card(game, typed, meant)


def daily(
    rules: RuleSet[Any],
    options: dict[str, object],
    limit: Limit,
    *,
    date: str | None = None,
    kind: str = "deal",
    difficulty: int | None = None,
    salt: str = "",
    edition: int = 1,
    theme: str | None = None,
    no_line: bool = False,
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
