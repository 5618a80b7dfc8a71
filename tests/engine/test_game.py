import json
import pickle

import pytest

from regicide.engine.errors import GameFileError, IllegalMoveError, InvalidMoveError, OptionError
from regicide.engine.game import Game

REAL_TABLE = "hand: AD 2C 5S 7H 9C 10H 8D 3D\ntavern: ?\nenemy: JH\n"


def advanced(game, moves):
    for _ in range(moves):
        game = game.play(game.state.legal_moves()[0])
    return game


def test_play_and_undo_leave_the_game_unchanged():
    start = Game.from_seed(42)
    later = start.play("play 9D; pay 10H", "9c")
    assert later.moves == ("play 9D", "pay 10H", "play 9C")
    assert later.states[:2] == (start.state, start.state.apply("play 9D"))
    assert later.undo().moves == later.moves[:2]
    assert later.undo(3) == start
    assert start.moves == ()


def test_undo_needs_a_move():
    with pytest.raises(OptionError, match="no move to undo"):
        Game.from_seed(42).undo()


def test_an_illegal_move_is_numbered():
    with pytest.raises(IllegalMoveError, match="move 2: 'pay AC' is illegal"):
        Game.from_seed(42).play("play 9D", "pay AC")


@pytest.mark.parametrize("move", ["", ";", None, 3])
def test_what_is_no_move_is_not_skipped(move):
    with pytest.raises(InvalidMoveError):
        Game.from_seed(42).play(move)


def test_a_seeded_file_holds_only_what_differs():
    game = Game.from_seed(42, jesters=0).play("play 9D")
    expected = {"format": 1, "players": 1, "jesters": 0, "seed": "42", "moves": ["play 9D"]}
    assert game.to_dict() == expected
    assert game.to_text() == "format: 1\nplayers: 1\njesters: 0\nseed: 42\nmoves:\nplay 9D\n"


GAMES = [
    advanced(Game.from_seed(1, 4, overpay=True, yielding="free", attack_bonus=-3), 5),
    advanced(Game.from_seed("Friday \u2665", rules="pool", health=30, shuffled_court=True), 2),
    advanced(Game.from_state(advanced(Game.from_seed(2, 3), 6).state), 2),
    Game.from_state(advanced(Game.from_seed(2, 2, rules="pool", individual_hands=True), 1).state),
    Game.parse("seed: 7\nplayers: 2\nseat: 2\nheal 0: 3C 9H\nyielded: 1"),
    *(Game.from_seed(seed) for seed in ("table #1", "#1", "two\nlines", "a: b", "\u2764\ufe0f")),
]


@pytest.mark.parametrize("game", GAMES)
def test_every_way_of_storing_a_game_gives_it_back(game, tmp_path):
    for name in ("game.txt", "game.json"):
        game.save(tmp_path / name)
        assert Game.load(tmp_path / name) == game
    assert json.loads((tmp_path / "game.json").read_text()) == game.to_dict()
    assert Game.from_dict(game.to_dict()).seed == game.seed
    assert hash(pickle.loads(pickle.dumps(game))) == hash(game)


def test_a_title_is_kept():
    game = Game.parse("Friday  night\nseed: 1")
    assert Game.parse(game.to_text()).title == "Friday night"


def test_an_option_of_other_rules_is_refused():
    with pytest.raises(OptionError, match="jesters does not apply to the pool rules"):
        Game.from_seed(1, rules="pool", jesters=0)


def test_a_missing_file_raises_the_usual_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        Game.load(tmp_path / "none.txt")


def test_a_real_table_has_a_view_and_no_state():
    game = Game.parse(REAL_TABLE + "moves: play 8D draw 4C")
    assert game.is_real_table
    assert "4C" in game.view(1).hand
    assert Game.parse(game.to_text()) == game == Game.from_dict(game.to_dict())
    with pytest.raises(GameFileError, match="whole deal"):
        _ = game.state


@pytest.mark.parametrize(
    ("extra", "message"),
    [("discard: rest", "line 4: discard cannot be 'rest'"), ("castle: JH", "in place of castle")],
)
def test_a_real_table_refuses_what_is_ambiguous(extra, message):
    with pytest.raises(GameFileError, match=message):
        Game.parse(REAL_TABLE + extra)
