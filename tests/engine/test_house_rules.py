"""`combo_limit`, `companion_limit` and `yielding: consecutive`, wherever table options go."""

import pickle

import pytest

import regicide
from regicide import Game, IllegalMoveError, Limit, OptionError
from regicide.engine.official.state import board_of
from regicide.puzzles.edition1._prover import Prover
from tests import model
from tests.cli.running import answer

TABLES = [
    {"combo_limit": 20, "yielding": "consecutive"},
    {"combo_limit": 0, "companion_limit": 0},
    {"players": 3, "combo_limit": 14, "companion_limit": 10, "yielding": "consecutive"},
]


def holding(hand, options, castle="KH"):
    return Game.parse(
        f"jesters: 0\n{options}\nhand: {hand}\ntavern:\ncastle: {castle}\ndiscard: rest"
    )


@pytest.mark.parametrize(
    ("option", "least", "cards"),
    [
        ("combo_limit", 4, "2C 2D"),
        ("combo_limit", 18, "6C 6D 6S"),
        ("combo_limit", 20, "JC JD"),
        ("companion_limit", 1, "AC AD"),
        ("companion_limit", 15, "AC QD"),
    ],
)
def test_a_play_is_legal_from_its_own_worth_on(option, least, cards):
    assert f"play {cards}" in holding(cards, f"{option}: {least}").state.legal_moves()
    with pytest.raises(IllegalMoveError, match=f"worth {least - 1}"):
        holding(cards, f"{option}: {least - 1}").play(cards)


def test_any_play_lets_every_seat_yield_again():
    table = {"attack_bonus": -10, "players": 2}
    usual, game = (
        Game.from_seed(1, yielding=word, **table) for word in ("standard", "consecutive")
    )
    card = game.state.hands[1][0]
    assert usual.play("yield", card).state.yielded == (1,)
    assert game.play("yield", card).state.yielded == ()
    solo = Game.from_seed(1, attack_bonus=-10, yielding="consecutive").play("yield")
    with pytest.raises(IllegalMoveError, match="twice in a row"):
        solo.play("flip", "yield")
    assert "yield" in solo.play(solo.state.hand[0]).state.legal_moves()


@pytest.mark.parametrize("option", ["combo_limit", "companion_limit"])
@pytest.mark.parametrize("value", [-1, 21, True])
def test_a_limit_out_of_range_is_refused(option, value):
    with pytest.raises(OptionError, match=f"{option} must be a whole number from 0 to 20"):
        Game.from_seed(1, **{option: value})


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_table_goes_through_flags_files_and_pickles(table):
    game = Game.from_seed(1, **table)
    flags = [word for key in table for word in (f"--{key.replace('_', '-')}", table[key])]
    assert Game.from_dict(answer("show", "--seed", 1, *flags)) == game
    assert Game.parse(game.to_text()) == pickle.loads(pickle.dumps(game)) == game
    assert game.state.hands == Game.from_seed(1, table.get("players", 1)).state.hands


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_fair_player_and_puzzles_keep_to_the_table(table):
    (game,) = regicide.selfplay(range(1), limit=Limit(nodes=100), **table)
    assert model.status(model.replay(model.deal(0, **table), game.moves)) != "playing"
    puzzle = regicide.daily("2027-03-01", "endgame", difficulty=1, **table)
    start = model.from_dict(puzzle.game.state.to_dict())
    plays = tuple(filter(model.is_turn, puzzle.line))
    assert model.winning_plays(start, puzzle.turns, 10**6) == {plays}


@pytest.mark.parametrize("cards", ["10C 10D", "JC JD", "5C 5D 5H 5S"])
def test_every_prover_allows_for_a_set_that_deals_40(cards):
    state = holding(cards, "combo_limit: 20").state
    assert len(Prover(1_000, 10).wins(board_of(state), 1)) == 1
    for payments in ("native", "cp-sat"):
        found = regicide.solve(state, payments=payments)
        assert (found.line, found.optimal) == ((f"play {cards}",), True)


def test_cp_sat_plans_a_large_set_and_a_solo_yield():
    game = holding("2H 7C 7D 10H KS", "combo_limit: 14\nyielding: consecutive", "JH").play("2H")
    found = regicide.discard(game, then="yield; play 7C 7D").options
    assert {option.move for option in found} == {"pay 10H", "pay KS"}
