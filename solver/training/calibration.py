"""Fits a curve to the outcomes of the fair player's games."""

from collections.abc import Iterable, Iterator

import numpy as np

from ...engine.core.board import Generator
from ...engine.hidden.observer import Observer
from ...engine.official.options import Options
from ...engine.official.state import dealt_state
from ..fair.curve import Curve, terms
from ..fair.network import FairNet
from ..fair.racing import race
from ..limit import Limit

_GREEDY = Limit(nodes=1)

Forecast = tuple[tuple[float, ...], bool]


def fitted_curve(tables: Iterable[tuple[FairNet, Options]], seeds: range) -> Curve:
    """A logistic regression, by Newton's method."""
    found = [f for net, table in tables for seed in seeds for f in _forecasts(net, table, seed)]
    given, won = map(np.array, zip(*found, strict=True))
    weights = np.zeros(len(Curve._fields))
    for _ in range(30):
        said = 1 / (1 + np.exp(-given @ weights))
        # The identity pulls a little towards 0, which keeps a tiny sample from diverging.
        curvature = given.T * (said * (1 - said)) @ given + np.identity(len(weights))
        weights += np.linalg.solve(curvature, given.T @ (won - said) - weights)
    return Curve(*(round(float(weight), 3) for weight in weights))


def _forecasts(net: FairNet, options: Options, seed: int) -> Iterator[Forecast]:
    """Of a game that the player takes over once careless moves have put it in doubt.

    Left to itself it is seldom in doubt, which would leave most of the curve without data.
    """
    state, dice = dealt_state(seed, options), Generator(~seed % 2**64)
    observers = [Observer(state, seat + 1) for seat in range(options.players)]
    careless_from, doubt = 12 - dice.next() % 11, 0.5 + dice.next() % 50 / 100
    in_charge, said = False, []
    while ranked := race(net, view := observers[state.seat - 1].view(), _GREEDY):
        in_charge |= ranked[0][1] < doubt
        move, rating = (race(net, view) if in_charge else ranked)[0]
        if in_charge and 0 < rating < 1:
            said.append(terms(rating, state.enemies))
        if not in_charge and state.enemies <= careless_from:
            move = ranked[dice.next() % min(len(ranked), 4)][0]
        state = state.apply(move)
        for observer in observers:
            observer.follow(state)
    return ((given, not state.enemies) for given in said)
