"""A paired comparison: the same seeds at several tables, by the solver or the fair player."""

import json
import math
import os
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any, TextIO

from ...engine.base import Status
from ...engine.errors import OptionError, one_of, quoted
from ...engine.official.variant import OFFICIAL
from ...engine.variants import DEFAULT_RULES, RuleSet, rule_set
from ...engine.version import VERSION
from ..analysis.solve import solve
from ..limit import Limit, with_defaults
from ..solution import Goal, Verdict
from .comparison import Comparison, Results
from .plot import check_plot, plot_comparison
from .records import FileName, Settings, SurveyFileError, checked_format, seed_of
from .rows import Row, csv_rows
from .seed_ranges import checked_seeds
from .selfplay import fair_game
from .store import SurveyFile, check_resume, run_into
from .survey import check_executor, over_seeds

MAX_TABLES = 64
COMPARISON_FORMAT = 1

# The keys of a table's result, with the values that each may take. A team has no gold.
_COUNT, _TRUTH = range(13), (True, False)
_SOLVED: dict[str, Any] = {"verdict": tuple(Verdict), "gold": (*_TRUTH, None), "defeated": _COUNT}
_PLAYED: dict[str, Any] = {"won": _TRUTH, "won_gold": _TRUTH, "fair_defeated": _COUNT}


class By(StrEnum):
    SOLVER = "solver"
    FAIR = "fair"
    BOTH = "both"


def compare(
    seeds: range,
    out: FileName | None = None,
    *,
    by: str = "solver",
    each: bool = False,
    limit: Limit | None = None,
    fair_limit: Limit | None = None,
    resume: bool = False,
    csv: FileName | TextIO | None = None,
    plot: FileName | None = None,
    rules: str = DEFAULT_RULES,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[Comparison], object] | None = None,
    **options: object,
) -> Comparison:
    """Try the same seeds at several tables, such as those of `hand_size=[6, 7, 8]`.

    `options` are `players` and table options, each one value or a list. Every combination is a
    table; with `each`, one list at a time changes the table that the single values give. `by` is
    `solver`, `fair` or `both`. `limit` is for each deal of the solver, and `fair_limit` for each
    move of the fair player, which takes `limit` if it plays alone. `out`, `resume`, `workers` and
    `scheduler` are as for `run_survey`, and `csv` and `plot` as for `summarise`.
    """
    check_resume(resume, out)
    check_executor(workers, scheduler)
    known, who = rule_set(rules), one_of("by", by, By)
    known.require("survey", *(() if who is By.SOLVER else ["--fair"]))
    fair_limit = fair_limit or (limit if who is By.FAIR else None)
    for given in (limit, fair_limit):
        with_defaults(given, 1)
    varied, tables = _tables(known, options, each)
    asked = _Spec(known.name, tables, who, limit or Limit(), fair_limit or Limit())
    found = Comparison(asked.settings(checked_seeds(seeds).start), varied)
    _check_outputs(out, csv, plot)
    columns = [_columns(known, table, options) for table in tables]
    report = progress or (lambda _: None)
    with csv_rows(csv) as write:

        def add(results: Results) -> None:
            found.add(results)
            for row in asked.rows(results, columns) if write else ():
                write(row)  # type: ignore[misc]

        def start(file: SurveyFile) -> Generator[Results, None, None]:
            left = file.begin(found.settings, seeds, resume, asked.read, add)
            report(found)
            return over_seeds(asked.answer, left, workers, scheduler)

        def on_written(results: Results) -> None:
            add(results)
            report(found)

        run_into(out, "comparison", start, _line_of, on_written)
    if plot is not None:
        plot_comparison(found, plot)
    return found


def _line_of(results: Results) -> str:
    return json.dumps({"seed": str(results.seed), "tables": results.tables})


@dataclass(frozen=True)
class _Spec:
    """What is asked of each seed. It goes to the workers."""

    rules: str
    tables: list[dict[str, Any]]
    by: By
    limit: Limit
    fair_limit: Limit

    def settings(self, first_seed: int) -> Settings:
        return {
            "compare": COMPARISON_FORMAT,
            "version": VERSION,
            "first_seed": str(first_seed),
            "rules": self.rules,
            "tables": self.tables,
            "by": self.by.value,
            **vars(self.limit),
            **{f"fair_{key}": value for key, value in vars(self.fair_limit).items()},
        }

    def answer(self, seed: int) -> Results:
        return Results(seed, [self._result(seed, table) for table in self.tables])

    def read(self, data: object) -> Settings | Results:
        """A line of a comparison's file."""
        if isinstance(data, dict) and "compare" in data:
            checked_format(data, "compare", COMPARISON_FORMAT)
            return data
        results = data.get("tables") if isinstance(data, dict) else None
        if not isinstance(data, dict) or not isinstance(results, list):
            raise SurveyFileError("this is neither the settings nor a record of a comparison")
        if len(results) != len(self.tables) or not all(map(self._fits, self.tables, results)):
            raise SurveyFileError("this record does not fit the tables of the comparison")
        return Results(seed_of(data), results)

    def rows(self, results: Results, columns: list[Row]) -> Iterator[Row]:
        keys = [key for key in {**_SOLVED, **_PLAYED} if any(key in at for at in results.tables)]
        for table, found in zip(columns, results.tables, strict=True):
            yield {"seed": str(results.seed), **table, **{key: found.get(key) for key in keys}}

    def _keys(self, table: Mapping[str, Any]) -> dict[str, Any]:
        keys = {**_SOLVED} if self.by is By.SOLVER else {**_PLAYED}
        keys = {**_SOLVED, **_PLAYED} if self.by is By.BOTH else keys
        has_medals = self.rules == OFFICIAL.name and table["players"] == 1
        return {key: values for key, values in keys.items() if has_medals or "gold" not in key}

    def _fits(self, table: Mapping[str, Any], found: object) -> bool:
        keys = self._keys(table)
        if not isinstance(found, dict) or found.keys() != keys.keys():
            return False
        kinds = {key: (int,) if keys[key] is _COUNT else (bool, str, type(None)) for key in keys}
        return all(type(found[key]) in kinds[key] and found[key] in keys[key] for key in keys)

    def _result(self, seed: int, table: Mapping[str, Any]) -> dict[str, Any]:
        keys, found = self._keys(table), dict[str, Any]()
        if "verdict" in keys:
            goal = Goal.MEDAL if "gold" in keys else Goal.WIN
            solution = solve(rule_set(self.rules).deal(seed, table), goal, self.limit)
            least = solution.at_least
            gold: bool | None = None
            if solution.verdict is Verdict.WINNABLE and not solution.flips:
                gold = True
            elif solution.verdict is Verdict.UNWINNABLE or (least and least.flips):
                gold = False
            found |= {
                "verdict": solution.verdict.value,
                "gold": gold,
                "defeated": solution.defeated,
            }
        if "won" in keys:
            game = fair_game(seed, table, self.fair_limit)
            won, defeated = game.state.status is Status.WON, game.start.enemies - game.state.enemies
            found |= {
                "won": won,
                "won_gold": won and not game.state.flips,
                "fair_defeated": defeated,
            }
        return {key: found[key] for key in keys}


def _tables(
    rules: RuleSet[Any], options: Mapping[str, object], each: bool
) -> tuple[list[dict[str, object]], list[dict[str, Any]]]:
    """The options that set each table apart, and each whole table. Every value is checked."""
    given = {
        key: values[: MAX_TABLES + 1] if isinstance(values, list | tuple | range) else [values]
        for key, values in options.items()
    }
    for key in given:
        if not given[key]:
            raise OptionError(f"{key} lists no value")
    lists: dict[str, Sequence[object]] = {key: got for key, got in given.items() if len(got) > 1}
    fixed = {key: values[0] for key, values in given.items() if key not in lists}
    if not lists:
        raise OptionError("give an option several values to compare, such as --hand-size 6,7,8")
    if (sum if each else math.prod)(map(len, lists.values())) + each > MAX_TABLES:
        advice = "give fewer values" + ", or change one option at a time with --each" * (not each)
        raise OptionError(f"these values make over {MAX_TABLES} tables, the limit; {advice}")
    if each:
        changes = [{}, *({key: value} for key, values in lists.items() for value in values)]
    else:
        changes = [dict(zip(lists, values, strict=True)) for values in product(*lists.values())]
    varied, tables = [], []
    for change in changes:
        table = rules.table_of(rules.deal(0, fixed | change))
        if table not in tables:
            row = _columns(rules, table, change)
            varied.append({key: row[key] for key in change})
            tables.append(table)
        elif not (each and table == tables[0]):
            again = ", ".join(f"{key} {quoted(value)}" for key, value in change.items())
            raise OptionError(f"the table with {again} is given twice; give each value once")
    return varied, tables


def _columns(rules: RuleSet[Any], table: Mapping[str, Any], keys: Mapping[str, object]) -> Row:
    """The value that each of `keys` has at a table, be it the default."""
    state = rules.deal(0, table)
    values = {
        key: getattr(state.options if hasattr(state.options, key) else state, key)
        for key in ("players", *keys)
    }
    plain = {key: str(value) if isinstance(value, str) else value for key, value in values.items()}
    return {"rules": rules.name, **plain}


def _check_outputs(out: FileName | None, csv: object, plot: FileName | None) -> None:
    if plot is not None:
        check_plot(plot)
    named = [os.path.realpath(at) for at in (out, csv, plot) if isinstance(at, str | os.PathLike)]
    if len(set(named)) < len(named):
        raise OptionError("--out, --csv and --plot must name different files")
