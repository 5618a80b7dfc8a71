"""What commands do with the files that people give them."""

import errno
import json
import re
from pathlib import Path

import pytest

import regicide as package
from tests.cli.running import answer, refusal, regicide

RELEASED = Path(__file__).parents[1] / "release" / "38ee3b4"
PUZZLE = RELEASED / "puzzles" / "2026-01-05.json"
PAIR = "hand 1: AC 2C 5H 7S 8D 9H 10C\nhand 2: ?x7\nenemy: JS\ntavern: ?\n"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_warning_goes_to_standard_error_or_into_the_answer_of_a_request():
    result = regicide("show", "-", "--json", stdin="2 players\nseed: 42")
    assert json.loads(result.out)["players"] == 1
    assert result.err.startswith("Warning: standard input, line 1: '2 players'")
    request = {"command": "show", "game": "2 players\nseed: 42"}
    assert "players: 2" in package.ask(request)["warnings"][0]
    assert package.ask({**request, "moves": "yield"}).keys() == {"id", "error", "warnings"}
    assert "warnings" not in package.ask({**request, "game": "seed: 42"})


def test_show_and_verify_take_a_real_table():
    shown = answer("show", "-", stdin=PAIR)
    assert package.Game.from_dict(shown) == package.Game.parse(PAIR)
    assert "play AC 10C" in shown["legal"]
    text = regicide("show", "-", "--moves", "7S; 10C", stdin=PAIR).out
    assert "Hand 2   ?x7" in text
    assert "cannot be listed" in text
    assert answer("verify", "-", "--moves", "10C reveal JH", stdin=PAIR)["defeated"] == 1
    result = regicide("verify", "-", "--moves", "7S; 10C; play 2C", stdin=PAIR)
    assert (result.status, "2C cannot be in the hand of seat 2" in result.out) == (1, True)


@pytest.mark.parametrize("command", ["show", "verify", "solve", "hint", "review"])
def test_a_puzzle_is_a_game(command):
    found = answer(command, PUZZLE)
    expected = answer(command, "-", stdin=json.dumps(json.loads(PUZZLE.read_text())["game"]))
    assert {**found, "stats": None} == {**expected, "stats": None}


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (["solve", PUZZLE, "--html"], "page.html"),
        (["review", PUZZLE, "--html"], "page.html"),
        (["daily", "--kind", "endgame", "--date", "2026-01-05", "--html"], "page.html"),
        (["solve", PUZZLE, "--graph"], "wins.dot"),
        (["solve", PUZZLE, "--graph"], "wins.graphml"),
        *(
            (["summary", RELEASED / "survey.jsonl", "--plot"], f"a.{x}")
            for x in ("png", "svg", "pdf")
        ),
    ],
)
def test_an_output_replaces_an_earlier_one_and_no_other_file(line, name):
    if "--plot" in line:
        pytest.importorskip("matplotlib")
    assert [regicide(*line, name).status for _ in range(2)] == [0, 0]
    Path(name).write_text("<!doctype html>my work")
    assert "holds something else" in refusal(*line, name)
    assert Path(name).read_text() == "<!doctype html>my work"


def test_a_page_of_the_first_release_is_replaced():
    Path("page.html").write_bytes(PUZZLE.with_suffix(".html").read_bytes())
    assert regicide("solve", PUZZLE, "--html", "page.html").status == 0


@pytest.mark.parametrize("exists", [False, True])
def test_a_lock_that_cannot_be_taken_is_no_lock(exists, tmp_path, monkeypatch):
    """Wine says this of a lock that another run holds."""

    def deny(lock):
        if exists:
            Path(lock.lock_file).touch()
        raise PermissionError(errno.EACCES, "Access denied")

    monkeypatch.setattr("filelock.FileLock.acquire", deny)
    error = refusal("survey", "--seeds", "0..1", "--out", tmp_path / "out.jsonl")
    assert re.search(r"another survey is writing .* lock cannot be taken .*Access denied", error)
    assert len(list(tmp_path.glob(".*"))) == exists


def test_a_file_can_grow_in_a_folder_that_takes_no_new_one(tmp_path, monkeypatch):
    def deny(*_, **__):
        raise PermissionError(errno.EACCES, "Access denied")

    monkeypatch.setattr("filelock.FileLock.acquire", deny)
    monkeypatch.setattr(Path, "touch", deny)
    assert regicide("survey", "--seeds", "0..1", "--out", tmp_path / "out.jsonl").status == 0
