"""Solving every deal of a range of seeds."""

import json
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from ...engine.errors import OptionError, one_of, quoted
from ...engine.variants import DEFAULT_RULES, rule_set
from ...engine.version import VERSION
from ..analysis.solve import check_prove, solve
from ..limit import Limit, with_defaults
from ..parallel.ordered_map import (
    as_completed,
    checked_workers,
    in_order,
    local_executor,
    ordered_map,
)
from ..protocol import GameProtocolError, GameState
from ..solution import Goal, Solution
from .own_deals import OWN_RULES, Deal, name_of, own_deal
from .records import SURVEY_FORMAT, FileName, Outcome, Settings, outcome_of, survey_line
from .seed_ranges import checked_seeds, uncovered
from .store import SurveyFile, check_resume, run_into
from .summary import Summary

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class SurveySpec:
    """What a survey asks of each deal. Make one with `question`."""

    rules: str
    table: Mapping[str, Any]
    """`players`, and each option that differs from its default."""
    goal: Goal
    limit: Limit
    prove: bool = False
    deal: Deal | None = None

    def answer(self, seed: int) -> tuple[int, Solution[Any]]:
        if self.deal is None:
            return seed, self._solve(rule_set(self.rules).deal(seed, self.table))
        try:
            return seed, self._solve(own_deal(self.deal, seed))
        except GameProtocolError as error:
            raise GameProtocolError(f"seed {seed}: {error}") from error.__cause__

    def _solve(self, position: GameState[Any]) -> Solution[Any]:
        return solve(position, self.goal, self.limit, prove=self.prove)


def question(
    rules: str,
    options: Mapping[str, Any],
    goal: Goal | str,
    limit: Limit | None,
    prove: bool,
    deal: Deal | None,
) -> SurveySpec:
    """Checks everything now, so that no worker has to."""
    with_defaults(limit, 1)
    check_prove(prove, goal := one_of("goal", goal, Goal))
    if deal is None:
        found = rule_set(rules)
        found.require("survey")
        rules, table = found.name, found.table_of(found.deal(0, options))
    elif not callable(deal):
        raise OptionError(f"deal must be a function from a seed to a position, not {quoted(deal)}")
    elif (rules, options) != (DEFAULT_RULES, {"players": 1}):
        raise OptionError("deal makes the positions, so it goes with no rules, players or options")
    else:
        rules, table = OWN_RULES, {"players": 1, "deal": name_of(deal)}
    return SurveySpec(rules, table, goal, limit or Limit(), prove, deal)


def survey(
    seeds: range,
    goal: Goal | str = Goal.WIN,
    limit: Limit | None = None,
    *,
    players: int = 1,
    rules: str = DEFAULT_RULES,
    deal: Deal | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    prove: bool = False,
    **options: object,
) -> Generator[tuple[int, Solution[Any]], None, None]:
    """Each seed with the solution of its deal, in seed order, as they are found.

    `limit` and `prove` are for each deal, as in `solve`, and `options` are table options. For a
    game of your own, give `deal`: a function from a seed to a position.

    The work goes to `workers` processes (by default one for each core), or to the Dask cluster at
    the address `scheduler`.
    A script that uses several processes needs the usual `if __name__ == "__main__":` guard.
    """
    asked = question(rules, {"players": players, **options}, goal, limit, prove, deal)
    return over_seeds(asked.answer, seeds, workers, scheduler)


def run_survey(
    seeds: range,
    out: FileName | None = None,
    goal: Goal | str = Goal.WIN,
    limit: Limit | None = None,
    *,
    resume: bool = False,
    line: bool = True,
    players: int = 1,
    rules: str = DEFAULT_RULES,
    deal: Deal | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    prove: bool = False,
    progress: Callable[[Summary, str], object] | None = None,
    **options: object,
) -> Summary:
    """Like `survey`, but writes the survey file `out`, and returns the summary.

    A file that exists is never overwritten; `resume` goes on with it. Without `line`, records
    leave out their lines of play. `progress` gets the summary so far with each new record, as
    JSON text, and once with no text before the first.

    With `prove`, records come as their proofs end, so that a stop loses only those under way.
    """
    check_resume(resume, out)
    check_executor(workers, scheduler)
    asked = question(rules, {"players": players, **options}, goal, limit, prove, deal)
    summary = Summary(settings := _settings_of(asked, checked_seeds(seeds).start, line))
    solving, report = partial(_record_of, asked, line), progress or (lambda *_: None)

    def start(file: SurveyFile) -> Generator[tuple[Outcome, str], None, None]:
        left = file.begin(settings, seeds, resume, survey_line, summary.add)
        report(summary, "")
        if prove:
            return over_slow_seeds(solving, uncovered(seeds, summary.seeds), workers, scheduler)
        return over_seeds(solving, left, workers, scheduler)

    def on_written(result: tuple[Outcome, str]) -> None:
        summary.add(result[0])
        report(summary, result[1])

    run_into(out, "survey", start, lambda result: result[1], on_written)
    return summary


def _settings_of(asked: SurveySpec, first_seed: int, with_line: bool) -> Settings:
    """The last seed is no setting: a survey may be resumed with a longer range."""
    return {
        "survey": SURVEY_FORMAT,
        "version": VERSION,
        "first_seed": str(first_seed),
        "rules": asked.rules,
        **asked.table,
        "goal": asked.goal.value,
        **({"prove": True} if asked.prove else {}),
        **vars(asked.limit),
        "with_line": with_line,
    }


def _record_of(asked: SurveySpec, with_line: bool, seed: int) -> tuple[Outcome, str]:
    """Solve a deal. The worker makes the JSON too, to spare the one process that writes."""
    record = {"seed": str(seed), **asked.answer(seed)[1].to_dict()}
    if not with_line:
        del record["line"]
    return outcome_of(record), json.dumps(record)


def over_seeds(
    function: Callable[[int], _Result], seeds: range, workers: int | None, scheduler: str | None
) -> Generator[_Result, None, None]:
    seeds = checked_seeds(seeds)
    check_executor(workers, scheduler)
    if scheduler is None:
        return ordered_map(function, seeds, workers)
    from ..parallel.cluster import Cluster

    return in_order(Cluster(function, scheduler), seeds)


def over_slow_seeds(
    function: Callable[[int], _Result],
    seeds: Iterable[int],
    workers: int | None,
    scheduler: str | None,
) -> Generator[_Result, None, None]:
    """Each result as soon as it is there, whatever the order."""
    if scheduler is None:
        executor = local_executor(function, checked_workers(workers))
        return as_completed(executor, seeds) if executor else (function(seed) for seed in seeds)
    from ..parallel.cluster import Cluster

    return as_completed(Cluster(function, scheduler), seeds)


def check_executor(workers: int | None, scheduler: str | None) -> None:
    checked_workers(workers)
    if workers is not None and scheduler is not None:
        raise OptionError("give workers or scheduler, not both: a cluster has its own workers")
