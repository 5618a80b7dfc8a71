import csv
import json
import re
from pathlib import Path

import pytest

import regicide

DOCS = Path(__file__).parents[2] / "docs"
LIST = DOCS / "unwinnable.csv"


@pytest.mark.parametrize(("players", "seeds"), [(2, range(500)), (3, range(1100, 1200))])
def test_the_census_lists_what_a_survey_finds(players, seeds):
    listed = {
        int(row["seed"]): int(row["defeated"])
        for row in csv.DictReader(LIST.read_text("utf-8").splitlines())
        if int(row["players"]) == players and int(row["seed"]) in seeds
    }
    solutions = regicide.survey(seeds, players=players, workers=1)
    assert listed
    assert listed == {seed: found.defeated for seed, found in solutions if found.defeated < 12}


def test_the_published_lines_win_in_the_turns_that_the_census_states():
    census, survey = (DOCS / "census.md").read_text("utf-8"), DOCS / "fewest-turns.jsonl"
    rows = re.findall(r"^\| (\d\d) \| (\d+) \| (\d+) \|$", census, re.M)
    stated = {int(turns): (int(proved), int(left)) for turns, proved, left in rows}
    assert regicide.summarise(survey).fewest_turns == stated
    assert sum(map(sum, stated.values())) >= 300
    for record in map(json.loads, survey.read_text("utf-8").splitlines()[1:]):
        if record["verdict"] == "winnable":
            game = regicide.Game.from_seed(record["seed"], jesters=0).play(*record["line"])
            assert game.state.status == "won"
            assert sum(move.is_turn for move in game.moves) == record["turns"]
