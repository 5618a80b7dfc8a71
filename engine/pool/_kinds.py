"""Positions and moves that are alike: they differ only in which of some equal royals is meant.

A royal's suit does nothing, so neighbours of one rank can swap their health: the same moves are
legal under other names, and the leftmost living royal has the same attack after each.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby

from regicide.engine._cards import Card
from regicide.engine.pool._legal import Cards, Family, families
from regicide.engine.pool._moves import Action, PoolMove, make_pool_move


def court_kind(court: Cards, healths: Sequence[int]) -> Hashable:
    runs = groupby(zip(court, healths, strict=True), lambda pair: pair[0].value)
    return tuple((attack, *sorted(health for _, health in run)) for attack, run in runs)


def move_kinds(hand: Cards, court: Cards, healths: Sequence[int]) -> Iterator[tuple[PoolMove, int]]:
    """Legal moves, each with the number of legal moves that it stands for."""
    runs = [list(run) for _, run in groupby(court, lambda royal: royal.value)]
    run_of = {royal: number for number, run in enumerate(runs) for royal in run}
    for family in families(hand, court):
        yield from _spread(family, run_of, dict(zip(court, healths, strict=True)), (), 1)


def _spread(
    family: Family,
    run_of: dict[Card, int],
    healths: dict[Card, int],
    chosen: tuple[Action, ...],
    times: int,
) -> Iterator[tuple[PoolMove, int]]:
    if len(chosen) == len(family):
        yield make_pool_move(chosen), times
        return
    alike: dict[Hashable, list[Action]] = {}
    for action in family[len(chosen)]:
        royal = action.target and (run_of[action.target], healths[action.target])
        alike.setdefault((royal, action.mill), []).append(action)
    for action, *others in alike.values():
        left = healths
        if action.target:
            left = {**healths, action.target: max(0, healths[action.target] - action.damage)}
        yield from _spread(family, run_of, left, (*chosen, action), times * (1 + len(others)))
