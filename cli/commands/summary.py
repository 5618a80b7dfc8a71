"""`regicide summary`."""

import sys
from collections.abc import Iterable

import click

from ...solver.survey.score import Score
from ...solver.survey.summarise import summarise
from ..arguments import OUTPUT_FILE
from ..command import Reply, command, note
from ..summary_text import csv_option, csv_target, score_lines, summary_lines


@command(
    examples="""
    regicide summary solo.jsonl
    regicide summary part-*.jsonl --plot solo.png
    regicide summary games.jsonl --csv games.csv
    """,
)
@click.argument(
    "files",
    nargs=-1,
    type=click.Path(allow_dash=True, readable=False),
    metavar="FILE...",
)
@click.option("--plot", type=OUTPUT_FILE, help="Draw a plot: a .png, .svg or .pdf file.")
@csv_option
def summary(files: tuple[str, ...], plot: str | None, csv: str | None) -> Reply | None:
    """Count the results of survey or self-play files, with 95% intervals.

    The files must have the same settings, and no seed in common. - is standard input.
    """
    if csv and (not files or csv.lower().endswith((".jsonl", ".json"))):
        files, csv = (csv, *files), "-"  # As in `summary --csv solo.jsonl`.
    opened = (sys.stdin.buffer if name == "-" and sys.stdin else name for name in files)
    found = summarise(*opened, csv=csv_target(csv), plot=plot)
    for name in found.torn:
        note(f"{name}: skipped the last line, which is not whole.")

    def text() -> Iterable[str]:
        return (
            [found.heading, *score_lines(found)]
            if isinstance(found, Score)
            else summary_lines(found)
        )

    return None if csv == "-" else Reply(found.to_dict(), text)
