import math
from itertools import product
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st

from regicide import Game
from regicide.solver.fair.curve import Curve, Forecast
from regicide.solver.fair.player import Decision
from regicide.solver.fair.shipped import FOLDER, load_curves, shipped_curves
from regicide.solver.training.calibration import fitted_curves
from regicide.solver.training.dealers import DEALERS, spoil
from regicide.solver.training.fair_nets import main

ratings = st.floats(0, 1)


@given(st.sampled_from(sorted(shipped_curves())), st.integers(1, 12), ratings, ratings)
@example("house", 1, 1e-200, 6e-8)
def test_a_better_rating_never_has_a_lower_chance(name, enemies, one, other):
    low, high = (shipped_curves()[name].chance(rating, enemies) for rating in sorted((one, other)))
    assert 0 <= low <= high <= 1


@pytest.mark.parametrize("trace", [1, 0.5])
def test_the_fit_finds_the_curve_that_made_the_outcomes(trace):
    truth, random = Curve(0.6, -1.5, 1.2, 2.5), Random(0)

    def story():
        forecast = Forecast("one", random.uniform(0.05, 0.95), random.randint(1, 12))
        return [forecast] * 2, random.random() < truth.chance(*forecast[1:])

    fitted = fitted_curves([story() for _ in range(10_000)], trace)
    for place in product((0.1, 0.3, 0.5, 0.7, 0.9), (1, 12)):
        assert fitted["one"].chance(*place) == pytest.approx(truth.chance(*place), abs=0.03)


def test_the_training_command_writes_every_file(tmp_path, monkeypatch):
    monkeypatch.setattr("regicide.solver.training.fair_nets._seeds", lambda count: range(2))
    result = CliRunner().invoke(main, [str(tmp_path), "--games", "300"], catch_exceptions=False)
    assert result.exit_code == 0
    assert {path.name for path in tmp_path.glob("*.bin")} == {
        it.name for it in FOLDER.glob("*.bin")
    }
    curves = load_curves(tmp_path)
    assert curves.keys() == shipped_curves().keys()
    assert all(math.isfinite(weight) for curve in curves.values() for weight in curve)


@pytest.mark.parametrize("sight", DEALERS)
def test_a_spoilt_game_is_in_doubt_to_the_player_who_sees_it(sight):
    dealers = {seed: DEALERS[sight](Game.from_seed(seed, jesters=0).state) for seed in range(6)}
    spoilt = [dealer for seed, dealer in dealers.items() if spoil(dealer, seed)]
    doubts = [0.03 < Decision(dealer.seen()).prospect.win < 0.9 for dealer in spoilt]
    assert sum(doubts) > len(doubts) / 2 > 1
