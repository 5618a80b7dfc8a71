"""`regicide compare`."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import click

from ...api import inputs
from ...engine.errors import OptionError, quoted
from ...engine.variants import DEFAULT_RULES, all_rule_sets
from ...solver.limit import Limit
from ...solver.survey.compare import MAX_TABLES, By
from ...solver.survey.compare import compare as compare_tables
from ..arguments import OUTPUT_FILE, WHOLE_NUMBER, limits, seed_range, solve_nodes, worker_count
from ..command import Reply, command
from ..progress import survey_bar
from ..summary_text import comparison_lines, csv_option, csv_target

_RULES = [rules for rules in all_rule_sets() if "survey" not in rules.lacks]
_KINDS = {"players": int} | {o.name: o.kind for rules in _RULES for o in rules.options}
_TRUTH = {"no": False, "false": False, "off": False, "yes": True, "true": True, "on": True}


def _lists_of_values(callback: Callable[..., Any]) -> Callable[..., Any]:
    for name, kind in reversed(_KINDS.items()):
        sample = "no,yes" if kind is bool else "N,..." if kind is int else "WORD,..."
        helps = inputs.TABLE_OPTIONS.get(name, {}).values()
        text = next((option.help for option in helps), "1 to 4.")
        text += f" Some of {', '.join(kind)}." if isinstance(kind, tuple) else ""
        alone: dict[str, Any] = {"is_flag": False, "flag_value": "yes"} if kind is bool else {}
        flag = click.option(inputs.flag_of(name), multiple=True, metavar=sample, help=text, **alone)
        callback = flag(callback)
    return callback


@command(
    examples="""
    regicide compare --seeds 0..999 --hand-size 8,7,6
    regicide compare --seeds 0..999 --players 2..4 --overpay no,yes --by both --plot teams.png
    regicide compare --seeds 0..9999 --jesters 0..2 --out flips.jsonl --resume --csv flips.csv
    """
)
@seed_range
@click.option(
    "--by",
    type=click.Choice([by.value for by in By], case_sensitive=False),
    default="solver",
    show_default=True,
    help="Who tries each deal: the solver, which sees every card, or the fair player.",
)
@click.option("--each", is_flag=True, help="Change one option at a time, not every combination.")
@click.option("--out", type=OUTPUT_FILE, help="Keep the results here. It is never overwritten.")
@click.option("--resume", is_flag=True, help="Go on with the file of --out, or start it.")
@csv_option
@click.option("--plot", type=OUTPUT_FILE, help="Draw a plot: a .png, .svg or .pdf file.")
@worker_count
@click.option("--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler.")
@click.option("--fair-nodes", type=WHOLE_NUMBER, help="The fair player's limit for each move.")
@limits(solve_nodes)
@click.option(
    "--rules",
    type=click.Choice([rules.name for rules in _RULES], case_sensitive=False),
    default=DEFAULT_RULES,
    show_default=True,
)
@_lists_of_values
def compare(
    seeds: range, out: str | None, csv: str | None, fair_nodes: int | None, **asked: Any
) -> Reply | None:
    """Try the same seeds at several tables, and compare how often they are won.

    Give an option several values, such as --hand-size 8,7,6 or --hand-size 6..8. Every combination
    is a table, up to 64, and each is set beside the first.
    """
    for name in _KINDS:
        if typed := asked.pop(name):
            asked[name] = [value for text in typed for value in _values(name, text)]
    asked |= {
        "csv": csv_target(csv),
        "fair_limit": None if fair_nodes is None else Limit(fair_nodes),
    }
    with survey_bar(seeds, out) as advance:
        found = compare_tables(seeds, out, progress=lambda found: advance(found.deals, ""), **asked)
    return None if csv == "-" else Reply(found.to_dict(), lambda: comparison_lines(found))


def _values(name: str, text: str) -> Iterator[object]:
    for word in re.split(r"\s*[,;]\s*|\s+", text.strip()):
        if _KINDS[name] is not int:
            yield _TRUTH.get(word.lower(), word) if _KINDS[name] is bool else word
            continue
        try:
            first, last = map(inputs.parse_whole, (word.split("..", 1) * 2)[:2])
        except OptionError:
            advice = "write values as 6,7,8 or 6..8"
            raise OptionError(
                f"{inputs.flag_of(name)} cannot be {quoted(text)}; {advice}"
            ) from None
        step = 1 if first <= last else -1
        yield from range(first, last + step, step)[: MAX_TABLES + 1]
