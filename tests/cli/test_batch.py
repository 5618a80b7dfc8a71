import gc
import json
import random
import subprocess
import sys
from collections.abc import Mapping, Sequence

import click
import pytest

from regicide import Game, ask
from regicide.api.commands import COMMANDS
from regicide.api.requests import keys_of
from regicide.cli.app import command_names, find_command
from tests.cli.running import answer, regicide, started

GAME = {"seed": 42}
GOOD = {"id": "next", "command": "perft", "game": GAME, "depth": 1}


def answers(*requests):
    lines = [r if isinstance(r, bytes) else json.dumps(r).encode() for r in requests]
    result = regicide("batch", stdin=b"\n".join(lines))
    assert (result.status, result.err) == (0, "")
    return [json.loads(line) for line in result.out.splitlines()]


def test_an_answer_is_the_json_of_its_command():
    expected = answer("show", "--seed", 42, "--hand-size", 7, "--overpay", "--moves", "9D")
    table = {"seed": 42, "hand_size": 7, "overpay": True}
    found = answers(
        {"id": 0, "command": "show", "game": {**table, "moves": ["9D"]}},
        {"id": 1, "command": "show", "game": table, "moves": "9D", "json": True},
        {"id": 2, "command": "show", **table, "moves": ["9D"], "players": None},
        {"id": 3, "command": "show", "game": "seed: 42\nhand size: 7\noverpay: yes\nmoves: 9D"},
    )
    assert found == [{"id": number, **expected} for number in range(4)]


@pytest.mark.parametrize("name", COMMANDS)
def test_the_keys_of_a_request_are_the_flags_of_its_command(name):
    def kind(flag):
        if flag.name == "game":
            return Mapping
        if isinstance(flag.type, click.Path):
            return None
        if isinstance(flag.type, click.Choice):
            return flag.type.choices
        kinds = {"boolean": bool, "n": int, "float": float}
        return Sequence[str] if flag.multiple else kinds.get(flag.type.name, str)

    command = find_command(name)
    flags = {p.opts[0].removeprefix("--").replace("-", "_"): kind(p) for p in command.params}
    assert keys_of(name) == flags | {"memory": int}


def test_ask_needs_no_command_line():
    program = (
        "import sys, regicide; sys.modules['click'] = sys.modules['ortools'] = None;"
        "print(regicide.ask({'command': 'hint', 'seed': 42})['verdict']);"
        "print(regicide.ask({'command': 'discard', 'seed': 42, 'moves': '5C'})['error']);"
        "print('regicide.cli' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert said == ["winnable", "this request needs OR-Tools, which is not installed", "False"]


def test_flags_do_not_carry_over():
    solve = {"command": "solve", "game": GAME, "goal": "win"}
    found = answers({**solve, "nodes": 1}, solve)
    assert [reply["verdict"] for reply in found] == ["unknown", "winnable"]


def test_an_illegal_move_is_an_answer_of_verify():
    [found] = answers({"id": 1, "command": "verify", "game": GAME, "moves": "KS"})
    assert (found["valid"], found["move"]) == (False, 1)


def test_each_request_is_answered_before_the_next_is_read():
    with started("batch") as process:
        for number in range(2):
            print(json.dumps({**GOOD, "id": number}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["id"] == number
        assert (process.communicate(), process.returncode) == (("", ""), 0)


def test_blank_lines_a_bom_and_crlf_are_ignored():
    [found] = answers(b"", b"\xef\xbb\xbf" + json.dumps(GOOD).encode() + b"\r", b" \r")
    assert found["nodes"] == 16


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (b"{", "not valid JSON"),
        (b"\xff{}", "not UTF-8"),
        (b"[" * 100_000, "nested over"),
        (b'{"id": "' + b"x" * 3_000_000 + b'"}', "over 1 MB"),
        (b" " * 2_000_000 + b"{}", "over 1 MB"),
        (b'{"id": NaN}', "NaN"),
        (b"7", "a request is a JSON object"),
        (b'{"id": 7, "command": ', "not valid JSON"),
        ({"id": 7, "time": float("nan")}, "NaN"),
        ({"id": 7, "game": "x" * 2_000_000}, "over 1 MB"),
        ({"id": 7}, 'needs a "command"'),
        ({"id": 7, "command": "../show"}, "is not a command"),
        ({"id": 7, "command": "batch"}, "not a command that batch runs"),
        ({"id": 7, "command": "perft", "game": GAME}, "perft needs depth"),
        ({**GOOD, "id": 7, "dept": 1}, "did you mean 'depth'"),
        ({**GOOD, "id": 7, "depth": 1.5}, "not a whole number"),
        ({**GOOD, "id": 7, "depth": [1]}, "depth cannot be a list"),
        ({**GOOD, "id": 7, "overpay": "no"}, "true or false"),
        ({**GOOD, "id": 7, "game": {"seed": 1, "players": 9}}, "from 1 to 4"),
        ({**GOOD, "id": 7, "game": "-"}, "no game here"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_an_error_and_the_next_is_answered(bad, message):
    first, second = answers(bad, GOOD)
    assert set(first) == {"id", "error"}
    assert first["id"] == (7 if isinstance(bad, dict) else None)
    assert message in first["error"]
    assert second == {"id": "next", "depth": 1, "nodes": 16}


def test_a_request_reaches_no_file(tmp_path):
    game, target = tmp_path / "game.txt", tmp_path / "out"
    game.write_text("seed: 42")
    requests = [{"command": "show", "game": path} for path in (str(game), r"C:\games\game.txt")]
    for name in command_names():
        for parameter in find_command(name).params:
            looks_like_a_file = parameter.metavar in ("FILE", "DIR") or parameter.name == "out"
            if looks_like_a_file or isinstance(parameter.type, click.Path):
                requests.append({"command": name, parameter.opts[0]: str(target)})
    for found in answers(*requests):
        assert any(why in found["error"] for why in ("names a file", "is not a command", "no game"))
    assert not target.exists()


def test_no_value_of_a_flag_is_a_fault_of_ours():
    rng = random.Random(0)
    values = [None, True, -1, 0, 1, 2, 10**30, 0.5, "", "x", "\0", "\ud800", [], [1], ["2C"], {}]
    game = "hand: 2D 10H\ntavern: 9C\ncastle: JS\ndiscard: rest\nmoves: 2D"
    requests = []
    for name in sorted(set(COMMANDS) - {"daily"}):
        flags = [parameter.opts[0] for parameter in find_command(name).params]
        for _ in range(100):
            chosen = {flag: rng.choice(values) for flag in rng.sample(flags, rng.randint(1, 2))}
            requests.append({"command": name, "game": game, **chosen})
    found = answers(*requests)
    assert len(found) == len(requests)
    assert not [reply for reply in found if "internal error" in reply.get("error", "")]


def test_requests_leave_nothing_behind():
    def blocks_after(first, count):
        seeds = range(first, first + count)
        answers(*({**GOOD, "game": {"seed": n}} if n % 2 else {"command": f"x{n}"} for n in seeds))
        gc.collect()
        return sys.getallocatedblocks()

    before = blocks_after(0, 200)
    assert blocks_after(200, 2_000) - before < 500


def test_moves_also_come_as_data():
    table = {"seed": 5, "players": 4, "memory": 16}
    solved = ask({"command": "solve", "goal": "win", "line_data": True, **table})
    game = Game.from_seed(5, players=4).play(*solved["line"])
    fields = [(move, move.kind, list(move.cards), move.next_seat) for move in game.moves]
    assert [tuple(data.values()) for data in solved["line_data"]] == fields
    assert any(data["seat"] for data in solved["line_data"])
    assert "line_data" not in ask({"command": "solve", "goal": "win", **table})
    shown, hint = (ask({"command": name, **table}) for name in ("show", "hint"))
    assert [data["move"] for data in shown["legal_data"]] == shown["legal"]
    assert hint["move_data"] == hint["moves"][0]["move_data"]
    assert hint["move_data"] in shown["legal_data"]
