"""`regicide survey`."""

from contextlib import ExitStack, closing
from functools import partial
from typing import Any

import click

from ...engine.variants import RuleSet
from ...solver.limit import Limit
from ...solver.solution import Verdict
from ...solver.survey.records import record_of, settings_of
from ...solver.survey.store import opened_survey
from ...solver.survey.summary import Summary
from ...solver.survey.survey import check_executor, over_seeds, question
from ..arguments import (
    OUTPUT_FILE,
    goal_choice,
    limits,
    seed_range,
    solve_nodes,
    table_options,
    worker_count,
)
from ..command import command, note, say, wants_json
from ..progress import progress_bar
from ..summary_text import outcome_line, summary_lines


@command(
    examples="""
    regicide survey --seeds 0..999 --players 2
    regicide survey --seeds 0..99999 --goal medal --no-line --out solo.jsonl --resume
    regicide survey --seeds 0..999999 --scheduler tcp://127.0.0.1:8786 --out solo.jsonl
    """,
)
@seed_range
@goal_choice("win")
@click.option("--out", type=OUTPUT_FILE, help="Write a survey file. It is never overwritten.")
@click.option("--resume", is_flag=True, help="Go on with the file of --out, or start it.")
@click.option("--no-line", is_flag=True, help="Leave the lines of play out of the records.")
@worker_count
@click.option("--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
@limits(solve_nodes)
@table_options
def survey(
    seeds: range,
    goal: str,
    out: str | None,
    resume: bool,
    no_line: bool,
    workers: int | None,
    scheduler: str | None,
    limit: Limit,
    rules: RuleSet[Any],
    options: dict[str, Any],
) -> None:
    """Solve every deal in a range of seeds, on all cores.

    Prints a line for each seed, in order, then a summary; with --out, only the summary. With
    --json it prints a record for each seed, one a line.
    """
    if resume and out is None:
        raise click.UsageError("--resume needs --out FILE, the file to go on with")
    check_executor(workers, scheduler)
    asked = question(rules.name, options, goal, limit)
    summary = Summary(settings := settings_of(asked, seeds.start, not no_line))
    as_json, width = wants_json(), len(str(seeds[-1]))
    with ExitStack() as stack:
        file = None if out is None else stack.enter_context(opened_survey(out))
        left = file.begin(settings, seeds, resume, summary.add) if file else seeds
        try:
            records = over_seeds(partial(record_of, asked, not no_line), left, workers, scheduler)
            stack.enter_context(closing(records))
            advance = stack.enter_context(progress_bar("Deals", len(seeds), summary.deals))
            remark = ""
            for outcome, record in records:
                if file:
                    file.append(record)
                summary.add(outcome)
                if as_json or not file:
                    say(record if as_json else outcome_line(outcome, width))
                if outcome.verdict is not Verdict.WINNABLE:
                    remark = ", ".join(f"{summary.verdicts[v]:,} {v}" for v in summary.listed)
                advance(1, remark)
        except KeyboardInterrupt:
            stack.close()
            advice = f"; --resume goes on with {out}" if out else ""
            note(f"Interrupted after {summary.deals:,} of {len(seeds):,} deals{advice}.")
            raise
    if not as_json:
        say("\n".join([*([] if file else [""]), *summary_lines(summary)]))
