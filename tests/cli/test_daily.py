import json
import signal

import pytest

from regicide import daily
from tests.cli.running import answer, posix_only, refusal, regicide, started, wait_until

ENDGAME = ("daily", "--kind", "endgame", "--players", 4, "--date", "2027-01-04")


def test_the_command_gives_the_puzzle_of_the_function():
    puzzle = daily("2027-01-04", "endgame", players=4, difficulty=2, salt="x", overpay=True)
    flags = (*ENDGAME, "--difficulty", 2, "--salt", "x", "--overpay")
    assert answer(*flags) == puzzle.to_dict()
    assert answer(*flags, "--no-line").keys() == puzzle.to_dict().keys() - {"line"}


def test_text_gives_the_solution_unless_it_would_spoil(tmp_path):
    first = answer(*ENDGAME)["line"][0]
    assert first in regicide(*ENDGAME).out
    assert first not in regicide(*ENDGAME, "--no-line").out
    assert first not in regicide(*ENDGAME, "--html", tmp_path / "page.html").out
    assert "<h1>Regicide daily endgame</h1>" in (tmp_path / "page.html").read_text("utf-8")


def test_a_pool_deal_passes_verify(tmp_path):
    puzzle = answer("daily", "--rules", "pool", "--date", "2027-01-04", "--html", tmp_path / "p")
    game = json.dumps({**puzzle["game"], "moves": puzzle["line"]})
    assert answer("verify", "-", "--turns", puzzle["par"], stdin=game)["status"] == "won"
    assert "Team health 50" in (tmp_path / "p").read_text("utf-8")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--date", "2027-02-30"], "not in the calendar"),
        (["--days", 3], "--days needs --out"),
        (["--days", 0, "--out", "site"], "days must be"),
        (["--out", "site", "--html", "page.html"], "leave out --html"),
        (["--out", "site", "--title", "x" * 1001], "title is longer"),
        (["--out", ""], "must name a folder"),
        (["--hand-size", 1], "in 1,000 tries"),
        (["--rules", "pool", "--kind", "endgame"], "does not apply"),
    ],
)
def test_refusals_write_nothing(tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    assert message in refusal("daily", *flags)
    assert not list(tmp_path.iterdir())


@posix_only
def test_ctrl_c_leaves_whole_files_and_a_second_run_keeps_them(tmp_path):
    with started(*ENDGAME, "--days", 300, "--out", tmp_path, "--workers", 2) as process:
        wait_until((tmp_path / "2027-01-05.json").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    records = [json.loads(path.read_text()) for path in tmp_path.glob("*.json")]
    assert all(path.read_bytes().endswith(b"</html>\n") for path in tmp_path.glob("*.html"))
    assert (tmp_path / "index.html").exists()
    again = answer(*ENDGAME, "--days", len(records) + 1, "--out", tmp_path)
    assert (again["kept"], again["written"]) == (len(records), 1)
