import pickle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regicide import Game, IllegalMoveError, InvalidMoveError, PoolMove, Status
from tests import model, pool_model
from tests.pool_strategies import pool_endgames, pool_tables
from tests.reference import reference
from tests.strategies import seeds


def pool(seed=0, **table):
    return Game.from_seed(seed, rules="pool", **table)


@pytest.mark.parametrize("case", reference("pool"), ids=lambda case: case["game"]["seed"])
def test_reference_games(case):
    game = Game.from_dict(case["game"])
    assert [state.legal_count() for state in game.states[:-1]] == case["legal_before_each_move"]
    assert list(game.moves) == case["game"]["moves"]
    end = game.state
    assert (end.status, end.health, list(end.court)) == (
        case["status"],
        case["health"],
        case["court"],
    )


@given(seeds, pool_tables())
def test_deals(seed, table):
    generator, royals = model.splitmix(seed), pool_model.CARDS[40:]
    court = model.shuffled(royals, generator) if table["shuffled_court"] else royals
    cards = model.shuffled(pool_model.CARDS[:40], generator)
    state, size = pool(seed, **table).state, table["hand_size"]
    seats = table["players"] if table["individual_hands"] else 1
    assert list(state.court) == list(court)
    assert state.hands == tuple(pool_model.in_order(cards[n * size :][:size]) for n in range(seats))
    assert list(state.tavern) == list(cards[seats * size :])


@given(seeds, pool_tables())
def test_whole_games_agree_with_the_model(seed, table):
    state, random = pool(seed, **table).state, Random(seed)
    position = pool_model.from_file(state.to_dict())
    while state.status is Status.PLAYING:
        move = random.choice(state.legal_moves())
        assert all(pool_model.may_use(*action) for action in move.actions)
        assert pool_model.may_double(move.actions)
        state, position = state.apply(str(move)), pool_model.apply(position, move.actions)
        assert state.status == pool_model.status(position)
        assert pool_model.from_file(state.to_dict()) == position._replace(lost=False)
    assert Game.from_dict(state.to_dict()).state == state
    assert Game.parse(Game.from_state(state).to_text()).state == state
    assert pickle.loads(pickle.dumps(state)) == state
    assert state.legal_moves() == ()


@given(pool_endgames())
def test_legal_moves_agree_with_the_model(state):
    expected = pool_model.moves(pool_model.from_file(state.to_dict()))
    moves = state.legal_moves()
    assert sorted(moves) == sorted(map(pool_model.notation, expected))
    assert [moves[place] for place in range(-len(moves), 0)] == list(moves)
    assert all(str(move) in moves for move in moves[::7])


@settings(max_examples=20)
@given(pool_endgames(most_cards=5), st.integers(0, 3))
def test_perft_agrees_with_the_model(state, depth):
    depth = min(depth, 5 - state.options.hand_size)
    assert state.perft(depth) == pool_model.perft(pool_model.from_file(state.to_dict()), depth)


def test_perft_of_a_whole_court():
    state = pool(3, hand_size=2, health_bonus=-6).state
    assert state.perft(2) == sum(state.apply(move).legal_count() for move in state.legal_moves())


def test_millions_of_moves_are_counted_and_indexed_without_listing():
    state = pool(0, hand_size=5).state
    moves = state.legal_moves()
    assert state.legal_count() > 1_000_000
    assert state.apply(moves[len(moves) // 2]) != state
    with pytest.raises(IndexError):
        moves[len(moves)]


@pytest.mark.parametrize(
    "typed",
    [
        "play 5H@KS+double 9S 4C@JH+mill",
        "4c@jh+MILL, 5h @ ks + double, 9s",
        "play 4 of clubs @ jack of hearts +mill 5♥+double@K♠ S9",
    ],
)
def test_moves_as_people_type_them(typed):
    move = PoolMove(typed)
    assert move == "play 4C@JH+mill 5H@KS+double 9S"
    assert pickle.loads(pickle.dumps(move)).actions == move.actions


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "not a move"),
        ("play", "one or more cards"),
        ("pay 4C", "the one move is 'play'"),
        ("plya 4C", "did you mean 'play'"),
        ("play 4C@", "cannot read"),
        ("play @JH", "cannot read"),
        ("play 4C@JH@JS", "cannot read"),
        ("play 4C+mil", "did you mean 'mill'"),
        ("play 4C@ZZ", "'ZZ' is not a card"),
        ("play 4C@JH 4C@JS", "named twice"),
        ("play 4C@_of_", "not a card"),
    ],
)
def test_unreadable_moves(typed, reason):
    with pytest.raises(InvalidMoveError, match=reason):
        PoolMove(typed)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("play 2D@KS", "not in the hand"),
        ("play 9S@JC", "JC is not in the court"),
        ("play 4C", "a Club needs a target or a mill"),
        ("play 5H+mill", "only a Club mills"),
        ("play 5H+double 9S", "needs a target"),
        ("play 9S@KS+double 5H", "a Spade other than it"),
        ("play 4C@KS+double 5H@KS+double 9S", "only one card"),
    ],
)
def test_illegal_moves(move, reason):
    text = "rules: pool\ncourt: JH KS\nhand: 4C 5H 9S\ntavern: 2D\ndiscard: rest"
    state = Game.parse(text).state
    assert move not in state.legal_moves()
    with pytest.raises(IllegalMoveError, match=reason):
        state.apply(move)
