import copy
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regicide import Game, OptionError, View, solve
from tests.strategies import seeds, tables

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")

from gymnasium.utils.env_checker import check_env  # noqa: E402
from pettingzoo.test import api_test, seed_test  # noqa: E402

from regicide.agents import SoloEnv, TeamEnv  # noqa: E402


@pytest.mark.filterwarnings("error")
def test_the_solo_environment_passes_gymnasiums_checker():
    check_env(gymnasium.make("Regicide-v0", jesters=1, render_mode="ansi").unwrapped)


# The checker warns of any observation with a mask in it, unless the game is one of its own.
@pytest.mark.filterwarnings("error", "ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_team_environment_passes_pettingzoos_checkers(players):
    api_test(TeamEnv(players), num_cycles=200)
    seed_test(lambda: TeamEnv(players))


def seen_by_each(env):
    if isinstance(env, TeamEnv):
        return [tuple(env.observe(agent).values()) for agent in env.possible_agents]
    return [(env._episodes.array(0), env.action_masks())]


@settings(max_examples=40)
@given(seeds, tables(), st.booleans())
def test_an_environment_shows_what_the_views_show(seed, table, is_easy):
    table = {key: value for key, value in table.items() if not key.endswith("limit")}
    table |= {"yielding": "free"} if table.get("yielding") == "consecutive" else {}
    table |= {"health_bonus": -15, "attack_bonus": -10} if is_easy else {}
    env = (SoloEnv if table["players"] == 1 else TeamEnv)(**table)
    env.reset(seed=seed)
    state, rng = Game.from_seed(seed, **table).state, random.Random(seed)
    while True:
        for seat, (array, mask) in enumerate(seen_by_each(env), 1):
            np.testing.assert_allclose(array, state.view(seat).to_array(), atol=1e-6)
            assert (mask == state.view(seat).action_mask()).all()
        if not state.legal_moves():
            break
        move = min(rng.choices(state.legal_moves(), k=3), key=len)
        env.step(state.view().action_of(move))
        state = state.apply(move)
    assert env.game.state == state


def winning_actions(players):
    game = Game.from_seed(1, players)
    game = game.play(*solve(game, "win").line)
    return [at.view().action_of(move) for at, move in zip(game.states, game.moves, strict=False)]


def test_a_solo_win_is_rewarded_at_its_last_step():
    env = SoloEnv(enemy_reward=0.5)
    env.reset(seed=1)
    steps = [env.step(action) for action in winning_actions(1)]
    assert all(step[0] in env.observation_space for step in steps)
    assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]
    assert (steps[-1][1], sum(step[1] for step in steps)) == (1.5, 7)


def test_every_seat_gets_the_whole_reward():
    env, actions = TeamEnv(3, enemy_reward=0.5), winning_actions(3)
    env.reset(seed=1)
    earned = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, reward, is_over, _, _ = env.last()
        earned[agent] += reward
        env.step(None if is_over else actions.pop(0))
    assert earned == {"seat_1": 7, "seat_2": 7, "seat_3": 7}


def test_a_seed_fixes_the_deals_that_follow_it():
    def deals(env):
        return [(env.reset(seed=seed), env.game.seed)[1] for seed in (7, None, None)]

    for kind in (SoloEnv, TeamEnv):
        first = deals(kind())
        assert (first[0], len(set(first)), deals(kind())) == ("7", 3, first)


def test_a_copy_goes_its_own_way_and_an_illegal_action_loses():
    env = SoloEnv()
    env.step(env.reset(seed=42)[1]["action_mask"].argmax())
    twin = copy.deepcopy(env)
    _, reward, is_over, _, info = env.step(0)
    assert (reward, is_over, info["illegal"], info["action_mask"].any()) == (0, True, True, False)
    assert (twin.game, twin.action_masks().any()) == (env.game, True)
    with pytest.raises(OptionError, match="action must be"):
        twin.step(1316)


@pytest.mark.parametrize("table", [{"players": 2}, {"hand_size": 11}, {"combo_limit": 21}])
def test_a_table_that_does_not_fit_is_refused(table):
    with pytest.raises(OptionError, match=f"{next(iter(table))}|this table"):
        SoloEnv(**table)


@settings(max_examples=30)
@given(seeds, tables(), st.integers(0, 20))
def test_at_any_table_the_actions_are_the_legal_moves(seed, table, combo_limit):
    table = {**table, "combo_limit": combo_limit, "hand_size": 10, "attack_bonus": -8}
    env = (SoloEnv if table["players"] == 1 else TeamEnv)(**{**table, "overpay": False})
    env.reset(seed=seed)
    state, made = env.game.state, []
    for action in env._episodes.mask().nonzero()[0]:
        (twin := copy.deepcopy(env)).step(action)
        made += twin.game.moves
    assert sorted(made) == sorted(state.legal_moves())


def test_the_larger_sets_follow_the_fixed_numbers():
    game = Game.parse(
        "combo_limit: 20\nhand: 3C 3D 3H 3S JC JD\ntavern:\ncastle: KH\ndiscard: rest"
    )
    env = SoloEnv(combo_limit=20)
    mask = env.reset(options={"game": game})[1]["action_mask"]
    assert (env.action_space.n, SoloEnv(combo_limit=11).action_space.n) == (1367, View.ACTION_COUNT)
    assert list(mask[View.ACTION_COUNT :].nonzero()[0]) == [0, 45]
    env.step(View.ACTION_COUNT)
    assert env.game.moves == ("play 3C 3D 3H 3S",)


@pytest.mark.parametrize("players", [1, 3])
def test_an_episode_starts_from_a_game(players):
    won = Game.from_seed(1, players).play(*solve(Game.from_seed(1, players), "win").line)
    env, actions = SoloEnv() if players == 1 else TeamEnv(players), winning_actions(players)
    for left in range(1, 9):
        env.reset(options={"game": won.undo(left)})
        view = won.undo(left).state.view()
        np.testing.assert_allclose(seen_by_each(env)[view.seat - 1][0], view.to_array(), atol=1e-6)
        assert getattr(env, "agent_selection", "seat_1") == f"seat_{view.seat}"
        for action in actions[-left:]:
            (env := copy.deepcopy(env)).step(action)
        assert env.game == won
    env.reset(options={"game": won.undo(3).state})
    assert env.game.state == won.undo(3).state


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (Game.from_seed(1, jesters=0), "jesters 0.* is not this environment's"),
        (Game.from_seed(1, rules="pool"), "official rules"),
        (Game.parse("hand: AC 2C 3S 5H 7S 8D 9H 10C\nenemy: JS\ntavern: ?"), "every card known"),
        (Game.parse("hand: KC\ntavern:\ncastle: JH\ndiscard: rest\nmoves: KC"), "already won"),
        ("game.txt", "a Game or a State"),
    ],
)
def test_a_game_that_does_not_fit_is_refused(game, message):
    with pytest.raises(OptionError, match=message):
        SoloEnv().reset(options={"game": game})


def test_an_unknown_option_gets_a_warning():
    with pytest.warns(UserWarning, match="ignores the option 'jesters'") as caught:
        SoloEnv().reset(options={"jesters": 0})
    assert caught[0].filename == __file__


def test_a_reward_may_be_a_numpy_number():
    env = SoloEnv(enemy_reward=np.float32(0.5))
    env.reset(seed=1)
    assert sum(env.step(action)[1] for action in winning_actions(1)) == 7


def test_truncated_agents_retire():
    env = TeamEnv(3)
    env.reset(seed=1)
    env.truncations = dict.fromkeys(env.agents, True)
    for _ in env.agent_iter(10):
        env.step(None)
    assert env.agents == []


def test_the_state_is_what_all_the_seats_see():
    env = TeamEnv(3)
    env.reset(seed=1)
    assert env.state() in env.state_space
    assert (env.state().reshape(3, -1) == [array for array, _ in seen_by_each(env)]).all()
