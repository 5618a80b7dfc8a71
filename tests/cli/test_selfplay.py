import json
from pathlib import Path

import pytest

from regicide import Game, Limit, OptionError
from regicide.cli.app import run
from regicide.solver.survey.selfplay import record_of, run_selfplay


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
        flags = "--nodes", 2000, "--workers", workers, "--out", out
        answer(capsys, "selfplay", "--seeds", "0..2", *flags)
        written.append(out.read_text())
    assert written[0] == written[1]


RELEASED = (Path(__file__).parents[1] / "release" / "38ee3b4" / "selfplay.jsonl").read_text()
OURS = json.dumps(record_of(Game.parse(RELEASED.splitlines()[0]))) + "\n"
ONE_LINE = '{"format": 1, "players": 1, "seed": "42", "moves": ["play 9D"]}'


@pytest.mark.parametrize(
    "content",
    [
        *("my notes", ONE_LINE, ONE_LINE + "\n", "[]\n", "7\n", RELEASED.splitlines()[0] + "\n"),
        *(OURS + ONE_LINE + "\n", OURS + "# my notes\n", "# my notes\n" + OURS),
    ],
    ids=len,
)
def test_another_file_is_not_replaced(capsys, tmp_path, content):
    out = tmp_path / "record.json"
    out.write_text(content)
    assert run(["selfplay", "--seeds", "0", "--out", str(out)]) == 2
    assert "something other than self-play" in capsys.readouterr().err
    assert out.read_text() == content


@pytest.mark.parametrize("content", [RELEASED, OURS, OURS + OURS[:50], ""], ids=len)
def test_an_earlier_run_is_replaced_by_one_run_at_a_time(tmp_path, content):
    def start_another(score):
        with pytest.raises(OptionError, match="another run is writing"):
            run_selfplay(range(2), out)

    (out := tmp_path / "games.jsonl").write_text(content, newline="")
    score = run_selfplay(range(5, 6), out, limit=Limit(nodes=1), progress=start_another)
    record = json.loads(out.read_text())
    assert (record["seed"], record["status"] == "won") == ("5", score.wins)
    assert record["result"]["defeated"] == 12 - Game.load(out).state.enemies


def test_rules_with_no_hidden_cards_are_refused(capsys):
    assert run(["selfplay", "--seeds", "0", "--rules", "pool"]) == 2
    assert "does not apply" in capsys.readouterr().err
