import json
import random

import pytest

from tests.cli.running import answer, refusal, regicide

# Format 1, as users have stored it. It must open in every later release.
SETTINGS = (
    '{"survey": 1, "version": "0.1.0", "first_seed": "0", "rules": "official", "players": 1, '
    '"goal": "medal", "nodes": 1000, "time": null, "memory": 200, "with_line": false}\n'
)
RECORD = (
    '{"seed": "0", "verdict": "winnable", "flips": 0, "turns": 40, "defeated": 12, "at_least": '
    '{"flips": 0, "turns": 9}, "optimal": false, "heal_proof": false, '
    '"stats": {"nodes": 812, "seconds": 0.0004}}\n'
)


def record(seed, verdict="winnable", flips=0, least=0):
    bounds = {"flips": least, "turns": 9} if verdict == "winnable" else None
    changes = {"seed": str(seed), "verdict": verdict, "flips": flips, "at_least": bounds}
    return json.dumps({**json.loads(RECORD), **changes}) + "\n"


TEN = SETTINGS + "".join(
    [
        *(record(seed) for seed in range(5)),
        record(5, flips=1, least=1),
        record(6, flips=1),
        record(7, flips=2, least=2),
        record(8, "unwinnable"),
        record(9, "unknown"),
    ]
)


@pytest.fixture
def files(tmp_path):
    def write(*contents):
        paths = [tmp_path / f"{number}.jsonl" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return paths

    return write


def test_unknown_deals_count_against_each_end(files):
    found = answer("summary", *files(TEN))
    assert [found[key] for key in ("deals", "winnable", "unwinnable", "unknown")] == [10, 8, 1, 1]
    # Wilson's bounds: the lower for 8 of 10, and the upper for 9 of 10.
    assert found["interval"] == pytest.approx([0.4902, 0.9821], abs=1e-4)
    assert (found["unwinnable_seeds"], found["unknown_seeds"]) == (["8"], ["9"])


def test_a_medal_counts_only_where_it_is_proved_best(files):
    medals = answer("summary", *files(TEN))["medals"]
    counts = {medal: (share["deals"], share["undecided"]) for medal, share in medals.items()}
    assert counts == {"gold": (5, 2), "silver": (1, 2), "bronze": (1, 1)}
    assert "medals" not in answer("summary", *files(TEN.replace("medal", "win")))
    assert "  gold      5   50.000%" in regicide("summary", *files(TEN)).out


def test_a_survey_with_no_records_says_nothing(files):
    found = answer("summary", *files(SETTINGS))
    assert (found["deals"], found["interval"]) == (0, [0, 1])


def test_files_join_in_any_order(files):
    parts = [SETTINGS + "".join(map(record, seeds)) for seeds in ([4, 5], [9], [0, 1], [3, 2])]
    assert answer("summary", *files(*parts))["seeds"] == ["0..5", "9..9"]
    assert answer("summary", *files("".join(parts)))["deals"] == 7


@pytest.mark.parametrize(
    "content",
    [
        TEN.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        TEN.encode("utf-16"),
        TEN.replace("\n", "\r"),
        TEN.rstrip(),
        "# my census\n" + TEN,
    ],
    ids=["crlf", "utf-16", "cr", "no last newline", "comment"],
)
def test_harmless_differences_are_ignored(files, content):
    assert answer("summary", *files(content)) == answer("summary", *files(TEN))


def test_a_torn_last_line_is_skipped_with_a_note(files):
    result = regicide("summary", *files(TEN + record(10)[:30]))
    assert (result.status, result.out[:8]) == (0, "10 deals")
    assert "skipped the last line" in result.err


def test_records_with_no_settings_are_counted_alone(files):
    assert answer("summary", *files(RECORD))["settings"] is None
    assert "no line of settings" in refusal("summary", *files(SETTINGS, RECORD))


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ([TEN, SETTINGS + record(9)], "1.jsonl, line 2: seed 9 is given twice"),
        ([TEN, SETTINGS.replace('"players": 1', '"players": 2')], "'players' is 1 in one and 2"),
        ([TEN, SETTINGS.replace("1000", "2000")], "'nodes' is 1000 in one and 2000"),
        ([SETTINGS + RECORD[:30] + "\n" + RECORD], "line 2: this is not valid JSON"),
        ([TEN + "the end\n"], "line 12: this is not valid JSON"),
        ([SETTINGS + record(0, "won")], "line 2: verdict must be"),
        ([SETTINGS.replace('"survey": 1', '"survey": 2')], "upgrade"),
        (['{"seed": 42}'], "neither the settings nor a record"),
        (["x" * 2_000_000], "over 1 MB"),
        ([""], "is empty"),
    ],
)
def test_bad_files_are_refused(files, contents, message):
    assert message in refusal("summary", *files(*contents))


def test_a_damaged_file_is_read_or_refused(files):
    rng = random.Random(0)
    values = [None, True, -1, 10**30, 1.5, "", "\ud800", [], [1], {}, {"flips": "x"}]
    statuses = set()
    for _ in range(300):
        lines = [json.loads(line) for line in TEN.splitlines()[:3]]
        line = rng.choice(lines)
        line[rng.choice([*line, "jesters"])] = rng.choice(values)
        data = bytearray("\n".join(map(json.dumps, lines)).encode())
        if rng.random() < 0.3:
            data[rng.randrange(len(data))] = rng.randrange(256)
        statuses.add(regicide("summary", *files(data)).status)
    assert statuses == {0, 2}


def test_a_plot(files, tmp_path):
    pytest.importorskip("matplotlib")
    assert regicide("summary", *files(TEN), "--plot", tmp_path / "plot.svg").status == 0
    assert "80.000%" in (tmp_path / "plot.svg").read_text()
    assert ".png, .svg or .pdf" in refusal("summary", *files(TEN), "--plot", tmp_path / "0.jsonl")
