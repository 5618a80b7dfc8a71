import csv
import re
from pathlib import Path

import pytest

import regicide

LIST = Path(__file__).parents[2] / "docs" / "unwinnable.csv"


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


def test_the_published_optima_win_in_the_turns_that_the_census_states():
    docs = Path(__file__).parents[2] / "docs"
    rows = re.findall(r"^\| (2\d) \| ([\d, ]+) \|$", (docs / "census.md").read_text("utf-8"), re.M)
    stated = {seed: int(turns) for turns, seeds in rows for seed in seeds.split(", ")}
    games = list(map(regicide.Game.parse, (docs / "optima.jsonl").read_text().splitlines()))
    assert {game.state.status for game in games} == {"won"}
    assert {game.seed: sum(move.is_turn for move in game.moves) for game in games} == stated
