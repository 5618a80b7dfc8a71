import csv
import io
import json
import random
from collections import Counter
from pathlib import Path

import pytest

import regicide as package
from regicide.solver.shares import Difference
from regicide.solver.survey.rows import csv_rows
from tests.cli.running import answer, refusal, regicide

QUICK = ["--workers", 1, "--nodes", 20_000, "--fair-nodes", 1]
HARDER = ["compare", "--health-bonus", "0,10", *QUICK]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows_in(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_each_share_is_what_a_survey_and_self_play_find():
    found = answer(*HARDER, "--seeds", "0..11", "--by", "both", "--csv", "rows.csv")
    rows, golds = rows_in(Path("rows.csv").read_text()), []
    for table, bonus in zip(found["tables"], (0, 10), strict=True):
        limit, asked = package.Limit(20_000), {"health_bonus": bonus, "workers": 1}
        solved = package.run_survey(range(12), None, "medal", limit, **asked)
        played = package.run_selfplay(range(12), limit=package.Limit(1), **asked)
        assert table["winnable"]["interval"] == list(solved.winnable.interval)
        assert table["gold"]["deals"] == solved.medals["gold"].sure
        assert table["won"]["deals"] == played.wins
        assert table["won_gold"]["deals"] == played.medals["gold"]
        golds.append([row["won"] == "True" for row in rows if row["health_bonus"] == str(bonus)])
    pairs, change = Counter(zip(*golds, strict=True)), found["tables"][1]["won"]["difference"]
    assert (change["gained"], change["lost"]) == (pairs[False, True], pairs[True, False])
    assert change["share"] == (sum(golds[1]) - sum(golds[0])) / 12 < 0


def test_a_paired_interval_holds_the_true_difference_19_times_in_20():
    rng, kinds = random.Random(0), [(True, True), (False, False), (False, True), (True, False)]
    samples = (Counter(rng.choices(kinds, [60, 25, 10, 5], k=150)) for _ in range(1000))
    intervals = [Difference.of(sample).interval for sample in samples]
    assert 930 <= sum(low <= 0.05 <= high for low, high in intervals) <= 975


def test_undecided_deals_count_against_each_end_of_a_difference():
    known = {(True, True): 80, (False, True): 10}
    either = [Difference.of({**known, (True, now): 10 + 80 * now}) for now in (False, True)]
    undecided = Difference.of({**known, (True, None): 10})
    assert undecided.interval == (either[0].interval[0], either[1].interval[1])


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        ("--players 2..1", ["players 2", "players 1"]),
        ("--hand-size 6 --hand-size 7 --overpay", ["hand size 6", "hand size 7"]),
        ("--jesters 1,2 --overpay no,yes --each", ["unchanged", "jesters 1", "overpay yes"]),
        ("--rules pool --health 40,50", ["health 40", "health 50"]),
        (
            "--attack-bonus -1,0 --yielding never,free",
            [f"attack bonus {n}, yielding {word}" for n in (-1, 0) for word in ("never", "free")],
        ),
    ],
)
def test_the_tables_of_a_comparison(flags, names):
    line = ["compare", "--seeds", "0..1", *QUICK, *flags.split()]
    assert [table["name"] for table in answer(*line)["tables"]] == names
    assert all(name in regicide(*line).out for name in names)


def test_resuming_from_any_cut_with_any_workers_gives_the_same_answer():
    line = [*HARDER, "--seeds", "0..3", "--out", "out", "--resume", "--csv", "rows.csv"]
    whole = answer(*line)
    data, rows = Path("out").read_bytes(), Path("rows.csv").read_text()
    for cut in (0, 5, data.index(b"\n") + 1, len(data) - 300, len(data) - 1, len(data)):
        Path("out").write_bytes(data[:cut])
        assert answer(*line, "--workers", 1 + (cut == 0)) == whole
        assert (Path("out").read_bytes(), Path("rows.csv").read_text()) == (data, rows)
    assert "the tables differ" in refusal(*line, "--health-bonus", 5)
    assert "this is a comparison" in refusal("summary", "out")
    Path("out").write_bytes(data.replace(b'"gold": true', b'"gold": 1'))
    assert "does not fit" in refusal(*line)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--hand-size 7", "several values"),
        ("--hand-size 7,11", "hand_size must be a whole number from 1 to 10, not 11"),
        ("--hand-size 7,x", "write values as 6,7,8"),
        ("--hand-size 7,7", "given twice"),
        ("--hand-size 1..10 --health-bonus 1..7", "over 64 tables"),
        ("--hand-size 1..1e30 --each", "over 64 tables"),
        ("--overpay no,maybe", "overpay must be true or false"),
        ("--health 40,50", "does not apply to the official rules"),
        ("--rules pool --health 40,50 --by fair", "does not apply"),
        ("--jesters 0,1 --plot a.gif", ".png, .svg or .pdf"),
        ("--jesters 0,1 --csv out", "different files"),
        ("--jesters 0,1 --csv --json", "needs a FILE"),
    ],
)
def test_bad_flags_are_refused_before_any_work(flags, message):
    assert message in refusal("compare", "--seeds", "0..99999999", "--out", "out", *flags.split())
    assert not list(Path().iterdir())


def test_a_plot_names_each_table():
    pytest.importorskip("matplotlib")
    answer("compare", "--seeds", "0..1", "--players", "1,2", *QUICK, "--plot", "a.svg")
    assert all(words in Path("a.svg").read_text() for words in ("players 2", "with gold"))


def test_a_survey_loads_in_pandas_with_its_seeds_exact():
    pandas = pytest.importorskip("pandas")
    seeds = range(2**64 - 3, 2**64)
    package.run_survey(seeds, "a.jsonl", "medal", health_bonus=-5, workers=1)
    printed = regicide("summary", "--csv", "a.jsonl").out
    assert answer("summary", "a.jsonl", "--csv", "a.csv")["deals"] == 3
    assert Path("a.csv").read_text() == printed
    deals = pandas.read_csv("a.csv")
    records = list(map(json.loads, Path("a.jsonl").read_text().splitlines()[1:]))
    assert (deals.seed.tolist(), deals.health_bonus.tolist()) == (list(seeds), [-5] * 3)
    assert deals.turns.tolist() == [record["turns"] for record in records]


def test_summary_reads_self_play():
    score = answer("selfplay", "--seeds", "0..5", "--nodes", 1, "--workers", 1, "--out", "a.jsonl")
    found = answer("summary", "a.jsonl", "--csv", "a.csv")
    assert found == {**score, "seeds": ["0..5"], "settings": {"players": 1}}
    records = map(json.loads, Path("a.jsonl").read_text().splitlines())
    for row, record in zip(rows_in(Path("a.csv").read_text()), records, strict=True):
        ending = {"status": record["status"], **record["result"]}
        assert {key: row[key] for key in ending} == {
            key: "" if value is None else str(value) for key, value in ending.items()
        }
    assert "given twice" in refusal("summary", "a.jsonl", "a.jsonl")
    released = Path(__file__).parents[1] / "release" / "38ee3b4"
    assert answer("summary", released / "selfplay.jsonl")["wins"] == 2
    assert "do not add up" in refusal("summary", "a.jsonl", released / "survey.jsonl")


@pytest.mark.parametrize("seed", ["Jan-5", "March 1", "TRUE", "false", "1-2", "Mai 1", "R5"])
def test_a_seed_that_a_spreadsheet_would_convert_is_marked_as_text(seed):
    with csv_rows(table := io.StringIO()) as write:
        write({"seed": seed, "rules": "official", "players": 1})
    assert table.getvalue().splitlines()[1] == f"'{seed},official,1"


def test_text_stays_text_in_a_spreadsheet():
    settings = {"survey": 1, "rules": "=cmd()", "players": 1, "goal": "a;@b", "+x": "1-2"}
    record = {"seed": "0", "verdict": "unknown"}
    Path("a.jsonl").write_text(f"{json.dumps(settings)}\n{json.dumps(record)}\n")
    (row,) = rows_in(regicide("summary", "a.jsonl", "--csv").out)
    assert (row["rules"], row["goal"], row["'+x"]) == ("'=cmd()", "a;'@b", "'1-2")
    Path("mine.csv").write_text("seed,score\n")
    assert "holds something else" in refusal("summary", "a.jsonl", "--csv", "mine.csv")
