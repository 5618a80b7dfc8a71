import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regicide import Options
from regicide.solver.fair.curve import Curve, terms
from regicide.solver.fair.shipped import shipped_curve, shipped_net
from regicide.solver.training import calibration as _calibrating

ratings = st.floats(0, 1)


@given(st.integers(1, 4), st.integers(1, 12), ratings, ratings)
def test_a_better_rating_never_has_a_lower_chance(players, enemies, one, other):
    low, high = (shipped_curve(players).chance(rating, enemies) for rating in sorted((one, other)))
    assert 0 <= low <= high <= 1


def test_the_fit_finds_the_curve_that_made_the_outcomes(monkeypatch):
    truth, random = Curve(1.4, -0.5, 1.2), Random(0)

    def forecasts(*_):
        rating, enemies = random.uniform(0.05, 0.95), random.randint(1, 12)
        yield terms(rating, enemies), random.random() < truth.chance(rating, enemies)

    monkeypatch.setattr(_calibrating, "_forecasts", forecasts)
    assert _calibrating.fitted_curve([(None, None)], range(20_000)) == pytest.approx(
        truth, abs=0.15
    )


def test_a_few_real_games_give_a_rising_curve():
    curve = _calibrating.fitted_curve([(shipped_net(1), Options(jesters=0))], range(6))
    assert curve.slope > 0
    assert all(map(math.isfinite, curve))
