"""The argument for the wall bound, step by step."""

from itertools import combinations

import pytest
from hypothesis import assume

from regicide import Card, Game, Limit, Options, solve
from regicide.engine.cards import ROYALS
from regicide.engine.official.state import arranged_state, board_of, replaced
from regicide.engine.official.validation import cards_in_game
from regicide.solver.budget import Budget
from regicide.solver.prover.problem import Problem
from regicide.solver.prover.wall import WallSearch, is_walled_in, walls_of
from tests import model
from tests.arguments.inspecting import in_order, mask, plain, sampled
from tests.arguments.positions import random_line
from tests.strategies import random_limits


def random_walled(random):
    """An enemy that is nearly beaten, and a wall behind it. The best cards are at hand."""
    options = Options(
        1,
        jesters=0,
        hand_size=random.randint(1, 4),
        health_bonus=random.randint(-15, 0),
        attack_bonus=random.randint(-10, 0),
        yielding=random.choice(["standard", "free"]),
        **random_limits(random),
    )
    wall = random.sample([it for it in ROYALS if it.suit == "D"], random.choice([1, 1, 2, 2, 3]))
    before, *behind = random.sample([it for it in ROYALS if it.suit != "D"], random.randint(1, 2))
    castle = [before, *wall, *behind]
    cards = [card for card in cards_in_game(options) if card not in castle]
    cards.sort(key=lambda card: -random.random() * (card.value + 9 * (card.rank == "A")))
    hand = [cards.pop(0) for _ in range(options.hand_size)]
    return arranged_state(
        options,
        hands=[hand],
        tavern=cards[:4],
        castle=castle,
        discard=cards[4:],
        damage=2 * before.value + options.health_bonus - 1,
    )


def problem_of(state, spared=0):
    return Problem(board_of(state), state.flips_left, spared)


def at_the_wall(state, hand):
    """In the plain model. What stands behind the wall is left out."""
    p = plain(state)
    wall = tuple(enemy for enemy in p.castle[1:] if enemy.endswith("D"))
    return p._replace(hands=(frozenset(hand),), castle=wall, damage=0, discard=frozenset())


def fewest_cards(state, cards, most):
    """The plain model: every hand, and every line."""
    for size in range(1, most + 1):
        for hand in combinations(cards, size):
            if model.best_result(at_the_wall(state, hand))[0] == 0:
                return size
    return most + 1


@sampled(2)
def test_the_search_agrees_with_the_plain_model(random):
    state, most = random_walled(random), random.randint(1, 5)
    others = [card for card in model.CARDS[:52] if card not in plain(state).castle]
    cards = in_order({*random.sample(others, 3), *random.sample(others[:3] + others[-12:], 3)})
    [wall] = walls_of(problem := problem_of(state))
    search = WallSearch(problem, wall, mask(cards), Budget(Limit()))
    assert search.fewest_cards(most) == fewest_cards(state, cards, most)


@sampled(2)
def test_no_card_comes_to_the_hand_at_a_wall_and_none_is_of_the_castle(random):
    position = plain(state := random_walled(random))
    [wall] = walls_of(problem_of(state))
    for _, child in random_line(random, position, 12):
        if len(position.castle) in wall:
            assert model.held(child) <= model.held(position)
            assert not model.held(position) & set(plain(state).castle)
        position = child


@sampled(3)
def test_no_real_line_gets_through_a_wall_that_is_refuted(random):
    state = random_walled(random)
    try:
        fewest = model.best_result(plain(state), most_positions=3000)[0]
    except model.TooLargeError:
        assume(False)
    for spared in range(fewest, state.enemies):
        assert is_walled_in(problem_of(state, spared), Budget(Limit())) is False


@pytest.mark.parametrize(("before", "is_refuted"), [("QH", False), ("QC", True)])
def test_a_hand_that_only_just_does(before, is_refuted):
    """One card must be kept for KC, and only QC defeats QD alone. It must be drawn in time."""
    options, castle = Options(1, jesters=0, hand_size=2), [*map(Card, ["JS", before, "QD", "KC"])]
    cards = [card for card in cards_in_game(options) if card not in castle]
    state = arranged_state(options, hands=[cards[:2]], tavern=cards[2:], castle=castle, discard=[])
    assert is_walled_in(problem_of(state), Budget(Limit())) is is_refuted
    assert is_walled_in(problem_of(state, spared=1), Budget(Limit())) is False


def test_walls_are_only_for_solo_play():
    state = Game.from_seed(144, jesters=0).state  # JD is third, and QD KD are eighth and ninth.
    assert walls_of(problem_of(state)) == [range(10, 9, -1), range(5, 3, -1)]
    assert walls_of(problem_of(state, spared=4)) == [range(10, 9, -1), range(5, 4, -1)]
    assert walls_of(problem_of(Game.from_seed(144, players=2, jesters=0).state)) == []


def test_it_claims_nothing_with_a_flip_left():
    state = Game.from_seed(200004, jesters=1, hand_size=6).state
    assert is_walled_in(problem_of(state), Budget(Limit())) is False
    assert is_walled_in(problem_of(replaced(state, flips=1)), Budget(Limit())) is True


def test_it_claims_nothing_when_it_is_cut_short():
    problem = problem_of(Game.from_seed(200004, jesters=0, hand_size=6).state)
    assert is_walled_in(problem, Budget(Limit(nodes=100))) is None
    assert is_walled_in(problem, Budget(Limit())) is True


@pytest.mark.parametrize("goal", ["win", "shortest"])
def test_a_deal_whose_wall_no_hand_gets_through(goal):
    found = solve(Game.from_seed(200004, jesters=0, hand_size=6), goal, Limit(nodes=5_000_000))
    assert found.verdict == "unwinnable"


def test_a_deal_whose_wall_needs_a_nearly_perfect_hand():
    found = solve(Game.from_seed(306, jesters=0, health_bonus=5), "win", Limit(nodes=10_000_000))
    assert found.verdict == "winnable"
