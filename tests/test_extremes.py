"""Every compiled module at the ends of every option's range. `.ci/sanitize` runs this file."""

import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import regicide
from regicide import Game, Limit
from regicide.engine.core import board as _board
from regicide.engine.official.state import board_of, replaced
from regicide.puzzles.edition1.edition import FINDERS
from regicide.solver.budget import Budget
from regicide.solver.nets.shipped import load_small_net
from regicide.solver.official.greedy import GreedySearch
from regicide.solver.prover.drought import DroughtSearch
from regicide.solver.prover.problem import Problem
from regicide.solver.prover.wall import is_walled_in, walls_of
from regicide.solver.training import open_nets as _training
from regicide.solver.training.td_open import Learner
from regicide.solver.training.td_small import SmallLearner
from tests.solitaires import golf
from tests.strategies import endgames

ENDS = {
    "players": [1, 2, 4],
    "jesters": [0, 2],
    "hand_size": [1, 10],
    "health_bonus": [-15, 40],
    "attack_bonus": [-10, 0, 20],
    "yielding": ["standard", "never", "free"],
    "overpay": [False, True],
}
POOL_ENDS = {
    "players": [1, 4],
    "health": [1, 200],
    "hand_size": [1, 5],
    "health_bonus": [-9, 20],
    "shuffled_court": [False, True],
    "individual_hands": [False, True],
    "deck_out": ["continue", "lose"],
}
SMALL = Limit(nodes=30_000, memory=1)
seeds = st.sampled_from([0, 2**64 - 1]) | st.integers(0, 2**64 - 1)
few = settings(max_examples=settings().max_examples // 4)


def corners(ends):
    return st.fixed_dictionaries({key: st.sampled_from(values) for key, values in ends.items()})


def assert_solves(state, **asked):
    solution = regicide.solve(state, limit=SMALL, **asked)
    end = Game.from_state(state).play(*solution.line).state
    assert (end.status == "won") == (solution.verdict == "winnable")
    return solution


@pytest.mark.skipif(not os.environ.get("REGICIDE_SANITIZE"), reason="for .ci/sanitize only")
def test_the_build_under_test_is_sanitized():
    compiled = Path(_board.__file__).read_bytes()
    assert b"__asan_report" in compiled
    assert b"__ubsan_handle" in compiled


@given(seeds, corners(ENDS), st.sampled_from([0, 999_000]), st.data())
def test_official_searches(seed, table, heals, data):
    state = replaced(Game.from_seed(seed, **table).state, heals=heals)
    assert state.perft(2) == sum(len(state.apply(m).legal_moves()) for m in state.legal_moves())
    line = assert_solves(state).line
    assert_solves(state, goal="medal")
    later = Game.from_state(state).play(*line[: data.draw(st.integers(0, len(line)))]).state
    assert pickle.loads(pickle.dumps(later)) == later
    assert_solves(later, turns=data.draw(st.sampled_from([0, 3, 100, 1000])), count=2)
    assert (regicide.hint(later, SMALL).move is None) == (later.status != "playing")


@given(endgames)
def test_endgames(state):
    assert_solves(state)


@given(seeds, corners(ENDS), st.sampled_from([0, 2_000, 1 << 20]))
def test_the_drought_search(seed, table, memory):
    board = board_of(Game.from_seed(seed, **table).state)
    search = DroughtSearch(Problem(board, 0), Budget(SMALL), memory)
    search.run(board.enemies)
    assert board.replay(search.line).enemies == search.fewest_enemies >= search.at_least


@given(seeds, corners(ENDS))
def test_walls(seed, table):
    board = board_of(Game.from_seed(seed, **table | {"players": 1}).state)
    problem, net = Problem(board, 0), load_small_net("small-solo")
    search = GreedySearch(problem, net, Budget(SMALL), 500, wall=walls_of(problem)[-1].start)
    assert not (search.run() & bool(is_walled_in(problem, Budget(SMALL))))
    assert board.replay(search.line).enemies == search.fewest_enemies


@pytest.mark.parametrize("turns", [None, 40])
def test_a_game_of_your_own_in_little_memory(turns):
    found = regicide.solve(golf(2, depth=4), "win", Limit(nodes=20_000, memory=1), turns=turns)
    assert (found.verdict, found.stats.nodes) == ("unknown", 20_000)


@few
@given(seeds, corners(ENDS), st.randoms(use_true_random=True))
def test_views_and_the_fair_player(seed, table, random):
    game = Game.from_seed(seed, **table)
    while game.state.status == "playing" and len(game.moves) < 12:
        game = game.play(random.choice(game.state.legal_moves()))
    view = game.view()
    assert view.sample(seed).view().hand == view.hand
    assert regicide.hint(view, SMALL).move in (*view.legal_moves(), None)


@few
@given(seeds, corners(POOL_ENDS))
def test_the_pool_rules(seed, table):
    state = Game.from_seed(seed, rules="pool", **table).state
    assert state.perft(1) == state.legal_count()
    assert_solves(state)


@few
@given(seeds, corners(ENDS))
def test_training(seed, table):
    costs = dict(vars(_training.RECIPES["length-solo"]))
    del costs["tables"], costs["games"], costs["rate"]
    learner = Learner(**costs)
    before = learner.net.to_bytes()
    learner.play(board_of(Game.from_seed(seed, **table).state), 0.04)
    assert learner.net.to_bytes() != before
    small, board = SmallLearner(0.999), board_of(Game.from_seed(seed, **table).state)
    before = small.net.to_bytes()
    for _ in range(200):
        small.play(board, 0.02, 0.5)
    assert small.net.to_bytes() != before


@pytest.mark.parametrize("kind", ["deal", "endgame"])
@pytest.mark.parametrize(
    "table",
    [
        {"players": 4, "hand_size": 10, "overpay": True, "attack_bonus": 20, "health_bonus": 40},
        {"hand_size": 1, "attack_bonus": -10, "health_bonus": -15, "yielding": "free"},
    ],
    ids=["large", "small"],
)
def test_puzzles(kind, table, monkeypatch):
    # Where a table has no puzzle, the later tries only run the same code again.
    monkeypatch.setitem(FINDERS, ("official", kind), (FINDERS["official", kind][0], 40))
    try:
        puzzle = regicide.daily("2026-01-05", kind=kind, **table)
    except regicide.NoPuzzleError as error:
        refusal = str(error)
    else:
        assert puzzle.game.play(*puzzle.line).state.status == "won"
        return
    assert "tries" in refusal


def test_threads_get_the_answers_that_one_thread_does():
    states = [Game.from_seed(seed, players=1 + seed % 4).state for seed in range(12)]

    def answer(state):
        solution = regicide.solve(state, limit=Limit(nodes=100_000))
        return solution.line, solution.at_least, solution.stats.nodes

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(answer, states)) == list(map(answer, states))
