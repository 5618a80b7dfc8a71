"""`survey --goal shortest --prove`, and what a summary says of the fewest turns."""

import csv
import io
import json
from statistics import mean

import pytest

from regicide import Game, solve, summarise, survey
from tests.cli.running import (
    answer,
    posix_only,
    records_in,
    refusal,
    regicide,
    started,
    wait_until,
)

# Enemies this weak make the proofs quick.
EASY = {"jesters": 0, "health_bonus": -15, "attack_bonus": -10, "hand_size": 4}
PROVE = [
    "--goal",
    "shortest",
    "--prove",
    *(f"--{k.replace('_', '-')}={v}" for k, v in EASY.items()),
]


def by_seed(path):
    records = records_in(path.read_text())[1:]
    assert len({record["seed"] for record in records}) == len(records)
    return {record["seed"]: record for record in records}


def proved(path, seeds, *flags):
    result = regicide("survey", "--seeds", seeds, "--out", path, *PROVE, *flags)
    assert result.status == 0, result.err
    return by_seed(path)


def test_every_line_is_proved_whatever_the_workers(tmp_path):
    alone = proved(tmp_path / "one", "0..7", "--workers", 1)
    assert proved(tmp_path / "three", "0..7", "--workers", 3) == alone
    for seed, found in survey(range(8), "shortest", prove=True, workers=1, **EASY):
        assert (found.optimal, list(found.line)) == (True, alone[str(seed)]["line"])


def test_proving_lifts_the_default_limit(tmp_path, monkeypatch):
    from regicide.solver.analysis.solve import SOLVE_NODES

    monkeypatch.setitem(SOLVE_NODES, "shortest", SOLVE_NODES["shortest"]._replace(official=10))
    assert not solve(Game.from_seed(0, **EASY)).optimal
    assert proved(tmp_path / "out", "0..0", "--workers", 1)["0"]["optimal"]


def test_resuming_does_only_the_seeds_that_are_missing(tmp_path):
    path = tmp_path / "out"
    whole = proved(path, "0..5", "--workers", 1)
    settings, *records = path.read_text().splitlines(keepends=True)
    kept = settings + records[4] + records[1]
    path.write_text(kept + records[2][:30])
    assert "seed 4 is outside" in refusal(
        "survey", "--seeds", "0..3", "--out", path, "--resume", *PROVE
    )
    assert proved(path, "0..5", "--resume", "--workers", 2) == whole
    assert path.read_text().startswith(kept)
    assert summarise(path).seeds == [range(6)]


@posix_only
def test_a_proof_that_goes_on_holds_back_no_other(tmp_path):
    """The line of seed 12 takes minutes to prove. Seed 13 is soon proved lost."""
    path, flags = tmp_path / "out", ["--jesters", 0, "--goal", "shortest", "--prove"]
    with started("survey", "--seeds", "12..13", "--workers", 2, "--out", path, *flags):
        wait_until(lambda: path.exists() and path.read_text().count("\n") > 1)
    assert json.loads(path.read_text().splitlines()[1])["seed"] == "13"


def test_a_proof_is_not_resumed_as_another_survey(tmp_path):
    proved(path := tmp_path / "out", "0..0")
    flags = [flag for flag in PROVE if flag != "--prove"]
    assert "'prove' is" in refusal("survey", "--seeds", "0..1", "--out", path, "--resume", *flags)


def test_only_the_shortest_line_can_be_proved(tmp_path):
    path = tmp_path / "out"
    assert "the goal shortest" in refusal("survey", "--seeds", "0..1", "--prove", "--out", path)
    assert not path.exists()


def test_a_summary_keeps_open_lines_apart_from_proved_ones(tmp_path):
    path, whole = tmp_path / "out", survey(range(12), "shortest", prove=True, workers=1, **EASY)
    nodes = mean(found.stats.nodes for _, found in whole if found.at_least)
    records = proved(path, "0..11", "--nodes", int(nodes), "--workers", 1)
    wins = {seed: record for seed, record in records.items() if record["verdict"] == "winnable"}
    left_open = [seed for seed, record in wins.items() if not record["optimal"]]
    assert 0 < len(left_open) < len(wins)
    summary = answer("summary", path)
    assert summary["open_seeds"] == left_open
    assert sum(row["open"] for row in summary["fewest_turns"]) == len(left_open)
    for row in summary["fewest_turns"]:
        alike = [record["optimal"] for record in wins.values() if record["turns"] == row["turns"]]
        assert (row["optimal"], row["open"]) == (alike.count(True), alike.count(False))
    gaps = [record["turns"] - record["at_least"]["turns"] for record in wins.values()]
    assert summary["mean_gap"] == pytest.approx(sum(gaps) / len(wins))
    text = regicide("summary", path, "--plot", tmp_path / "plot.svg").out
    assert f"Not proved optimal: {len(left_open)} of {len(wins)} wins" in text
    assert "Proved optimal" in (tmp_path / "plot.svg").read_text()
    rows = csv.DictReader(io.StringIO(regicide("summary", path, "--csv").out))
    bounds = {row["seed"]: int(row["at_least"]) for row in rows if row["at_least"]}
    assert bounds == {seed: record["at_least"]["turns"] for seed, record in wins.items()}


def test_other_goals_say_nothing_of_the_fewest_turns(tmp_path):
    regicide("survey", "--seeds", "0..1", "--goal", "medal", "--out", path := tmp_path / "out")
    assert "fewest_turns" not in answer("summary", path)
    assert "Optimal" not in regicide("summary", path).out
