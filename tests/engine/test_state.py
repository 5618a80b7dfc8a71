import copy
import pickle

import pytest
from hypothesis import given

import regicide
from regicide import Card, Game, Move, OptionError, Options
from regicide.engine.official.state import replaced
from tests.strategies import endgames, played_states


@given(played_states() | endgames)
def test_a_state_survives_pickling_copying_and_its_file(state):
    for twin in (
        pickle.loads(pickle.dumps(state)),
        copy.deepcopy(state),
        Game.from_dict(state.to_dict()).state,
    ):
        assert twin == state
        assert hash(twin) == hash(state)
        assert twin.legal_moves() == state.legal_moves()


def test_equality_covers_options_key_and_heal_orders():
    state = Game.from_seed(42).state
    others = [
        Game.from_seed(42, overpay=True).state,
        replaced(state, key=1),
        replaced(state, heal_orders={0: [Card("AC")]}),
        replaced(state, heals=1),
        replaced(state, castle=state.castle[::-1]),
    ]
    assert len({state, Game.from_seed("42").state, *others}) == 1 + len(others)


def test_play_from_the_largest_shield_and_heals_gives_positions_that_can_be_saved():
    state = replaced(Game.from_seed(42).state, shield=100, heals=1_000_000)
    for later in Game.from_state(state).play(*regicide.solve(state, "win").line).states:
        assert Game.from_dict(later.to_dict()).state == later
    assert later.heals > 1_000_000
    assert pickle.loads(pickle.dumps(state.apply("play 9S"))).shield == 109


def test_transposed_lines_give_equal_states():
    state = Game.from_seed(42, attack_bonus=-10).state
    first, second = state.apply("play 7S").apply("play 9S"), state.apply("9S").apply("7S")
    assert first == second


def test_a_state_cannot_be_changed_or_made_bare():
    state = Game.from_seed(42).state
    with pytest.raises(AttributeError):
        state.damage = 3
    with pytest.raises(AttributeError):
        del state._board
    with pytest.raises(TypeError, match=r"Game\.from_seed"):
        regicide.State()


def test_a_move_equals_its_notation():
    move = Move("Play 9h, ace of clubs")
    assert (move, move.kind, move.cards) == ("play AC 9H", "play", ("AC", "9H"))
    assert pickle.loads(pickle.dumps(move)).cards == move.cards
    assert Move("play X1 next 3").next_seat == 3


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("play 2C", "2C is not in the hand"),
        ("play 9C 9D", "worth 10 or less"),
        ("pay 9C", "no attack to pay"),
        ("yield", "solo player may not yield"),
        ("plya 9C", "did you mean 'play'"),
        ("play 9C 9C", "9C is named twice"),
        ("play 1C", "did you mean AC"),
        ("play", "one or more cards"),
        ("play 9C next 7", "seat from 1 to 4"),
        (None, "not a move"),
    ],
)
def test_a_refused_move_says_why(text, reason):
    with pytest.raises(regicide.IllegalMoveError, match=reason):
        Game.from_seed(42).state.apply(text)


@pytest.mark.parametrize(
    "option",
    [
        {"players": 5},
        {"players": True},
        {"jesters": 3},
        {"hand_size": 0},
        {"hand_size": 11},
        {"health_bonus": -16},
        {"attack_bonus": 21},
        {"attack_bonus": 1.0},
        {"yielding": "fre"},
        {"overpay": "yes"},
    ],
    ids=str,
)
def test_an_option_out_of_range_is_named(option):
    with pytest.raises(OptionError, match=next(iter(option))):
        Options(**option)


@pytest.mark.parametrize(
    "seed", ["", "  ", 1.5, None, True, "\ud800", "x" * 4001, 10**5000], ids=type
)
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(OptionError, match="seed"):
        Game.from_seed(seed)


def test_numbers_out_of_range_are_text_seeds():
    assert Game.from_seed(-1).state == Game.from_seed(" -1 ").state
    assert (
        Game.from_seed(2**64).state == Game.from_seed(str(2**64)).state != Game.from_seed(0).state
    )
