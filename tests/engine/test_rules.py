"""The compiled rules against the reference figures and the plain model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regicide import Game, IllegalMoveError
from tests import model
from tests.reference import reference
from tests.strategies import endgames, played_states, seeds, tables


@pytest.mark.parametrize("case", reference("deals"), ids=lambda case: ascii(case["game"]))
def test_a_seed_gives_its_reference_deal(case):
    assert Game.from_dict(case["game"]).state.to_dict() == case["position"]


@pytest.mark.parametrize("case", reference("perft"), ids=lambda case: str(case["game"]))
def test_perft_matches_the_reference(case):
    state = Game.from_dict(case["game"]).state
    assert [state.perft(depth + 1) for depth in range(len(case["nodes"]))] == case["nodes"]


@pytest.mark.parametrize("case", reference("rules"), ids=lambda case: case["name"])
def test_rule_case(case):
    state = Game.from_dict(case["game"]).state
    expected = dict(case["expect"])
    legal = set(state.legal_moves())
    assert legal >= set(expected.pop("legal_has", ()))
    assert not legal & set(expected.pop("legal_lacks", ()))
    found = {**state.to_dict(), "status": state.status}
    assert {key: found[key] for key in expected} == expected


def assert_same_game(state, position, random):
    while True:
        assert model.from_dict(state.to_dict()) == position
        assert state.status == model.status(position)
        assert sorted(state.legal_moves()) == sorted(model.legal_moves(position))
        if not state.legal_moves():
            return
        # Leaning to short payments keeps games alive for long enough to meet every rule.
        move = min(random.choices(state.legal_moves(), k=3), key=len)
        state, position = state.apply(str(move)), model.apply(position, move)


@given(seeds, tables(), st.randoms(use_true_random=True))
def test_the_model_agrees_move_for_move_on_deals(seed, table, random):
    assert_same_game(Game.from_seed(seed, **table).state, model.deal(seed, **table), random)


@given(seeds, tables(), st.randoms(use_true_random=True))
def test_the_model_agrees_on_long_easy_games(seed, table, random):
    table = {**table, "health_bonus": -15, "attack_bonus": -10}
    assert_same_game(Game.from_seed(seed, **table).state, model.deal(seed, **table), random)


@given(endgames, st.randoms(use_true_random=True))
def test_the_model_agrees_on_endgames(state, random):
    assert_same_game(state, model.from_dict(state.to_dict()), random)


@given(played_states(), st.sampled_from(["play", "pay"]), st.data())
def test_every_other_move_is_refused_with_a_reason(state, verb, data):
    cards = data.draw(st.sets(st.sampled_from([*state.hand, "KS"]), min_size=1, max_size=4))
    for text in (f"{verb} {' '.join(sorted(cards))}", "yield", "flip"):
        if state.parse_move(text) not in state.legal_moves():
            with pytest.raises(IllegalMoveError, match=r"is illegal: \w+"):
                state.apply(text)
