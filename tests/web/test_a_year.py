"""The manual's workflow, and a year of its runs with a faked clock and a daily visitor.

By default every day has the first day's puzzles under its own date, the solver is built once,
and the visitor comes on some days. REGICIDE_REAL_YEAR=1 does all of it.
"""

import datetime
import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import types

import pytest
import yaml

from regicide.puzzles import day_folder, series
from regicide.web import days, site
from tests.browsing import ROOT, go, needs, needs_web_solver
from tests.cli.running import answer, posix_only
from tests.web.conftest import offline_is, solve_endgame
from tests.web.hosts import Host
from tests.web.test_faults import CACHED, KEPT

IS_REAL = bool(os.environ.get("REGICIDE_REAL_YEAR"))
FIRST = datetime.date(2027, 3, 1)  # So that the year ends on a leap day.
MANUAL = (ROOT / "docs/hosting.md").read_text("utf-8")
WORKFLOW = re.search(r"```yaml.*?\n(.*?)```", MANUAL, re.DOTALL)[1]
STEPS = {it.get("name"): it for it in yaml.safe_load(WORKFLOW)["jobs"]["publish"]["steps"]}
SALT = """a 'secret' "of" $ours"""


def test_actionlint_passes_the_workflow():
    needs(shutil.which("actionlint"), "actionlint is not on PATH")
    texts = (WORKFLOW, WORKFLOW.replace("steps.pages", "steps.page"))
    runs = [subprocess.run(["actionlint", "-"], input=text, text=True) for text in texts]
    assert [run.returncode for run in runs] == [0, 1]


def bash(step, folder, prelude="", **variables):
    line = ["bash", "-e", "-c", prelude + STEPS[step]["run"]]
    environment = {**os.environ, **variables}
    return subprocess.run(
        line, cwd=folder, env=environment, stdout=-1, text=True, check=True
    ).stdout


@posix_only
def test_the_workflow_keeps_the_folder_between_runs(tmp_path):
    needs(shutil.which("git"), "git is not on PATH")
    subprocess.run(["git", "init", "-q", "--bare", tmp_path / "origin"], check=True)
    for run, name in enumerate(("first", "first", "second")):
        clone = tmp_path / str(run)
        subprocess.run(["git", "clone", "-q", tmp_path / "origin", clone], check=True)
        assert (clone / "site/first").exists() == (run > 0)
        (clone / "site").mkdir(exist_ok=True)
        (clone / "site" / name).touch()
        bash("Keep the folder for the next run", clone)
    log = subprocess.check_output(shlex.split("git log --oneline"), cwd=tmp_path / "origin")
    assert log.count(b"Publish 2") == 2


def fake_clock(monkeypatch):
    class Clock(datetime.datetime):
        time = None

        @classmethod
        def now(cls, zone):
            return cls.fromisoformat(cls.time)

    monkeypatch.setattr(series, "datetime", types.SimpleNamespace(**vars(datetime)))
    monkeypatch.setattr(series.datetime, "datetime", Clock)
    return Clock


def spare_the_work(monkeypatch):
    puzzles, real, draw, drawn = {}, days.puzzle_of, days._day, []

    def redated(kind, limit, day):
        puzzle = puzzles[kind.name] = puzzles.get(kind.name) or real(kind, limit, day)
        record = puzzle.to_dict() | {"date": str(day), "position": None}
        return types.SimpleNamespace(to_dict=lambda: record, task=puzzle.task)

    def redrawn(deal, endgame):
        drawn.append(drawn[0] if drawn else draw(deal, endgame))
        return drawn[0] | {"endgame": drawn[0]["endgame"] | {"date": endgame["date"]}}

    @functools.cache
    def unchanged(path, _):
        return day_folder.stored_json(path)

    def read_once(path):
        return unchanged(path, path.stat().st_mtime_ns) if path.exists() else None

    shell = site.shell_files
    first_shell = functools.cache(lambda *given: shell(*given, {}, package()[0]))
    package = functools.cache(functools.partial(site.package_files, site.runtime_files()))
    monkeypatch.setattr(days, "puzzle_of", redated)
    monkeypatch.setattr(days, "_day", redrawn)
    monkeypatch.setattr(days, "stored_json", read_once)
    monkeypatch.setattr(site, "runtime_files", lambda _: {})
    monkeypatch.setattr(site, "package_files", lambda _: package())
    monkeypatch.setattr(site, "shell_files", lambda title, url, *_: first_shell(title, url))


@posix_only
@pytest.mark.timeout(9_000 if IS_REAL else 600)
def test_a_year_of_runs(visit, tmp_path, monkeypatch):
    needs_web_solver()
    monkeypatch.chdir(tmp_path)
    echo = r'regicide() { printf "%s\n" "$@"; };'
    variables = {"SALT": SALT, "URL": "https://example.org/our"}
    line = bash("Write today and tomorrow", tmp_path, echo, **variables).splitlines()
    assert SALT in line
    clock, folder, page = fake_clock(monkeypatch), tmp_path / "site", None
    if not IS_REAL:
        spare_the_work(monkeypatch)
    year = [str(FIRST + datetime.timedelta(offset)) for offset in range(366)]
    played = year[:-1] if IS_REAL else [*year[:2], *year[-4:-1]]
    with Host(folder, CACHED) as host:
        for number, day in enumerate(year[:-1]):
            clock.time = f"{day}T01:17Z"
            made = answer(*line, "--workers", 1, "--nodes", 20_000)
            assert (made["written"], made["mended"], made["replaced"]) == (1 + (not number), 0, [])
            assert [*json.loads((folder / "site.json").read_text())["days"]] == year[: number + 2]
            if day not in played:
                continue
            # One tab stays open all year, in the zone whose day begins first.
            morning = datetime.datetime.fromisoformat(f"{day}T09:00Z")
            zone = {"timezone_id": "Pacific/Kiritimati", "service_workers": "allow"}
            page = page or visit(host=host.address, at=morning.isoformat(), **zone)
            page.clock.set_system_time(morning)
            page.clock.fast_forward(61_000)
            page.click(f".tile[href='#/endgame/{day}']")
            solve_endgame(page, folder, day)
            go(page, "")

        streak = str(len(played) if IS_REAL else 3)
        assert page.locator("#tally dd").all_inner_texts() == [
            streak,
            streak,
            "0",
            str(len(played)),
        ]
        page.reload()
        offline_is(page, "ready")
        assert sum(name.startswith("days/") for name in page.evaluate(KEPT)) <= 45
        host.go_down()
        page.clock.fast_forward(2 * 3_600_000)
        page.reload()
        page.click(f".tile[href='#/endgame/{year[-1]}']")
        solve_endgame(page, folder, year[-1])
    others = sum(path.is_file() for path in folder.rglob("*")) - 3 * len(year)
    assert f"{3 * 365 + others:,}: three for each day, and {others} others" in MANUAL
    assert not any(b"secret'" in path.read_bytes() for path in folder.rglob("*.*"))
