"""Fits the curves to the fair player's own games, by logistic regression on lambda-returns."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..fair.curve import Curve, Forecast, terms
from ..fair.network import TeamNet
from ..fair.player import Decision
from ..fair.solo.value_net import SoloNet
from .dealers import Dealer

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


def episodes(dealer: Dealer, net: TeamNet | SoloNet | None) -> Iterator[Episode]:
    """Of each medal that the table allows, as the player takes a game to its end."""
    said: list[list[Forecast]] = []
    while (decision := Decision(dealer.seen(), net=net)).best:
        said += [] if decision.line else [decision.forecasts()]
        dealer.play(decision.best)
    end = dealer.state
    for flips in range(end.options.flips + 1):
        yield [forecasts[flips] for forecasts in said], not end.enemies and end.flips <= flips
