"""Each edition's puzzle for a day, with its own line. None of it depends on the solver."""

import datetime
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from ..engine.errors import RegicideError
from ..engine.game import Game
from ..engine.official.moves import decode
from ..engine.official.state import board_of
from ..engine.variants import rule_set
from .edition1.edition import FINDERS, seeds
from .edition1.endgames import winning_lines
from .edition1.found import Found
from .edition2.deals import graded_deals
from .edition2.edition import brief_for
from .edition2.endgames import Search
from .edition2.themes import themes_at
from .ideas import idea_of, tempting_move
from .puzzle import Puzzle
from .series import PuzzleKind, Series
from .themes import themes_of


class NoPuzzleError(RegicideError):
    """The table options leave no puzzle within the edition's number of tries."""


def frozen_puzzle(series: Series, day: datetime.date) -> Puzzle:
    if series.edition == 1:
        return _first_edition(series, day)
    return (_blind_deal if series.kind is PuzzleKind.DEAL else _themed_endgame)(series, day)


def _first_edition(series: Series, day: datetime.date) -> Puzzle:
    find, tries = FINDERS[series.rules, series.kind]
    found = find(islice(_deals(series, day, series.table), tries), series.grade_on(day))
    if not found:
        raise _nothing(series, day, f" in {tries:,} tries")
    puzzle = _puzzle(series, day, series.table, found)
    if series.kind is PuzzleKind.DEAL:
        return puzzle
    start = puzzle.game.state
    return replace(puzzle, themes=themes_of(start, puzzle.line, winning_lines(start, puzzle.par)))


def _blind_deal(series: Series, day: datetime.date) -> Puzzle:
    deals, rules = _deals(series, day, _without_flips(series)), rule_set(series.rules)
    found = graded_deals(deals, lambda seed: rules.deal(seed, series.table))
    if not found:
        raise _nothing(series, day)
    return _puzzle(series, day, series.table, found[series.grade_on(day) - 1])


def _themed_endgame(series: Series, day: datetime.date) -> Puzzle:
    table = _without_flips(series)
    options = rule_set(series.rules).deal(0, table).options
    themes = [series.theme] if series.theme else themes_at(options)
    brief = brief_for(series.digest, day, series.grade_on(day), themes)
    search = Search(_deals(series, day, table), brief)
    if not (endgame := search.best()):
        if series.theme and (others := sorted(search.seen - {series.theme})):
            advice = f"the themes that it gave are {', '.join(others)}"
            raise _nothing(series, day, f" on the theme '{series.theme}'", advice)
        raise _nothing(series, day)
    line, lead_in = (tuple(map(decode, moves)) for moves in (endgame.line, endgame.lead_in))
    puzzle = _puzzle(series, day, table, Found(endgame.seed, line, lead_in))
    if puzzle.game.play(*line, *map(decode, endgame.rest)).state.enemies:
        raise AssertionError(f"the game of {day} is not won after its endgame")
    board, theme = board_of(puzzle.game.state), endgame.theme_among(brief.themes)
    return replace(
        puzzle,
        defeat=endgame.defeat,
        theme=theme,
        themes=(theme, *sorted(set(endgame.points) - {theme})),
        idea=idea_of(board, endgame.line, theme, endgame.points[theme]),
        tempting=tempting_move(board, endgame.line, endgame.defeat, endgame.points[theme]),
    )


def _without_flips(series: Series) -> dict[str, Any]:
    return {**series.table, "jesters": 0} if series.table["players"] == 1 else series.table


def _deals(series: Series, day: datetime.date, table: dict[str, Any]) -> Iterator[tuple[int, Any]]:
    rules = rule_set(series.rules)
    return ((n, rules.deal(n, table)) for n in seeds(series.digest, day, series.grade_on(day)))


def _puzzle(series: Series, day: datetime.date, table: dict[str, Any], found: Found) -> Puzzle:
    origin = Game.from_seed(found.seed, rules=series.rules, **table).play(*found.lead_in)
    puzzle = Puzzle(
        date=day,
        edition=series.edition,
        kind=series.kind,
        series=series.name,
        difficulty=series.grade_on(day),
        game=origin,
        line=origin.play(*found.line).moves[len(found.lead_in) :],
        optimal=False,
    )
    if series.kind is PuzzleKind.DEAL:
        return puzzle
    game = Game.from_state(origin.state)
    return replace(puzzle, game=game, optimal=True, turns=puzzle.par, origin=origin)


def _nothing(
    series: Series,
    day: datetime.date,
    how: str = "",
    advice: str = "choose table options nearer the standard ones",
) -> NoPuzzleError:
    table = ", ".join(f"{name} {value}" for name, value in series.table.items())
    return NoPuzzleError(
        f"no {series.kind} puzzle of difficulty {series.grade_on(day)} was found for {day}{how} "
        f"with {table}; {advice}"
    )
