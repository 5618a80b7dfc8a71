from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regicide import Game, Limit, Verdict, solve
from regicide.solver.pool.covering import BinCovering, amounts
from regicide.solver.pool.targeting import Play, TargetAssignment
from tests import pool_model
from tests.games import all_wins, end_of
from tests.pool_strategies import pool_endgames, pool_tables
from tests.strategies import seeds


@settings(max_examples=70)
@given(pool_endgames(most_cards=5))
def test_the_best_line_is_that_of_trying_every_move(state):
    left, turns = pool_model.best(pool_model.from_file(state.to_dict()))
    found = solve(state)
    assert found.optimal
    assert found.verdict == ("unwinnable" if left else "winnable")
    assert end_of(state, found.line).enemies == state.enemies - found.defeated == left
    if not left:
        assert found.turns == found.at_least.turns == turns
        assert solve(state, "win").at_least.turns <= turns
        assert solve(state, turns=turns - 1).verdict is Verdict.UNWINNABLE


@settings(max_examples=200)
@given(st.lists(st.integers(1, 12), max_size=6), st.lists(st.integers(1, 15), max_size=3))
def test_least_waste_is_that_of_trying_every_share(attacks, healths):
    wastes = []
    for owners in product(range(len(healths) + 1), repeat=len(attacks)):
        dealt = [0] * (len(healths) + 1)
        for attack, owner in zip(attacks, owners, strict=True):
            dealt[owner] += attack
        if all(total >= health for total, health in zip(dealt, healths, strict=False)):
            wastes.append(sum(dealt[:-1]) - sum(healths))
    found = BinCovering(5).least_waste(amounts(tuple(attacks)), amounts(tuple(healths)))
    assert found == min(wastes, default=None)


def first_turn_with(kills, strengths, healths, turns, health):
    """By trying every target, and none, for every attack."""
    reached = {(tuple(healths), health)}
    for turn, attacks in enumerate(turns, 1):
        for attack in attacks:
            reached |= {
                ((*left[:at], max(0, left[at] - attack), *left[at + 1 :]), team)
                for left, team in reached
                for at in range(len(left))
            }
        if any(left.count(0) >= kills for left, _ in reached):
            return turn
        hit = (
            (left, team - strengths[list(map(bool, left)).index(True)]) for left, team in reached
        )
        reached = {(left, team) for left, team in hit if team > 0}
    return None


@settings(max_examples=400)
@given(seeds)
def test_targets_are_found_as_soon_as_any_exist(seed):
    random = Random(seed)
    turns = [[random.randint(1, 6) for _ in range(random.randint(1, 2))] for _ in range(5)]
    strengths = random.choices([10, 15, 20], k=random.randint(2, 5))
    healths = [random.randint(1, 40 // len(strengths)) for _ in strengths]
    kills, health = len(healths) - random.choice([0, 0, 1]), random.randint(25, 70)
    plays = [Play(0, 0, amounts(tuple(attacks))) for attacks in turns]
    lengths = (
        length
        for length in range(1, 6)
        if TargetAssignment(strengths, healths, kills, plays[:length], BinCovering(1000)).find(
            health
        )
    )
    assert next(lengths, None) == first_turn_with(kills, strengths, healths, turns, health)


@pytest.mark.parametrize("table", [{}, {"health": 20}, {"health": 25, "shuffled_court": True}])
def test_whole_deals_are_settled_and_a_small_table_changes_nothing(table):
    for seed in range(12):
        state = Game.from_seed(seed, rules="pool", **table).state
        found, cramped = solve(state), solve(state, limit=Limit(memory=1))
        assert found.optimal
        assert end_of(state, found.line).enemies == 12 - found.defeated
        assert cramped.defeated == found.defeated
        assert cramped.at_least == found.at_least


@pytest.mark.parametrize(("seed", "health"), [(1555, 20), (1004, 60)])
def test_courts_whose_kills_do_not_go_together_are_decided(seed, health):
    state = Game.from_seed(seed, rules="pool", health=health, shuffled_court=True).state
    assert solve(state, "win", Limit(nodes=3_000_000)).verdict is not Verdict.UNKNOWN


@settings(max_examples=30)
@given(seeds, pool_tables())
def test_any_table_gets_a_true_answer_within_its_limit(seed, table):
    state = Game.from_seed(seed, rules="pool", **table).state
    found = solve(state, limit=Limit(nodes=20_000))
    assert found.stats.nodes <= 20_000
    assert (end_of(state, found.line).status == "won") == (found.verdict is Verdict.WINNABLE)


def test_a_limit_gives_unknown():
    found = solve(Game.from_seed(0, rules="pool").state, limit=Limit(nodes=1))
    assert (found.verdict, found.optimal) == (Verdict.UNKNOWN, False)


@settings(max_examples=25)
@given(pool_endgames(most_cards=5).filter(lambda state: state.options.hand_size < 3))
def test_count_lists_every_win(state):
    expected = all_wins(state, 2)
    found = solve(state, turns=2, count=10_000)
    assert found.complete
    assert sorted(found.lines) == sorted(expected)
