import pytest

from regicide import Game, RegicideError

POSITION = {
    "rules": "pool",
    "court": ["JH", "KS"],
    "wounds": {"KS": 12},
    "hands": [["4C", "5H", "9S"]],
    "tavern": ["2D", "10C"],
    "discard": "rest",
    "health": 7,
}
# Files that people have stored must open in every later release.
STORED = """\
format: 1
rules: pool
court: JH KS
wounds: KS 12
hand: 4C 5H 9S
tavern: 2D 10C
discard: rest
health: 7
moves:
play 4C@KS+mill 5H@JH+double 9S@KS
"""


def test_a_stored_file():
    game = Game.parse(STORED)
    assert game.start == Game.from_dict(POSITION).state
    assert game.start.court_health == (10, 8)
    assert game.state.status == "won"


def test_a_seeded_game_keeps_its_options():
    game = Game.from_seed("x", 2, rules="pool", health=33, deck_out="lose", individual_hands=True)
    game = game.play(game.state.legal_moves()[0])
    assert Game.from_dict(game.to_dict()) == game == Game.parse(game.to_text())


def test_dead_royals_may_be_listed_as_discarded():
    state = Game.from_dict(POSITION).state
    assert Game.from_dict({**POSITION, "discard": [*state.discard, "QD"]}).state == state


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"court": ["JH", "KS", "JH"]}, "JH is named more than once"),
        ({"court": ["KS", "3D"]}, "3D cannot be in court"),
        ({"tavern": ["QH"]}, "QH cannot be in tavern"),
        ({"tavern": ["X1"]}, "no Jesters"),
        ({"tavern": ["?"]}, "every card must be named"),
        ({"discard": []}, "are missing"),
        ({"hands": [["4C", "5H", "9S", "AS"]]}, "hand size is 3"),
        ({"hands": [["4C"], ["5H"]]}, "individual_hands"),
        ({"wounds": {"QS": 1}}, "QS, which is not in the court"),
        ({"wounds": {"KS": 20}}, "from 0 to 19"),
        ({"health": 256}, "health must be"),
        ({"seat": 2}, "seat must be"),
        ({"hand_size": 6}, "hand_size must be"),
        ({"health_bonus": -10}, "health_bonus must be"),
        ({"deck_out": "loose"}, "did you mean 'lose'"),
        ({"castle": ["KS"]}, "does not apply to the pool rules"),
    ],
)
def test_impossible_positions(change, reason):
    with pytest.raises(RegicideError, match=reason):
        Game.from_dict(POSITION | change)


@pytest.mark.parametrize("health", [0, 201])
def test_a_deal_starts_with_health_from_1_to_200(health):
    with pytest.raises(RegicideError, match="from 1 to 200"):
        Game.from_dict({"rules": "pool", "seed": 1, "health": health})
