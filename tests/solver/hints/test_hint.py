import threading

import pytest
from hypothesis import assume, given, settings

from regicide import Game, Limit, OptionError, Status, Verdict, hint
from regicide.engine.game import rules_for
from tests import model, pool_model
from tests.games import HARDEST, Hanoi, Slide, least_costs, random_maze
from tests.pool_strategies import pool_endgames
from tests.strategies import endgames, seeds


def best_result(state):
    try:
        return model.best_result(model.from_dict(state.to_dict()), most_positions=1_000)
    except model.TooLargeError:
        assume(False)


def follow_hints(state, most=500):
    for _ in range(most):
        if (move := hint(state).move) is None:
            break
        state = state.apply(move)
    return state


@given(endgames)
def test_following_hints_does_the_best_that_can_be_done(state):
    enemies, flips, _ = best_result(state)
    end = follow_hints(state)
    assert end.enemies == enemies
    assert enemies or end.flips - state.flips == flips


@settings(max_examples=40)
@given(endgames)
def test_every_verdict_is_the_models(state):
    found = hint(state, all_moves=True)
    assert sorted(rated.move for rated in found.moves) == sorted(state.legal_moves())
    for rated in found.moves:
        enemies, flips, _ = best_result(state.apply(rated.move))
        assert rated.verdict == ("unwinnable" if enemies else "winnable")
        assert rated.flips == (None if enemies else flips + rated.move.is_flip)
    ranks = [(rated.flips is None, rated.flips or 0) for rated in found.moves]
    assert ranks == sorted(ranks)
    assert found.move == hint(state).move == (found.moves[0].move if ranks else None)


@pytest.mark.parametrize("table", [{}, {"players": 3}, {"rules": "pool", "health": 30}])
def test_following_hints_wins_a_whole_deal(table):
    end = follow_hints(Game.from_seed(42, **table).state)
    assert end.status is Status.WON
    assert not getattr(end, "flips", 0)
    assert hint(end).to_dict()["why"] == "The game is won."


@given(seeds)
def test_hints_do_not_go_round_in_circles_even_where_moves_are_free(seed):
    maze = random_maze(seed)
    costs = least_costs(maze.exits)
    assert (follow_hints(maze, most=12).status is Status.WON) == (costs[0] < float("inf"))
    for rated in hint(maze, all_moves=True).moves:
        assert (rated.verdict == "winnable") == (costs[maze.apply(rated.move).room] < float("inf"))


def test_following_hints_moves_a_tower_in_the_fewest_moves():
    assert follow_hints(Hanoi((0,) * 4), most=15).status == "won"


@settings(max_examples=15)
@given(pool_endgames(most_cards=5))
def test_every_pool_verdict_is_the_models(state):
    for rated in hint(state, all_moves=True).moves[::5]:
        after = pool_model.apply(pool_model.from_file(state.to_dict()), rated.move.actions)
        assert rated.verdict == ("unwinnable" if pool_model.best(after)[0] else "winnable")


@pytest.mark.parametrize("all_moves", [False, True])
@pytest.mark.parametrize(
    "state",
    [
        Game.from_seed(1).state,
        Game.from_seed(1, rules="pool", hand_size=2).state,
        Slide(HARDEST[0]),
    ],
)
def test_why_says_when_a_limit_was_reached(state, all_moves):
    stopped = threading.Event()
    stopped.set()
    for options in ({"limit": Limit(nodes=1)}, {"stop": stopped}):
        found = hint(state, all_moves=all_moves, **options)
        assert found.move in state.legal_moves()
        assert found.verdict is found.moves[0].verdict is Verdict.UNKNOWN
        assert "reached its limits" in found.why


def test_why_says_when_a_line_is_not_proved_shortest():
    assert "round in circles" in hint(Slide(HARDEST[0]), Limit(nodes=3_000)).why


def test_why_says_whether_a_flip_is_proved_to_be_needed():
    stuck = Game.parse("hand: 2C\ntavern: KC\ncastle: JD\ndiscard: rest").state
    assert "1 flip from here, for silver, and no win takes fewer" in hint(stuck).why
    whys = [hint(Game.from_seed(seed).state, Limit(nodes=10_000)).why for seed in range(60)]
    assert any("unknown whether fewer would do" in why for why in whys)


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("play 10C", "kills the Jack of Hearts exactly, so it is your next draw"),
        ("play AS 10C", "kills the Jack of Hearts"),
        (
            "play 3D",
            "draws 2 cards, takes the Jack of Hearts down to 17 health and leaves 10 to pay",
        ),
        ("play AS 9H", "takes the Jack of Hearts down to 10 health and cuts its attack to 0"),
        ("play 10C; play 9H", "heals 9 cards back into the Tavern, takes the King of Spades"),
        ("play 3D; pay 10C", "covers the attack of 10 exactly and keeps 4 cards"),
        ("flip", "swaps your hand for 2 new cards"),
    ],
)
def test_what_a_move_does(moves, words):
    text = "hand: AS 3D 9H 10C\ntavern: 2C 4S\ncastle: JH KS\ndiscard: rest"
    game = Game.parse(text).play(moves)
    assert rules_for(game).explain(game.states[-2], game.moves[-1]).startswith(words)


def test_a_view_gets_the_fair_hint():
    assert 0 <= hint(Game.from_seed(1).view()).moves[0].win_chance <= 1


def test_too_many_moves_to_rate():
    state = Game.from_seed(0, rules="pool", hand_size=5).state
    assert hint(state).verdict is Verdict.WINNABLE
    with pytest.raises(OptionError, match="at most 100,000"):
        hint(state, all_moves=True)


def test_hundreds_of_easy_moves_all_get_a_verdict():
    game = Game.from_seed(42, hand_size=10, overpay=True).play("play 5C")
    moves = hint(game, all_moves=True).moves
    assert len(moves) > 500
    assert "unknown" not in {rated.verdict for rated in moves}
