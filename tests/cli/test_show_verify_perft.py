import json

import pytest

from regicide.engine.game import Game
from tests.cli.running import answer, refusal, regicide

ENDGAME = "hand: 10C 5D 2H\ntavern: 3H\ncastle: JS\ndiscard: rest\n"
REAL_TABLE = "hand: AD 2C\ntavern: ?\nenemy: JH\n"


@pytest.mark.parametrize("table", [[], ["--players", 3, "--overpay"], ["--rules", "pool"]])
def test_the_json_of_show_is_a_game_file(table):
    shown = answer("show", "--seed", 42, *table)
    assert "moves" not in shown
    assert len(shown["legal"]) == shown["legal_count"] > 0
    assert answer("show", "-", stdin=json.dumps(shown)) == shown


def test_flags_name_the_same_game_as_a_file():
    flags = ["--jesters", 0, "--hand-size", 7, "--health-bonus", -5, "--yielding", "free"]
    text = "seed: -1\njesters: 0\nhand size: 7\nhealth bonus: -5\nyielding: free\nmoves: yield"
    assert answer("show", "--seed", -1, *flags, "--moves", "yield") == answer(
        "show", "-", stdin=text
    )


def test_moves_follow_those_of_the_file():
    shown = answer("show", "-", "--moves", "10H", "--moves", "9C", stdin="seed: 42\nmoves: 9D")
    assert Game.from_dict(shown).state == Game.from_seed(42).play("9D; 10H; 9C").state


def test_show_counts_moves_that_are_too_many_to_list():
    shown = answer("show", "--seed", 1, "--rules", "pool", "--hand-size", 5)
    assert shown["legal_count"] > 30_000
    assert "legal" not in shown


def test_text_says_when_a_key_was_assumed():
    assert "key 0000000000000000 was assumed" in regicide("show", "-", stdin=ENDGAME).out
    assert "assumed" not in regicide("show", "-", stdin=ENDGAME + "key: 0").out
    assert "assumed" not in regicide("show", "--seed", 1).out


def test_a_title_cannot_drive_the_terminal():
    assert regicide("show", "-", stdin="\x1b[2J\nseed: \x07").out.startswith("\\x1b[2J\nSeed \\x07")


def test_verify_counts_a_win():
    found = answer("verify", "-", "--moves", "10C", "--turns", 1, stdin=ENDGAME)
    assert found == {"valid": True, "status": "won", "flips": 0, "turns": 1, "defeated": 1}
    assert "won with gold" in regicide("verify", "-", "--moves", "10C", stdin=ENDGAME).out


@pytest.mark.parametrize(
    ("moves", "flags", "number", "reason"),
    [
        ("5D; pay 2H", [], 2, "pay more"),
        ("10C; 5D", [], 2, "already won"),
        ("flip; 3H", ["--turns", 0], 2, "limit on turns is 0"),
    ],
)
def test_verify_names_the_first_fault(moves, flags, number, reason):
    result = regicide("verify", "-", "--json", *flags, stdin=f"{ENDGAME}moves: {moves}")
    found = json.loads(result.out)
    assert (result.status, found["valid"], found["move"]) == (1, False, number)
    assert reason in found["reason"]


def test_perft_agrees_with_the_moves():
    state = Game.from_seed(1).state
    expected = sum(len(state.apply(move).legal_moves()) for move in state.legal_moves())
    assert answer("perft", "--seed", 1, "--depth", 2)["nodes"] == expected


@pytest.mark.parametrize("command", [["solve"], ["perft", "--depth", 1]])
def test_a_real_table_is_refused_where_the_deal_is_needed(command):
    assert "needs the whole deal" in refusal(*command, "-", stdin=REAL_TABLE)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show"], "give a game file or --seed"),
        (["show", "-", "--seed", 1], "not both"),
        (["show", "-", "--jesters", 0], "--jesters goes with --seed"),
        (["show", "no such file"], "no such file: No such file"),
        (["show", "--seed", 1, "--players", 0], "from 1 to 4, not 0"),
        (["show", "--seed", 1, "--health", 9], "does not apply to the official rules"),
        (["show", "--seed", 42, "--moves", "KS"], "move 1: 'play KS' is illegal"),
        (["verify", "--seed", 42, "--moves", "play 11S"], "'11S' is not a card"),
        (["verify", "--seed", 42, "--turns", -1], "turns must be"),
        (["perft", "--seed", 1, "--depth", 41], "from 0 to 40"),
        (["perft", "--seed", 1, "--depth", "1.5"], "not a whole number"),
        (["slove"], "did you mean 'solve'"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(arguments, message):
    assert message in refusal(*arguments, "--json", stdin=ENDGAME)


def test_verify_counts_it_as_a_win_to_defeat_as_many_enemies_as_asked():
    game = "hand: 10C 2D\ntavern: 9C\ncastle: JS JH\ndiscard: rest\nmoves: 10C"
    statuses = [answer("verify", "-", "--defeat", n, stdin=game)["status"] for n in (1, 2)]
    assert statuses == ["won", "playing"]
    assert "from 1 to 2" in regicide("verify", "-", "--defeat", 3, stdin=game).err
