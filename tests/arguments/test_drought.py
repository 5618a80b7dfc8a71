"""The argument for the drought search, step by step."""

from hypothesis import assume

from regicide import Game, Limit, solve
from regicide.engine.official.moves import decode
from regicide.engine.official.state import board_of, replaced
from regicide.solver.budget import Budget
from regicide.solver.official.portfolio import Portfolio
from regicide.solver.prover.drought import DroughtSearch
from regicide.solver.prover.inspector import undominated
from regicide.solver.prover.problem import Problem
from tests import model
from tests.arguments import drought_model
from tests.arguments.drought_model import entered, without
from tests.arguments.inspecting import in_order, inspector_of, plain, sampled
from tests.arguments.positions import played_on, random_line, random_short_hand
from tests.strategies import random_drought


def random_start(random):
    if random.random() < 0.25:
        state = random_drought(random)
        return replaced(state, flips=state.options.flips)
    state = random_short_hand(random, draws=random.random() < 0.8)
    if random.random() < 0.15:  # So that a draw may dig.
        state = replaced(state, tavern=state.tavern[:1], discard=state.discard + state.tavern[1:])
    return played_on(random, state, random.choice([0, 0, 2]))


def value(position):
    try:
        return drought_model.fewest_enemies(entered(position))
    except model.TooLargeError:
        assume(False)


def searched(state, memory=1 << 20, nodes=10**9):
    """`nodes` are allowed at a time."""
    budget = Budget(Limit())
    search = DroughtSearch(Problem(board_of(state), 0), budget, memory)
    while not (search.is_complete or search.gave_up):
        with budget.at_most(nodes):
            search.run(state.enemies)
        nodes += 1
    return search


@sampled(8)
def test_the_search_agrees_with_the_plain_model(random):
    state = random_start(random)
    fewest, search = value(plain(state)), searched(state, nodes=random.choice([1, 10**9]))
    assert search.at_least == fewest if search.is_complete else search.at_least >= fewest
    assert search.is_complete or fewest == 0 or search.way_out
    end = model.replay(plain(state), map(decode, search.line))
    assert len(end.castle) == search.fewest_enemies >= search.at_least


@sampled(2)
def test_every_real_move_has_its_match(random):
    before = value(position := plain(random_start(random)))
    for _, child in random_line(random, position, 6):
        # Once a heal has made the Tavern longer, a draw from the first one would not dig.
        assume(child.heals == position.heals)
        assert before <= (before := value(child))


@sampled(2)
def test_no_real_line_gets_further(random):
    position = plain(random_start(random))
    try:
        assert value(position) <= model.best_result(position, most_positions=1500)[0]
    except model.TooLargeError:
        assume(False)


@sampled(2)
def test_more_cards_and_more_shield_never_hurt(random):
    position = plain(random_start(random))
    assume(position.step == "play" and model.held(position))
    fewest = value(position)
    assert value(without(position, [random.choice(in_order(model.held(position)))])) >= fewest
    assert value(position._replace(shield=position.shield + random.randint(1, 3))) <= fewest


@sampled(2)
def test_the_resource_bound_holds_in_this_game_too(random):
    state = random_start(random)
    for spared in range(value(plain(state)), state.enemies):
        assert not inspector_of(state, spared).fails_resource_bound()


@sampled(1)
def test_the_index_drops_just_the_holdings_that_an_earlier_one_dominates(random):
    """Holdings of one size seldom dominate each other, so these fill several blocks."""
    cards, most_shield = random.sample(range(54), random.choice([3, 14])), random.choice([0, 3, 40])
    holdings = [
        (
            sum(1 << card for card in random.sample(cards, len(cards) // 2 - random.randint(0, 1))),
            random.randint(max(most_shield - 3, 0), most_shield),
        )
        for _ in range(random.choice([20, 20, 600]))
    ]
    kept = []
    for held, shield in holdings:
        if not any(held & other == held and shield <= more for other, more in kept):
            kept.append((held, shield))
    assert undominated(sum(1 << card for card in cards), most_shield, holdings) == kept


def test_it_claims_nothing_when_its_memory_runs_out():
    state = Game.from_seed(13, players=2).state
    for memory in (0, 100, 5_000, 100_000):
        search = searched(state, memory)
        assert (search.is_complete, search.lacks_memory) == (False, True)
    assert searched(state, 5_000_000).at_least == 9


def test_it_claims_nothing_with_a_flip_left():
    search = DroughtSearch(Problem(board_of(Game.from_seed(28).state), 1), Budget(Limit()), 1 << 20)
    search.run(12)
    assert (search.is_complete, search.gave_up) == (False, True)


def test_a_deal_that_took_the_depth_first_search_170_million_nodes():
    found = solve(Game.from_seed(2087, players=4), "win", Limit(nodes=10_000_000))
    assert (found.verdict, found.defeated, found.optimal) == ("unwinnable", 5, True)


def test_it_borrows_the_memory_of_the_table():
    found = solve(Game.from_seed(3384, players=4), "win", Limit(nodes=6_000_000, memory=16))
    assert (found.verdict, found.defeated, found.optimal) == ("unwinnable", 4, True)


def test_its_line_ends_where_the_question_does(monkeypatch):
    """One search serves every target, so it may have gone further."""
    for other in ("_greedy", "_search"):
        monkeypatch.setattr(Portfolio, other, lambda *_: None)
    found = solve(Game.from_seed(13, players=2), "win", defeat=1)
    assert (found.verdict, found.defeated) == ("winnable", 1)
