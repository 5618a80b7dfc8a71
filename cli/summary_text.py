"""Surveys, self-play and comparisons in words."""

import sys
from collections.abc import Iterator
from typing import TextIO

import click

from ..engine.text import counted
from ..solver.shares import Share
from ..solver.solution import Verdict
from ..solver.survey.comparison import TITLES, Comparison
from ..solver.survey.records import Outcome
from ..solver.survey.score import Score
from ..solver.survey.summary import Summary
from .arguments import OUTPUT_FILE
from .command import wants_json
from .text import wrapped

_MOST_SEEDS = 50

csv_option = click.option(
    "--csv",
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Write a row for each deal: to FILE, or else in place of the usual output.",
)


def csv_target(given: str | None) -> str | TextIO | None:
    if given == "-" and wants_json():
        raise click.UsageError("--csv needs a FILE beside --json")
    if given is None or given == "-":
        return given and sys.stdout
    return str(OUTPUT_FILE.convert(given, None, None))


def outcome_line(outcome: Outcome, width: int, with_bound: bool) -> str:
    if outcome.verdict is Verdict.WINNABLE:
        flips = f", {counted(outcome.flips, 'flip')}" if outcome.flips else ""
        detail = counted(outcome.turns, "turn") + flips
        if with_bound:
            detail += ", optimal" if outcome.optimal else f", at least {outcome.least_turns} turns"
    else:
        detail = f"defeats {outcome.defeated}"
    return f"{outcome.seed:>{width}}  {outcome.verdict:<10}  {detail}"


def summary_lines(summary: Summary) -> Iterator[str]:
    yield summary.heading
    if not summary.deals:
        return
    width = len(f"{summary.deals:,}")

    def row(label: str, count: int, share: Share | None = None) -> str:
        text = f"{label:<11}{count:>{width},}  {count / summary.deals:>8.3%}"
        if share is None:
            return text
        return text + "  (95% interval {:.3%} to {:.3%})".format(*share.interval)

    yield row("Winnable", summary.winnable.sure, summary.winnable)
    for medal, share in summary.medals.items():
        unsure = f", and {share.unsure:,} undecided" if share.unsure else ""
        yield row(f"  {medal}", share.sure, share) + unsure
    for verdict in summary.listed:
        yield row(verdict.title(), summary.verdicts[verdict])
    for verdict, seeds in summary.listed.items():
        yield from _seed_lines(verdict.title(), seeds, summary.verdicts[verdict])
    if summary.fewest_turns:
        yield from _length_lines(summary)


def _seed_lines(name: str, seeds: list[int], total: int) -> Iterator[str]:
    if seeds:
        listed = " ".join(map(str, sorted(seeds)[:_MOST_SEEDS]))
        rest = f" and {total - _MOST_SEEDS:,} more" if total > _MOST_SEEDS else ""
        yield from wrapped(f"{name} seeds: {listed}{rest}", indent=2)


def _length_lines(summary: Summary) -> Iterator[str]:
    yield from ("", "Turns  Optimal     Open")
    for turns, (optimal, left_open) in summary.fewest_turns.items():
        yield f"{turns:>5}  {optimal:>7,}  {left_open:>7,}"
    wins = summary.winnable.sure
    if unproved := sum(left_open for _, left_open in summary.fewest_turns.values()):
        yield f"Not proved optimal: {unproved:,} of {counted(wins, 'win')} ({unproved / wins:.1%})."
        yield f"The mean line is {summary.mean_gap:.2f} turns above its bound."
        yield from _seed_lines("Open", summary.open_seeds, unproved)


def score_lines(score: Score) -> Iterator[str]:
    for name, share in score.shares.items():
        low, high = share.interval
        counts = f"{name.title():<8}{share.sure:>7,}  {share.sure / max(share.deals, 1):6.1%}"
        yield f"{counts}  (95% interval {low:.1%} to {high:.1%})"


def comparison_lines(found: Comparison) -> Iterator[str]:
    yield found.heading
    width = max(map(len, [*found.names, *(TITLES[measure][:-2] for measure in found.measures)]))
    columns = f"{'Share':>6}  {'95% interval':<16}  {'Points more than the first':<26}"
    for measure in found.measures:
        yield from ("", f"{TITLES[measure]:<{width + 2}}  {columns}")
        for table, name in enumerate(found.names):
            if (share := found.share(table, measure)) is None:
                continue
            interval = "{:.1%} to {:.1%}".format(*share.interval)
            line = f"  {name:<{width}}  {share.sure / share.deals:>6.1%}  {interval:<16}  "
            if change := found.difference(table, measure):
                points = (100 * number for number in (change.share, *change.interval))
                line += "{:>+6.1f} ({:+.1f} to {:+.1f})".format(*points)
            yield f"{line}{f'  {share.unsure:,} undecided' if share.unsure else ''}".rstrip()
