"""Solving every deal of a range of seeds."""

from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from ...engine.errors import OptionError, one_of
from ...engine.variants import DEFAULT_RULES, rule_set
from ..analysis.solve import check_prove, solve
from ..limit import Limit, with_defaults
from ..parallel.ordered_map import (
    as_completed,
    checked_workers,
    in_order,
    local_executor,
    ordered_map,
)
from ..solution import Goal, Solution
from .seed_ranges import checked_seeds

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

    def answer(self, seed: int) -> tuple[int, Solution[Any]]:
        deal = rule_set(self.rules).deal(seed, self.table)
        return seed, solve(deal, self.goal, self.limit, prove=self.prove)


def question(
    rules: str, options: Mapping[str, Any], goal: Goal | str, limit: Limit | None, prove: bool
) -> SurveySpec:
    """Checks everything now, so that no worker has to."""
    found = rule_set(rules)
    found.require("survey")
    with_defaults(limit, 1)
    table = found.table_of(found.deal(0, options))
    check_prove(prove, goal := one_of("goal", goal, Goal))
    return SurveySpec(found.name, table, goal, limit or Limit(), prove)


def survey(
    seeds: range,
    goal: Goal | str = Goal.WIN,
    limit: Limit | None = None,
    *,
    players: int = 1,
    rules: str = DEFAULT_RULES,
    workers: int | None = None,
    scheduler: str | None = None,
    prove: bool = False,
    **options: object,
) -> Generator[tuple[int, Solution[Any]], None, None]:
    """Each seed with the solution of its deal, in seed order, as they are found.

    `limit` and `prove` are for each deal, as in `solve`, and `options` are table options. The work
    goes to `workers` processes (by default one for each core), or to the Dask cluster at the
    address `scheduler`.
    A script that uses several processes needs the usual `if __name__ == "__main__":` guard.
    """
    asked = question(rules, {"players": players, **options}, goal, limit, prove)
    return over_seeds(asked.answer, seeds, workers, scheduler)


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
