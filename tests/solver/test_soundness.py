"""The solver against trying every line in the plain model, on small endgames."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from regicide import Game, Limit, solve
from regicide.engine.official.state import board_of
from regicide.solver.budget import Budget
from regicide.solver.official.worker import Shared, Worker
from regicide.solver.prover.dfs import DepthFirstSearch
from regicide.solver.prover.lazy import LazySearch
from regicide.solver.prover.problem import Problem
from regicide.solver.prover.tt import TranspositionTable
from tests import model
from tests.strategies import droughts, endgames, showdowns

turn_limits = st.none() | st.integers(0, 6)


def exhaustive(search, state, turns):
    try:
        return search(model.from_dict(state.to_dict()), turns, most_positions=3000)
    except model.TooLargeError:
        assume(False)


def assert_line_is_as_described(state, solution):
    end = model.replay(model.from_dict(state.to_dict()), solution.line)
    assert solution.defeated == state.enemies - len(end.castle)
    assert solution.flips == solution.line.count("flip")
    assert solution.turns == sum(map(model.is_turn, solution.line))
    assert (solution.verdict == "winnable") == (not end.castle)


@settings(max_examples=3 * settings().max_examples)
@given(endgames | droughts | showdowns, turn_limits)
def test_the_optimal_line_is_the_models(state, turns):
    enemies, flips, fewest = exhaustive(model.best_result, state, turns)
    solution = solve(state, turns=turns, limit=Limit(memory=1))
    assert_line_is_as_described(state, solution)
    assert solution.optimal
    assert solution.defeated == state.enemies - enemies
    if enemies:
        assert (solution.verdict, solution.at_least) == ("unwinnable", None)
        assert turns is None or solution.turns <= turns
    else:
        assert (solution.flips, solution.turns) == (flips, fewest)


@settings(max_examples=2 * settings().max_examples)
@given(endgames | droughts | showdowns, st.sampled_from(["win", "medal"]))
def test_the_greedy_plan_gives_the_models_verdict(state, goal):
    enemies, flips, _ = exhaustive(model.best_result, state, None)
    solution = solve(state, goal, Limit(memory=1))
    assert_line_is_as_described(state, solution)
    assert solution.defeated == state.enemies - enemies
    assert solution.verdict == ("unwinnable" if enemies else "winnable")
    assert enemies or goal == "win" or solution.flips == solution.at_least.flips == flips


@given(endgames | showdowns, st.sampled_from(["win", "medal", "shortest"]), st.integers(1, 3000))
def test_nothing_untrue_is_claimed_when_cut_short(state, goal, nodes):
    enemies, flips, _ = exhaustive(model.best_result, state, None)
    solution = solve(state, goal, Limit(nodes=nodes))
    assert_line_is_as_described(state, solution)
    assert solution.stats.nodes <= nodes
    assert solution.verdict in ("unknown", "unwinnable" if enemies else "winnable")
    if solution.verdict == "winnable":
        assert solution.at_least.flips <= flips
        sooner = exhaustive(model.best_result, state, solution.at_least.turns - 1)
        assert sooner[0] or sooner[1] > solution.flips
    elif solution.optimal:
        assert solution.defeated == state.enemies - enemies


@given(endgames, st.integers(1, 5), st.integers(1, 6))
def test_the_lines_counted_are_the_models(state, turns, count):
    wins = exhaustive(model.winning_plays, state, turns)
    solution = solve(state, turns=turns, count=count)
    plays = {tuple(move for move in line if move.kind != "pay") for line in solution.lines}
    assert len(plays) == len(solution.lines) == min(count, len(wins))
    assert plays <= wins
    assert solution.complete == (len(wins) <= count)
    for line in solution.lines:
        assert not model.replay(model.from_dict(state.to_dict()), line).castle


def search(state, table, turns, target=0, pruned=True, lazy=True):
    problem = Problem(board_of(state), state.flips_left, target)
    worker = Worker(Shared(state.players, 1), Budget(Limit(nodes=300_000)))
    if pruned and lazy and turns is not None:
        return LazySearch(problem, table, worker.coarse).run(turns)
    picker = worker.win_picker
    return DepthFirstSearch(problem, table, worker.budget, picker, pruned=pruned).run(turns)


@given(endgames, turn_limits)
def test_a_table_of_one_bucket_gives_the_same_verdict(state, turns):
    enemies, _, _ = exhaustive(model.best_result, state, turns)
    assert search(state, TranspositionTable(64), turns) == (not enemies)


@given(endgames | showdowns, st.randoms(use_true_random=True))
def test_pruning_changes_no_answer_along_a_game_with_one_table(state, random):
    """Partial keys, the resource bound, the bounds on turns and lazy payments, all at once."""
    shared = TranspositionTable(1 << 20)
    for _ in range(4):
        for target in range(state.enemies):
            for turns in (*range(1, 8), None):
                plain = search(state, TranspositionTable(1 << 20), turns, target, pruned=False)
                assert plain is None or search(state, shared, turns, target) == plain
        if not state.legal_moves():
            break
        state = state.apply(random.choice(state.legal_moves()))


@settings(max_examples=4 * settings().max_examples)
@given(droughts, st.randoms(use_true_random=True))
def test_pruning_changes_no_answer_when_diamonds_are_short(state, random):
    """Spent hands, wasteful payments and lenient yields."""
    shared = TranspositionTable(1 << 20)
    while moves := state.legal_moves():
        for target in range(state.enemies):
            plain = search(state, TranspositionTable(1 << 20), None, target, pruned=False)
            assert plain is None or search(state, shared, None, target) == plain
        state = state.apply(random.choice(moves))


@pytest.mark.parametrize(
    ("hand", "tavern", "castle"),
    [
        pytest.param("2C 2H 2S", "", "JS", id="a set that a Club doubles"),
        pytest.param("2D 10H", "2H 3H 4H", "JS JH", id="a royal that is drawn"),
        pytest.param("2D 10H", "2H 3H 10S 9H 9S", "JD JS JH JC", id="a royal that draws"),
        pytest.param("2D 3D 10H", "AH 2H 3H 4H 5H 6H 7H 8H 9H 10S", "JD JS JH JC", id="two draws"),
    ],
)
def test_a_hand_that_is_only_just_enough_is_not_spent(hand, tavern, castle):
    table = "jesters: 0; health_bonus: -10; attack_bonus: -10; discard: rest"
    text = f"{table}; hand: {hand}; tavern: {tavern}; castle: {castle}".replace(";", "\n")
    assert search(Game.parse(text).state, TranspositionTable(1 << 20), None)


def test_a_yield_that_only_the_lenient_game_allows_wins_nothing():
    """After its kill, seat 1 can only yield, and may not while seat 2's yield still stands."""
    text = """
        attack_bonus: -10
        hand 1: 10C
        hand 2: KH
        tavern:
        castle: JD JS
        discard: rest
    """
    for yielded, wins in [("", True), ("2", False)]:
        state = Game.parse(f"{text}yielded: {yielded}").state
        assert search(state, TranspositionTable(1 << 20), None) is wins


@given(showdowns, st.integers(1, 3))
def test_the_fewest_turns_for_the_next_enemies_are_the_unpruned_searchs(state, defeat):
    defeat = min(defeat, state.enemies)
    solution = solve(state, defeat=defeat, limit=Limit(1_000_000))
    assume(solution.verdict == "winnable" and not solution.flips and not state.flips_left)
    fewer = solution.at_least.turns - 1
    assert not search(state, TranspositionTable(1 << 20), fewer, state.enemies - defeat, False)
    assert solution.defeated == defeat
