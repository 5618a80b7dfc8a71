"""Making a day's puzzle: the edition picks it, and the solver then tries to improve its par."""

import datetime
from dataclasses import replace
from itertools import islice

from ..engine.base import Status
from ..engine.errors import RegicideError
from ..engine.game import Game
from ..engine.variants import DEFAULT_RULES, rule_set
from ..solver.limit import Limit, with_defaults
from ..solver.solution import Verdict
from .edition1.edition import FINDERS, seeds
from .edition1.endgames import winning_lines
from .edition1.found import Found
from .puzzle import Puzzle, PuzzleKind
from .series import Series, day_of, series_of
from .themes import themes_of

PAR_NODES = 2_000_000


class NoPuzzleError(RegicideError):
    """The table options leave no puzzle within the edition's number of tries."""


def daily(
    date: datetime.date | str | None = None,
    kind: PuzzleKind | str = PuzzleKind.DEAL,
    *,
    players: int = 1,
    difficulty: int | None = None,
    salt: str = "",
    edition: int = 1,
    rules: str = DEFAULT_RULES,
    limit: Limit | None = None,
    **options: object,
) -> Puzzle:
    """The puzzle of a date, by default today in UTC. `options` are table options.

    Without a `difficulty`, it rises from 1 on Monday to 5 on Sunday. A `salt` gives a series of
    your own. `limit` bounds the search for a deal's par, and changes nothing else.
    Raises NoPuzzleError.
    """
    series = series_of(kind, difficulty, salt, edition, rules, {"players": players, **options})
    return puzzle_of(series, limit, day_of(date))


def puzzle_of(series: Series, limit: Limit | None, day: datetime.date) -> Puzzle:
    limit = with_defaults(limit, PAR_NODES)
    puzzle = frozen_puzzle(series, day)
    if not puzzle.optimal:
        puzzle = _with_best_par(puzzle, limit)
    if puzzle.game.play(*puzzle.line).state.status is not Status.WON:
        raise AssertionError(f"the line for {day} does not win")
    return puzzle


def frozen_puzzle(series: Series, day: datetime.date) -> Puzzle:
    """The puzzle with the edition's own line. None of it depends on the solver."""
    found = _find(series, day)
    game = Game.from_seed(found.seed, rules=series.rules, **series.table)
    puzzle = Puzzle(
        date=day,
        edition=series.edition,
        kind=series.kind,
        series=series.name,
        difficulty=series.grade_on(day),
        game=game,
        line=game.play(*found.lead_in, *found.line).moves[len(found.lead_in) :],
        optimal=False,
    )
    if series.kind is PuzzleKind.DEAL:
        return puzzle
    origin = game.play(*found.lead_in)
    return replace(
        puzzle,
        game=Game.from_state(origin.state),
        optimal=True,
        turns=puzzle.par,
        themes=themes_of(origin.state, puzzle.line, winning_lines(origin.state, puzzle.par)),
        origin=origin,
    )


def _find(series: Series, day: datetime.date) -> Found:
    find, tries = FINDERS[series.rules, series.kind]
    rules, grade = rule_set(series.rules), series.grade_on(day)
    deals = ((seed, rules.deal(seed, series.table)) for seed in seeds(series.digest, day, grade))
    if found := find(islice(deals, tries), grade):
        return found
    table = ", ".join(f"{name} {value}" for name, value in series.table.items())
    raise NoPuzzleError(
        f"no {series.kind} puzzle of difficulty {grade} was found for {day} in {tries:,} tries "
        f"with {table}; choose table options nearer the standard ones"
    )


def _with_best_par(puzzle: Puzzle, limit: Limit) -> Puzzle:
    from ..solver.analysis.solve import solve

    best = solve(puzzle.game.state, "shortest", limit)
    if best.verdict is Verdict.WINNABLE and (best.flips, best.turns) <= (puzzle.flips, puzzle.par):
        return replace(puzzle, line=best.line, optimal=best.optimal)
    return puzzle
