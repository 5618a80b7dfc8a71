"""`regicide selfplay`."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Any

import click

from ...engine.official.variant import MEDALS
from ...engine.variants import RuleSet
from ...solver.fair.racing import DEFAULT_NODES
from ...solver.limit import Limit
from ...solver.survey.score import Score, open_game_log
from ...solver.survey.selfplay import selfplay as fair_games
from ..arguments import OUTPUT_FILE, limits, seed_range, table_options, worker_count
from ..command import Reply, command, interruptible
from ..progress import progress_bar
from ..text import counted, table_text


@command(
    examples="""
    regicide selfplay --seeds 0..999
    regicide selfplay --seeds 0..99 --players 3 --out games.jsonl
    """,
)
@seed_range
@click.option("--out", type=OUTPUT_FILE, metavar="FILE", help="Write a game file on each line.")
@worker_count
@limits(f"{DEFAULT_NODES:,} a move, divided by the players")
@table_options
def selfplay(
    seeds: range,
    out: str | None,
    workers: int | None,
    limit: Limit,
    rules: RuleSet[Any],
    options: dict[str, Any],
) -> Reply:
    """Let the fair player, which sees only what its seat sees, play a range of deals.

    Limits are for each move. Ctrl-C gives the score so far.
    """
    table = rules.table_of(rules.deal(0, options))
    score = Score(solo=options["players"] == 1)
    with ExitStack() as stack:
        games = fair_games(seeds, limit=limit, workers=workers, **options)
        stack.enter_context(closing(games))
        log = stack.enter_context(open_game_log(out)) if out else None
        advance = stack.enter_context(progress_bar("Playing", len(seeds)))
        stop = stack.enter_context(interruptible())
        for game in games:
            if log:
                print(json.dumps(game.to_dict()), file=log, flush=True)
            score.add(game.state)
            advance(1, f"{score.wins:,} won")
            if stop.is_set():
                break

    def share(label: str, count: int) -> str:
        low, high = score.interval(count)
        rate = count / max(score.games, 1)
        return f"{label:<8}{count:>7,}  {rate:6.1%}  (95% interval {low:.1%} to {high:.1%})"

    def text() -> Iterator[str]:
        yield f"{counted(score.games, 'game')}, {table_text(rules.name, table)}"
        yield share("Won", score.wins)
        if score.solo:
            yield from (share(medal.title(), score.medals[medal]) for medal in MEDALS)

    return Reply(score.to_dict(), text)
