"""Surveys in words."""

from collections.abc import Iterator

from ..solver.solution import Verdict
from ..solver.survey.records import Outcome
from ..solver.survey.seed_ranges import range_text
from ..solver.survey.shares import Share
from ..solver.survey.summary import Summary, question_settings
from .text import counted, printable, table_text, wrapped

_MOST_SEEDS = 50
_MOST_RANGES = 5
_NOT_OF_THE_TABLE = ("survey", "rules", "goal", "nodes", "time", "memory")


def outcome_line(outcome: Outcome, width: int) -> str:
    if outcome.verdict is Verdict.WINNABLE:
        flips = f", {counted(outcome.flips, 'flip')}" if outcome.flips else ""
        detail = counted(outcome.turns, "turn") + flips
    else:
        detail = f"defeats {outcome.defeated}"
    return f"{outcome.seed:>{width}}  {outcome.verdict:<10}  {detail}"


def heading(summary: Summary) -> str:
    ranges = [range_text(seeds) for seeds in summary.seeds[:_MOST_RANGES]]
    ranges += ["and more"] * (len(summary.seeds) > _MOST_RANGES)
    parts = [counted(summary.deals, "deal") + (f" (seeds {', '.join(ranges)})" if ranges else "")]
    if summary.settings:
        asked = question_settings(summary.settings)
        table = {key: value for key, value in asked.items() if key not in _NOT_OF_THE_TABLE}
        parts.append(table_text(str(asked.get("rules")), {"players": 1, **table}))
        parts.append(f"goal {asked.get('goal')}")
    return printable(", ".join(parts))


def summary_lines(summary: Summary) -> Iterator[str]:
    yield heading(summary)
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
        if seeds:
            more = summary.verdicts[verdict] - _MOST_SEEDS
            listed = " ".join(map(str, sorted(seeds)[:_MOST_SEEDS]))
            rest = f" and {more:,} more" if more > 0 else ""
            yield from wrapped(f"{verdict.title()} seeds: {listed}{rest}", indent=2)
