"""`regicide summary`."""

import sys

import click

from ...solver.survey.plot import plot_summary
from ...solver.survey.summary import summarise
from ..arguments import OUTPUT_FILE
from ..command import Reply, command, note
from ..summary_text import heading, summary_lines


@command(
    examples="""
    regicide summary solo.jsonl
    regicide summary part-*.jsonl --plot solo.png
    """,
)
@click.argument(
    "files",
    nargs=-1,
    required=True,
    type=click.Path(allow_dash=True, readable=False),
    metavar="FILE...",
)
@click.option("--plot", type=OUTPUT_FILE, help="Draw a plot: a .png, .svg or .pdf file.")
def summary(files: tuple[str, ...], plot: str | None) -> Reply:
    """Count the verdicts of survey files, with 95% intervals.

    The files must have the same settings, and no seed in common. - is standard input.
    """
    found = summarise(*(sys.stdin.buffer if name == "-" and sys.stdin else name for name in files))
    for name in found.torn:
        note(f"{name}: skipped the last line, which is not whole.")
    if plot is not None:
        plot_summary(found, heading(found), plot)
    return Reply(found.to_dict(), lambda: summary_lines(found))
