import signal
import sys

import psutil
import pytest

from regicide.solver.survey.survey import survey
from tests.cli.running import (
    answer,
    posix_only,
    records_in,
    refusal,
    regicide,
    started,
    wait_until,
)

QUICK = ["--nodes", 2_000]
ENDLESS = ["survey", "--seeds", "0..999999999", *QUICK]


def surveyed(path, seeds, *flags):
    result = regicide("survey", "--seeds", seeds, "--out", path, "--workers", 1, *QUICK, *flags)
    assert result.status == 0, result.err
    return records_in(path.read_text())


def lines_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def assert_resumes_as_if_unbroken(path):
    seeds = f"0..{lines_in(path) + 3}"
    assert surveyed(path, seeds, "--resume") == surveyed(path.with_name("unbroken"), seeds)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_record_is_the_seed_and_its_solution():
    flags = ["--players", 2, "--overpay", "--goal", "win", "--json"]
    records = records_in(regicide("survey", "--seeds", "5..7", "--workers", 1, *flags).out)
    solved = [records_in(regicide("solve", "--seed", seed, *flags).out)[0] for seed in (5, 6, 7)]
    assert records == [{"seed": str(seed), **one} for seed, one in enumerate(solved, 5)]
    from_python = survey(range(5, 8), players=2, overpay=True, workers=1)
    assert [list(solution.line) for _, solution in from_python] == [one["line"] for one in solved]


def test_workers_do_not_change_the_records(tmp_path):
    alone = surveyed(tmp_path / "one", "0..99")
    assert surveyed(tmp_path / "three", "0..99", "--workers", 3) == alone
    assert [record.get("seed") for record in alone] == [None, *map(str, range(100))]


def test_a_file_starts_with_its_settings(tmp_path):
    settings, record = surveyed(tmp_path / "out", "3..3", "--jesters", 0, "--no-line")
    assert {"survey": 1, "jesters": 0, "goal": "win", "nodes": 2_000}.items() <= settings.items()
    assert "verdict" not in settings
    assert "line" not in record


def test_text_has_a_line_for_each_seed_and_a_summary():
    lines = regicide("survey", "--seeds", "9..10", "--rules", "pool", "--workers", 1).out.split(
        "\n"
    )
    assert [line[:12] for line in lines[:2]] == [" 9  winnable", "10  winnable"]
    assert lines[3] == "2 deals (seeds 9..10), 1 player, pool rules, goal win"


def test_resuming_from_any_cut_gives_the_same_records(tmp_path):
    path = tmp_path / "out"
    whole = surveyed(path, "0..2", "--resume", "--no-line")
    data = path.read_bytes()
    ends = [at for at, byte in enumerate(data) if byte == ord("\n")]
    for cut in (0, 1, 20, *(end + step for end in ends for step in (-1, 0, 1, 9))):
        path.write_bytes(data[:cut])
        assert surveyed(path, "0..2", "--resume", "--no-line") == whole


def test_a_file_that_an_editor_saved_can_be_resumed(tmp_path):
    path = tmp_path / "out"
    surveyed(path, "0..1")
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\0\0\0")
    regicide("survey", "--seeds", "0..3", "--out", path, "--resume", "--workers", 1, *QUICK)
    assert answer("summary", path)["seeds"] == ["0..3"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "add --resume"),
        (["--resume", "--players", 2], "'players' is 1 in one and 2 in the other"),
        (["--resume", "--jesters", 0], "'jesters' is the default in one and 0"),
        (["--resume", "--no-line"], "with_line"),
        (["--resume", "--seeds", "1..9"], "first_seed"),
        (["--resume", "--seeds", "0..1"], "seed 2 is past the end"),
    ],
)
def test_results_are_never_overwritten_or_mixed(tmp_path, flags, message):
    path = tmp_path / "out"
    surveyed(path, "0..2")
    before = path.read_bytes()
    assert message in refusal("survey", "--seeds", "0..2", "--out", path, *QUICK, *flags)
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", ["notes", "notes\n", '{"seed": 1}', '{"seed": 1', "# a\n"])
def test_resume_leaves_other_files_alone(tmp_path, content):
    (path := tmp_path / "notes").write_text(content)
    assert "survey" in refusal("survey", "--seeds", "0..2", "--out", path, "--resume")
    assert path.read_text() == content


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--seeds", "9..1"], "did you mean 1..9"),
        (["--seeds", "-1..5"], "is not a range"),
        (["--seeds", f"0..{2**64 - 1}"], "at most 1,000,000,000,000 seeds"),
        (["--seeds", f"{2**64}..{2**64}"], "seeds must lie from 0"),
        (["--workers", 0], "workers must be"),
        (["--workers", 2, "--scheduler", ""], "not both"),
        (["--players", 5], "players must be"),
    ],
)
def test_bad_flags_leave_no_file(tmp_path, flags, message):
    assert message in refusal("survey", "--seeds", "0..2", "--out", tmp_path / "out", *flags)
    assert not list(tmp_path.iterdir())


def test_resume_needs_a_file():
    assert "needs --out" in refusal("survey", "--seeds", "0..2", "--resume")


@posix_only
@pytest.mark.parametrize(("ending", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_a_stopped_survey_leaves_no_worker_and_goes_on(tmp_path, ending, status):
    path = tmp_path / "out"
    with started(*ENDLESS, "--out", path, "--workers", 2) as process:
        wait_until(lambda: lines_in(path) > 20)
        assert "another survey is writing" in refusal(*ENDLESS, "--out", path, "--resume")
        workers = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, ending))
        assert "Traceback" not in process.communicate()[1]
        assert process.returncode == status
    assert len(workers) >= 2
    wait_until(lambda: all(map(has_ended, workers)))
    assert_resumes_as_if_unbroken(path)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_stops_a_survey_that_can_go_on(tmp_path):
    path = tmp_path / "out"
    with started(*ENDLESS, "--out", path, "--workers", 2) as process:
        psutil.Process(process.pid).rlimit(psutil.RLIMIT_FSIZE, (5_000, 5_000))
        assert "go on with --resume" in process.communicate()[1]
        assert process.returncode == 2
    assert_resumes_as_if_unbroken(path)
