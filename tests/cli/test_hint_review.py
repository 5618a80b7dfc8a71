import pytest

from regicide import FairReview, FairStep, Game
from regicide.cli.coach_text import fair_review_lines
from regicide.puzzles.pages.replays import review_page
from tests.cli.running import answer, refusal, regicide

ENDGAME = f"jesters: 0\nhand: 2H 10C\ntavern:\ncastle: JH\ndiscard: rest\nkey: {0:016}\n"
REAL_TABLE = "hand: AC 5C 7S 9C 9D 9S 10D 10H\ntavern: ?\nenemy: JH\n"


def test_hint():
    found = answer("hint", "-", "--all", stdin=ENDGAME)
    assert (found["move"], found["verdict"]) == ("play 10C", "winnable")
    assert [(rated["move"], rated["verdict"]) for rated in found["moves"]] == [
        ("play 10C", "winnable"),
        ("play 2H", "unwinnable"),
    ]
    assert regicide("hint", "-", "--all", stdin=ENDGAME).out.splitlines()[:2] == [
        "play 10C",
        "It kills the Jack of Hearts. That wins the game. Every other move loses.",
    ]


def test_hint_when_the_game_is_over():
    found = answer("hint", "-", "--moves", "2H; 10C", stdin=ENDGAME)
    assert (found["move"], found["why"], found["moves"]) == (None, "The game is lost.", [])


def test_review():
    found = answer("review", "-", "--moves", "2H; 10C", stdin=ENDGAME)
    assert (found["verdict"], found["losing_move"]) == ("winnable", 1)
    assert [played["better"] for played in found["moves"]] == ["play 10C", None]
    assert "Move 1 lost the game." in regicide("review", "-", "--moves", "2H", stdin=ENDGAME).out


def test_review_of_a_medal_and_of_no_moves():
    assert (
        "Move 1 lost gold. No move lost" in regicide("review", "--seed", 42, "--moves", "flip").out
    )
    assert "no moves to review" in regicide("review", "--seed", 42).out


@pytest.mark.parametrize("game", [["--seed", 42, "--fair"], ["-"]])
def test_fair_play_and_real_tables(game):
    assert "win_chance" in answer("hint", *game, stdin=REAL_TABLE)["moves"][0]
    assert "%" in regicide("hint", *game, "--all", stdin=REAL_TABLE).out.splitlines()[-1]
    reviewed = regicide("review", *game, "--moves", "play 9S", stdin=REAL_TABLE)
    assert "%" in reviewed.out.splitlines()[-1]


def test_review_writes_a_page(tmp_path):
    regicide("review", "-", "--moves", "2H", "--html", tmp_path / "page.html", stdin=ENDGAME)
    assert "play 10C" in (tmp_path / "page.html").read_text("utf-8")


def test_the_pool_rules_in_every_command():
    game = ["--rules", "pool", "--seed", 3, "--hand-size", 2, "--health", 90]
    best = answer("solve", *game)
    moves = ["--moves", "; ".join(best["line"])]
    assert answer("verify", *game, *moves)["status"] == "won"
    assert answer("review", *game, *moves)["losing_move"] is None
    rated = answer("hint", *game, "--all")["moves"]
    assert sorted(entry["move"] for entry in rated) == sorted(answer("show", *game)["legal"])
    assert answer("perft", *game, "--depth", 1)["nodes"] == len(rated)
    assert "does not apply to the pool rules" in refusal("hint", *game, "--fair")


def test_a_small_chance_reads_the_same_in_a_summary_a_table_and_a_page():
    game = Game.from_seed(42, players=2).play("yield")
    found = FairReview((FairStep(game.moves[0], 1, 0.004, 0.004),), win_chance=0.004)
    assert "was under 1%." in found.summary
    assert list(fair_review_lines(found))[-1].endswith("win under 1%")
    assert "Chance of a win: under 1%." in review_page(game, found)
