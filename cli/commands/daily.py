"""`regicide daily`."""

import datetime
from collections.abc import Iterator
from typing import Any

import click

from ...api import commands
from ...engine.formats.files import write_atomically
from ...engine.game import rules_for
from ...engine.text import counted, printable
from ...engine.variants import RuleSet
from ...puzzles.daily import PAR_NODES
from ...puzzles.daily import daily as daily_puzzle
from ...puzzles.day_folder import MAX_DAYS
from ...puzzles.publishing import Publication, publish
from ...puzzles.puzzle import Puzzle
from ...puzzles.series import day_of
from ..arguments import (
    REPLACED_FILE,
    WHOLE_NUMBER,
    flags,
    limits,
    table_options,
    warn_of_empty_salt,
    worker_count,
)
from ..command import Reply, command
from ..progress import progress_bar
from ..text import line_of_play, position_lines, wrapped


@command(
    examples="""
    regicide daily
    regicide daily --kind endgame --players 2 --html today.html
    regicide daily --date 2027-01-01 --days 365 --out daily --salt "our secret"
    """
)
@flags(commands.daily)
@click.option("--html", type=REPLACED_FILE, help="Also write the puzzle as one page.")
@click.option("--title", help="The heading of the pages.")
@click.option("--days", type=WHOLE_NUMBER, help=f"1 to {MAX_DAYS:,} days to write, with --out.")
@click.option(
    "--out",
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Write JSON, pages and an index here. Days that are there already are kept.",
)
@worker_count
@table_options
@limits(f"{PAR_NODES:,}")
def daily(
    date: str | None,
    no_line: bool,
    html: str | None,
    title: str | None,
    days: int | None,
    out: str | None,
    workers: int | None,
    rules: RuleSet[Any],
    options: dict[str, object],
    **asked: Any,
) -> Reply:
    """Make the puzzle of a day, or a folder of them.

    The date, kind, table, difficulty, salt, theme and edition fix a puzzle for ever. The limits
    bound the search for a deal's par, and change nothing else.
    """
    warn_of_empty_salt(asked["salt"])
    asked |= {**options, "date": day_of(date), "rules": rules.name}
    if out is not None:
        if html is not None:
            raise click.UsageError("--out writes a page for each day; leave out --html")
        asked |= {"days": 1 if days is None else days, "title": title, "workers": workers}
        with progress_bar("Puzzles", asked["days"]) as advance:
            done = publish(
                out, line=not no_line, progress=lambda day: advance(1, str(day)), **asked
            )
        return Reply(done.to_dict(), lambda: _published(asked["date"], done))
    if days is not None:
        raise click.UsageError("--days needs --out DIR")
    puzzle = daily_puzzle(**asked)
    if html is not None:
        write_atomically(html, puzzle.to_html(line=not no_line, title=title))
    # Whoever asks for a page means to play it, so the text does not give the solution away.
    return Reply(puzzle.to_dict(line=not no_line), lambda: _text(puzzle, not (no_line or html)))


def _published(first: datetime.date, done: Publication) -> Iterator[str]:
    last = first + datetime.timedelta(done.days - 1)
    yield f"{first} to {last}: wrote {counted(done.written, 'puzzle')}, kept {done.kept:,}."
    yield f"The index is {printable(done.index)}"


def _text(puzzle: Puzzle, line: bool) -> Iterator[str]:
    yield (
        f"Daily {puzzle.kind} for {puzzle.date}, difficulty {puzzle.difficulty} of 5 "
        f"(edition {puzzle.edition})"
    )
    yield from position_lines(puzzle.game)
    yield from ("", puzzle.task)
    if line:
        if puzzle.themes:
            yield f"Themes: {', '.join(puzzle.themes)}."
        yield from line_of_play(rules_for(puzzle.game), puzzle.game.state, puzzle.line)
        if puzzle.tempting:
            yield from ("", *wrapped(f"{puzzle.idea} {puzzle.tempting.why}"))
