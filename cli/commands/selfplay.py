"""`regicide selfplay`."""

from typing import Any

import click

from ...api import commands
from ...engine.text import counted
from ...engine.variants import RuleSet, table_text
from ...solver.fair.player import DEFAULT_NODES
from ...solver.limit import Limit
from ...solver.survey.selfplay import run_selfplay
from ..arguments import (
    OUTPUT_FILE,
    flags,
    limits,
    seed_range,
    table_options,
    worker_count,
)
from ..command import Reply, command, interruptible
from ..progress import progress_bar
from ..summary_text import score_lines


@command(
    examples="""
    regicide selfplay --seeds 0..999
    regicide selfplay --seeds 0..99 --players 3 --out games.jsonl
    """,
)
@seed_range
@click.option("--out", type=OUTPUT_FILE, metavar="FILE", help="Write a game file on each line.")
@flags(commands.hint, "goal")
@worker_count
@limits(DEFAULT_NODES)
@table_options
def selfplay(
    seeds: range,
    out: str | None,
    goal: str | None,
    workers: int | None,
    limit: Limit,
    rules: RuleSet[Any],
    options: dict[str, Any],
) -> Reply:
    """Let the fair player, which sees only what its seat sees, play a range of deals.

    Limits are for each move. Ctrl-C gives the score so far.
    """
    table = rules.table_of(rules.deal(0, options))
    with progress_bar("Playing", len(seeds)) as advance, interruptible() as stop:
        asked = {"limit": limit, "goal": goal, "workers": workers, "stop": stop, **options}
        score = run_selfplay(
            seeds, out, progress=lambda score: advance(1, f"{score.wins:,} won"), **asked
        )

    heading = f"{counted(score.games, 'game')}, {table_text(rules.name, table)}"
    return Reply(score.to_dict(), lambda: [heading, *score_lines(score)])
