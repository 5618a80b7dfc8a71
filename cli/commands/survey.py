"""`regicide survey`."""

from typing import Any

import click

from ...api import commands
from ...engine.variants import RuleSet
from ...solver.solution import Goal
from ...solver.survey.summary import Summary
from ...solver.survey.survey import run_survey
from ..arguments import (
    OUTPUT_FILE,
    flags,
    limits,
    seed_range,
    solve_nodes,
    table_options,
    worker_count,
)
from ..command import command, say, wants_json
from ..progress import survey_bar
from ..summary_text import outcome_line, summary_lines


@command(
    examples="""
    regicide survey --seeds 0..999 --players 2
    regicide survey --seeds 0..99999 --goal medal --no-line --out solo.jsonl --resume
    regicide survey --seeds 0..99 --jesters 0 --goal shortest --prove --out gold.jsonl --resume
    regicide survey --seeds 0..999999 --scheduler tcp://127.0.0.1:8786 --out solo.jsonl
    """,
)
@seed_range
@flags(commands.solve, "goal", goal="win")
@click.option("--prove", is_flag=True, help="Lift the node limit, and prove each line optimal.")
@click.option("--out", type=OUTPUT_FILE, help="Write a survey file. It is never overwritten.")
@click.option("--resume", is_flag=True, help="Go on with the file of --out, or start it.")
@click.option("--no-line", is_flag=True, help="Leave the lines of play out of the records.")
@worker_count
@click.option("--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
@limits(solve_nodes)
@table_options
def survey(
    seeds: range,
    out: str | None,
    no_line: bool,
    rules: RuleSet[Any],
    options: dict[str, Any],
    **asked: Any,
) -> None:
    """Solve every deal in a range of seeds, on all cores.

    Prints a line for each seed, in order, then a summary; with --out, only the summary. With
    --json it prints a record for each seed, one a line. With --prove, seeds come as they finish.
    """
    as_json, width = wants_json(), len(str(seeds[-1]))
    by_length = asked["goal"] == Goal.SHORTEST
    with survey_bar(seeds, out) as advance:

        def show(summary: Summary, record: str) -> None:
            if record and summary.latest and (as_json or not out):
                say(record if as_json else outcome_line(summary.latest, width, by_length))
            counts = ((summary.verdicts[verdict], verdict) for verdict in summary.listed)
            advance(summary.deals, ", ".join(f"{n:,} {verdict}" for n, verdict in counts if n))

        asked = {**options, **asked, "rules": rules.name, "line": not no_line}
        summary = run_survey(seeds, out, progress=show, **asked)
    if not as_json:
        say("\n".join([*([] if out else [""]), *summary_lines(summary)]))
