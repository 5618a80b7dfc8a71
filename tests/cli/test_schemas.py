"""The shipped JSON Schemas, against real output."""

import json
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator, ValidationError

from regicide.cli.app import command_names
from regicide.engine.formats.game_keys import IGNORED_KEYS, keys_of
from regicide.engine.game import Game
from regicide.engine.variants import all_rule_sets
from tests.cli.running import answer, regicide

GAME, ANSWERS = (
    json.loads((files("regicide.cli") / "schemas" / f"{name}.schema.json").read_text())
    for name in ("game", "answers")
)
PAYING = f"hand: 2D 10H 5C 5S\ntavern: 9C\ncastle: JS\ndiscard: rest\nkey: {0:016}\nmoves: 2D"
LOST = "jesters: 0\nhand: 2D\ntavern:\ncastle: JS\ndiscard: rest\nmoves: 2D"


def check(name, found):
    Draft202012Validator({**ANSWERS, "anyOf": [{"$ref": f"#/$defs/{name}"}]}).validate(found)


def test_the_schemas_are_valid_and_whole():
    for schema in (GAME, ANSWERS):
        Draft202012Validator.check_schema(schema)
    assert set(command_names()) - set(ANSWERS["$defs"]) == {"batch", "play"}
    keys = {key for rules in all_rule_sets() for key in keys_of(rules)}
    assert set(GAME["properties"]) == {*keys, *IGNORED_KEYS, "$schema", "title"}


@pytest.mark.parametrize("game", [PAYING, LOST])
@pytest.mark.parametrize(
    "arguments",
    [
        "show",
        "verify",
        "verify --turns 0",
        "perft --depth 1",
        "solve",
        "solve --count 2",
        "solve --reshuffles 2",
        "solve --heals unknown",
        "hint --all",
        "hint --fair",
        "review",
        "review --fair",
    ],
)
def test_answers_about_a_game(arguments, game):
    name, *flags = arguments.split()
    check(name, json.loads(regicide(name, "-", *flags, "--json", stdin=game).out))


@pytest.mark.parametrize("flags", [[], ["--fair"]])
def test_a_comparison_and_several_reviews(flags, tmp_path):
    check("hint", answer("hint", "-", "--versus=pay 5C 5S", *flags, stdin=PAYING))
    (path := tmp_path / "lost.txt").write_text(LOST)
    check("reviews", answer("review", "-", path, *flags, stdin=PAYING))


@pytest.mark.parametrize("flags", [[], ["--then", "play 9C"], ["--fair"]])
def test_discard(flags):
    check("discard", answer("discard", "-", *flags, stdin=PAYING))


def test_a_survey_of_proofs(tmp_path):
    path = tmp_path / "out"
    regicide("survey", "--seeds=0..1", "--goal=shortest", "--prove", "--nodes=9000", "--out", path)
    check("survey_settings", json.loads(path.read_text().splitlines()[0]))
    check("summary", answer("summary", path))


def test_surveys(tmp_path):
    path = tmp_path / "out"
    regicide("survey", "--seeds", "0..3", "--goal", "medal", "--nodes", 9_000, "--out", path)
    settings, *records = map(json.loads, path.read_text().splitlines())
    check("survey_settings", settings)
    for record in records:
        check("survey", record)
    check("summary", answer("summary", path))


def test_compare():
    flags = ["--hand-size", "1,2", "--by", "both", "--workers", 1]
    check("compare", answer("compare", "--seeds", "0..1", *flags))


def test_selfplay():
    check("selfplay", answer("selfplay", "--seeds", "0..0", "--hand-size", 2))


def test_daily(tmp_path):
    found = answer("daily", "--date", "2026-01-05")
    check("daily", found)
    Draft202012Validator(GAME).validate(found["game"])
    check("daily_site", answer("daily", "--date", "2026-01-05", "--days", 1, "--out", tmp_path))


@pytest.mark.parametrize("players", [1, 5])
def test_origin(players):
    game = ["--rules", "origin", "--seed", 2, "--players", players, "--hand-size", 2]
    line = answer("solve", *game)["line"]
    for name in ("show", "verify", "origin_solve", "origin_hint", "origin_review"):
        for moves in (line[:1], line):
            asked = [name.removeprefix("origin_"), *game, "--moves", "; ".join(moves)]
            check(name, answer(*asked))
            assert regicide(*asked).out
    Draft202012Validator(GAME).validate(answer("show", *game))


def test_batch():
    check("error", json.loads(regicide("batch", stdin="{}").out))


@pytest.mark.parametrize(
    "text",
    [
        "seed: 1\nplayers: 4\noverpay: yes\nheal 0: 2C\nmoves: yield",
        "seed: 1\nrules: pool\ndeck out: lose\nwounds: KS 3",
        "hand: 2C\ntavern: ?\nenemy: JH",
        PAYING,
    ],
)
def test_game_files(text):
    game = Game.parse(text)
    Draft202012Validator(GAME).validate(game.to_dict())
    if not game.is_real_table:
        Draft202012Validator(GAME).validate(answer("show", "-", stdin=text))


def test_the_schemas_refuse_what_is_wrong():
    assert not Draft202012Validator(GAME).is_valid({"seed": 1, "players": 5})
    assert not Draft202012Validator(GAME).is_valid({"players": 1})
    with pytest.raises(ValidationError):
        check("solve", {**answer("solve", "-", stdin=PAYING), "verdict": "won"})
