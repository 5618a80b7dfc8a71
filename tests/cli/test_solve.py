import json

import pytest

from regicide.engine.game import Game
from tests.cli.running import answer, refusal, regicide

HEADER = "jesters: 0\nkey: 0\ndiscard: rest\n"
WINNABLE = HEADER + "hand: 2D 10H\ntavern: 9C\ncastle: JS"
LOST = HEADER + "hand: 10C 2D\ntavern:\ncastle: JS KS"


@pytest.mark.parametrize("table", [["--players", 1], ["--players", 4], ["--rules", "pool"]])
def test_the_line_passes_verify(table):
    found = answer("solve", "--seed", 42, *table, "--goal", "win")
    checked = answer("verify", "--seed", 42, *table, "--moves", ";".join(found["line"]))
    assert (found["verdict"], checked["status"]) == ("winnable", "won")
    assert checked["turns"] == found["turns"]


def test_text_can_be_followed_with_cards_in_hand():
    text = regicide("solve", "-", stdin=WINNABLE).out
    assert [" ".join(line.split()) for line in text.splitlines()[-9:-2]] == [
        "Verdict: winnable, with gold, in 2 turns.",
        "The line is optimal (proved).",
        "",
        "Jack of Spades",
        "1. play 2D draws 9C; deals 2 (18 left); owes 10",
        "pay 10H covers 10 with 10",
        "2. play 9C deals 18; kills JS exactly",
    ]


@pytest.mark.parametrize(
    ("game", "flags", "sentence"),
    [
        (LOST, [], "defeats 1 of 2 enemies"),
        (WINNABLE, ["--turns", 1], "unwinnable within 1 turn (proved)"),
        (WINNABLE, ["--count", 5], "Found 1 winning line; there is no other"),
        (WINNABLE, ["--reshuffles", 3], "3 winnable, 0 unwinnable, 0 unknown"),
        (WINNABLE, ["--payments", "cp-sat"], "in 2 turns"),
        ("seed: 42", ["--nodes", 1], "unknown. The search reached its limit"),
    ],
)
def test_text_states_what_was_found(game, flags, sentence):
    assert sentence in regicide("solve", "-", *flags, stdin=game).out


def test_a_page_and_a_graph(tmp_path):
    page, graph = tmp_path / "line.html", tmp_path / "wins.dot"
    found = answer("solve", "-", "--html", page, "--graph", graph, stdin=WINNABLE)
    assert found["graph"]["needed"] == found["line"]
    assert "play 9C" in page.read_text(encoding="utf-8")
    assert '[label="play 9C"]' in graph.read_text()


def test_a_page_does_not_overwrite_its_game(tmp_path):
    (path := tmp_path / "game.txt").write_text(WINNABLE)
    assert "would overwrite" in refusal("solve", path, "--html", path)
    assert path.read_text() == WINNABLE


def test_the_medal_counts_flips_already_used():
    game = Game.parse(WINNABLE.replace("jesters: 0", "flips: 1"))
    assert "with silver" in regicide("solve", "-", stdin=json.dumps(game.to_dict())).out


@pytest.mark.parametrize("nodes", ["2050", "2_050", "2050.0", "205e1", "2.05e3", "0.205E+4"])
def test_a_number_may_be_written_in_several_ways(nodes):
    assert answer("solve", "--seed", 42, "--nodes", nodes)["stats"]["nodes"] == 2050


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--nodes", 0], "nodes must be"),
        (["--nodes", "2.000"], "not a whole number"),
        (["--nodes", "1.25e1"], "not a whole number"),
        (["--time", "nan"], "time must be"),
        (["--memory", "1e12"], "memory must be"),
        (["--graph", "wins.png"], "must end in .graphml or .dot"),
        (["--html", "no such folder/line.html"], "not in a folder that exists"),
        (["--count", 0], "count must be"),
        (["--rules", "pool", "--reshuffles", 2], "--reshuffles does not apply to the pool rules"),
    ],
)
def test_bad_flags_are_refused(flags, message):
    assert message in refusal("solve", "--seed", 1, *flags)
