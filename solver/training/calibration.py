"""Fits the curves to the fair player's own games, by logistic regression on lambda-returns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...engine.core.board import Generator
from ...engine.hidden.observer import Observer
from ...engine.official.options import Options
from ...engine.official.state import dealt_state
from ..fair.curve import Curve, terms
from ..fair.network import TeamNet
from ..fair.player import Decision
from ..fair.rollout import SURE
from ..fair.solo.value_net import SoloNet
from ..limit import Limit

_GREEDY = Limit(nodes=1)


class Forecast(NamedTuple):
    curve: str
    rating: float
    enemies: int


Episode = tuple[Sequence[Forecast], bool]
"""What was said of one aim in the course of a game, and whether it came about."""


def fitted_curves(
    episodes: Iterable[Episode], trace: float, shaping: float = 0
) -> dict[str, Curve]:
    """By Newton's method.

    With a `trace` under 1, a forecast is held against the later ones as well as the outcome,
    which takes out much of the luck.
    """
    told = [([f for f in said if 0 < f.rating < 1], won) for said, won in episodes]
    forecasts = [forecast for said, _ in told for forecast in said]
    given = np.array([terms(f.rating, f.enemies, shaping) for f in forecasts])
    names = np.array([forecast.curve for forecast in forecasts])
    weights = {str(name): np.zeros(given.shape[1]) for name in set(names)}
    chances = np.full(len(forecasts), 0.5)
    for _ in range(60):
        targets = np.array(list(_returns(told, chances.tolist(), trace)))
        for name, fit in weights.items():
            x, said, due = (column[names == name] for column in (given, chances, targets))
            # The identity pulls a little towards 0, which keeps a tiny sample from diverging.
            curvature = x.T * (said * (1 - said)) @ x + np.identity(len(fit))
            fit += np.linalg.solve(curvature, x.T @ (due - said) - fit)
            chances[names == name] = 1 / (1 + np.exp(-x @ fit))
    return {
        name: Curve._make([*(round(float(weight), 3) for weight in fit), shaping])
        for name, fit in weights.items()
    }


def _returns(
    episodes: Sequence[Episode], chances: Sequence[float], trace: float
) -> Iterator[float]:
    end = 0
    for said, won in episodes:
        start, end = end, end + len(said)
        due, found = float(won), []
        for chance in reversed(chances[start:end]):
            found.append(due)
            due = trace * due + (1 - trace) * chance
        yield from reversed(found)


def solo_episodes(net: SoloNet | None, tables: Mapping[Options, range]) -> Iterator[Episode]:
    """Of gold and of the win, in whole games. With no net, the player knows all but the heals."""
    for options, seeds in tables.items():
        for seed in seeds:
            state = dealt_state(seed, options)
            observer = Observer(state, 1)
            said: dict[int, list[Forecast]] = {flips: [] for flips in {0, options.flips}}
            while (decision := Decision(observer.view() if net else state, net=net)).best:
                for flips, forecasts in said.items():
                    rating = (
                        1 if decision.line else next(iter(decision.ratings.values()))[flips] / SURE
                    )
                    forecasts.append(Forecast(decision.curve_name(flips), rating, state.enemies))
                observer.follow(state := state.apply(decision.best))
            yield from ((said[n], not state.enemies and state.flips <= n) for n in said)


def team_episode(net: TeamNet | SoloNet, options: Options, seed: int) -> Episode:
    """Of a game that the player takes over once careless moves have put it in doubt.

    Left to itself it is seldom in doubt, which would leave most of the curve without data.
    """
    state, dice = dealt_state(seed, options), Generator(~seed % 2**64)
    observers = [Observer(state, seat + 1) for seat in range(options.players)]
    careless_from, doubt = 12 - dice.next() % 11, 0.5 + dice.next() % 50 / 100
    in_charge, said = False, []
    while ratings := Decision(view := observers[state.seat - 1].view(), _GREEDY, net=net).ratings:
        in_charge |= next(iter(ratings.values()))[0] / SURE < doubt
        ranked = list((Decision(view, net=net).ratings if in_charge else ratings).items())
        move, rating = ranked[0]
        if in_charge:
            said.append(Forecast("team", rating[0] / SURE, state.enemies))
        elif state.enemies <= careless_from:
            move = ranked[dice.next() % min(len(ranked), 4)][0]
        state = state.apply(move)
        for observer in observers:
            observer.follow(state)
    return said, not state.enemies
