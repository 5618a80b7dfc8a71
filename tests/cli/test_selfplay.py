import json

import pytest

from regicide.cli.app import run


def answer(capsys, *arguments):
    assert run([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    "table", ["--jesters 1", "--players 4 --overpay", "--players 2 --health-bonus 9 --hand-size 5"]
)
def test_every_game_passes_verify(capsys, tmp_path, table):
    out, one = tmp_path / "games.jsonl", tmp_path / "one.json"
    flags = ("--seeds", "3..8", "--nodes", 500, "--workers", 1, "--out", out, *table.split())
    score = answer(capsys, "selfplay", *flags)
    lines = out.read_text().splitlines()
    assert [json.loads(line)["seed"] for line in lines] == list("345678")
    ends = []
    for line in lines:
        one.write_text(line)
        ends.append(answer(capsys, "verify", one))
    assert all(end["valid"] and end["status"] != "playing" for end in ends)
    wins = [end for end in ends if end["status"] == "won"]
    assert (score["games"], score["wins"]) == (6, len(wins))
    assert score["interval"][0] <= len(wins) / 6 <= score["interval"][1]
    assert score.get("gold", len(wins)) == sum(end["flips"] == 0 for end in wins)


def test_workers_change_nothing(capsys, tmp_path):
    out, written = tmp_path / "games.jsonl", []
    for workers in (1, 2):
        answer(capsys, "selfplay", "--seeds", "0..2", "--workers", workers, "--out", out)
        written.append(out.read_text())
    assert written[0] == written[1]


def test_another_file_is_not_replaced(capsys, tmp_path):
    out = tmp_path / "notes.txt"
    out.write_text("my notes")
    assert run(["selfplay", "--seeds", "0", "--out", str(out)]) == 2
    assert "something other than self-play" in capsys.readouterr().err
    assert out.read_text() == "my notes"


def test_rules_with_no_hidden_cards_are_refused(capsys):
    assert run(["selfplay", "--seeds", "0", "--rules", "pool"]) == 2
    assert "does not apply" in capsys.readouterr().err
