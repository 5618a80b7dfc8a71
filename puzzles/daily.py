"""Making a day's puzzle: the edition picks it, and the solver then tries to improve its par."""

import datetime
from dataclasses import replace

from ..engine.variants import DEFAULT_RULES
from ..solver.limit import Limit, with_defaults
from ..solver.solution import Verdict
from .editions import NoPuzzleError as NoPuzzleError
from .editions import frozen_puzzle as frozen_puzzle
from .puzzle import Puzzle
from .series import PuzzleKind, Series, day_of, series_of

PAR_NODES = 2_000_000


def daily(
    date: datetime.date | str | None = None,
    kind: PuzzleKind | str = PuzzleKind.DEAL,
    *,
    players: int = 1,
    difficulty: int | None = None,
    salt: str = "",
    edition: int = 1,
    theme: str | None = None,
    rules: str = DEFAULT_RULES,
    limit: Limit | None = None,
    **options: object,
) -> Puzzle:
    """The puzzle of a date, by default today in UTC. `options` are table options.

    Without a `difficulty`, it rises from 1 on Monday to 5 on Sunday. A `salt` gives a series of
    your own. `limit` bounds the search for a deal's par, and changes nothing else.
    `theme` picks the main theme of an endgame of edition 2. Raises NoPuzzleError.
    """
    table = {"players": players, **options}
    series = series_of(kind, difficulty, salt, edition, rules, table, theme)
    return puzzle_of(series, limit, day_of(date))


def puzzle_of(series: Series, limit: Limit | None, day: datetime.date) -> Puzzle:
    limit = with_defaults(limit, PAR_NODES)
    puzzle = frozen_puzzle(series, day)
    if not puzzle.optimal:
        puzzle = _with_best_par(puzzle, limit)
    left = puzzle.game.state.enemies - puzzle.defeat if puzzle.defeat else 0
    if puzzle.game.play(*puzzle.line).state.enemies != left:
        raise AssertionError(f"the line for {day} does not win")
    return puzzle


def _with_best_par(puzzle: Puzzle, limit: Limit) -> Puzzle:
    from ..solver.analysis.solve import solve

    best = solve(puzzle.game.state, "shortest", limit)
    if best.verdict is Verdict.WINNABLE and (best.flips, best.turns) <= (puzzle.flips, puzzle.par):
        return replace(puzzle, line=best.line, optimal=best.optimal)
    return puzzle
