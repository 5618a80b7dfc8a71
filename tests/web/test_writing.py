"""`regicide site`: the folder, the runtime and the server."""

import gzip
import json
import os
import re
import runpy
import shutil
from unittest.mock import Mock
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from regicide import Game, Limit, NoPuzzleError, daily, publish
from regicide.puzzles.day_folder import DayFolder
from regicide.puzzles.series import NEWEST_EDITION
from regicide.web import bundle, days, runtime
from regicide.web.site import write_site
from tests.browsing import MARKUP, ROOT
from tests.cli.running import answer, refusal, started
from tests.web.conftest import DAYS, QUICK, TODAY, puzzle_in
from tests.web.hosts import served


def files_in(folder):
    return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in folder.rglob("*.*")}


@pytest.fixture
def bare(site, tmp_path, monkeypatch):
    """A machine with no cache and no Node.js. Gives a folder that has the runtime."""
    (unpacked := tmp_path / "unpacked/package").mkdir(parents=True)
    for name, content in runtime.runtime_files().items():
        (unpacked / name).write_bytes(content)
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    return unpacked


def test_the_puzzles_are_those_of_daily_in_the_newest_edition(site):
    puzzle = daily(TODAY, "endgame", edition=NEWEST_EDITION)
    assert puzzle_in(site, "endgame") == {**puzzle.to_dict(), "task": puzzle.task}


def test_a_deal_spells_out_its_cards_and_heal_orders(site):
    deal = puzzle_in(site, "deal")
    assert "seed" not in deal["position"]
    assert Game.from_dict({**deal["position"], "key": 0}).play(*deal["line"]).state.status == "won"


def test_the_solver_is_at_most_eight_megabytes_and_keeps_its_notice(site):
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.glob("solver/*")) <= 8e6
    assert "Mozilla Public License" in (site / "solver/NOTICE.md").read_text()


def test_a_rerun_adds_days_and_touches_nothing_else(copy):
    (copy / "CNAME.txt").write_text("mine")
    before = files_in(copy)
    made = answer("site", "--out", copy, "--date", DAYS[-1], "--days", 2, "--nodes", 1000)
    assert (made["written"], made["kept"], made["bytecode"]) == (1, 1, True)
    after = files_in(copy)
    assert [path.name for path in before if before[path] != after[path]] == ["site.json"]
    manifest = json.loads((copy / "site.json").read_text())
    assert (list(manifest["days"]), manifest["title"]) == ([*DAYS, "2027-01-07"], MARKUP)


def test_a_rerun_mends_what_a_killed_run_left(copy):
    whole = contents_of(copy)
    manifest = json.loads((copy / "site.json").read_text())
    (copy / "site.json").write_text(json.dumps({**manifest, "days": {}}))
    (copy / f"days/{DAYS[0]}.json").unlink()
    (copy / "app/main.js").unlink()
    assert write_site(copy, TODAY, **QUICK)["written"] == 0
    assert contents_of(copy) == whole


def contents_of(folder):
    return {path: content for path, (_, content) in files_in(folder).items()}


@pytest.mark.parametrize("folder", ["deal", "endgame", "days"])
@pytest.mark.parametrize("left", [None, 0, 300])
def test_a_day_with_a_torn_or_missing_file_is_mended(copy, folder, left):
    whole, path = contents_of(copy), copy / folder / f"{TODAY}.json"
    path.unlink() if left is None else path.write_bytes(whole[path][:left])
    made = write_site(copy, TODAY, **QUICK)
    assert (made["written"], made["kept"], made["mended"]) == (1, 0, 1)
    assert contents_of(copy) == whole


def test_a_deleted_day_leaves_the_list(copy):
    for path in copy.glob(f"*/{DAYS[0]}.json"):
        path.unlink()
    write_site(copy, TODAY, **QUICK)
    assert list(json.loads((copy / "site.json").read_text())["days"]) == DAYS[1:]


@pytest.mark.parametrize("left", [None, 0, 200])
def test_a_torn_or_missing_manifest_is_made_again(copy, left):
    whole, path = contents_of(copy), copy / "site.json"
    path.unlink() if left is None else path.write_bytes(whole[path][:left])
    assert "another table, salt or edition" in refusal("site", "--out", copy, "--salt", "x")
    made = write_site(copy, TODAY, **QUICK)
    assert (made["kept"], made["rebuilt"], contents_of(copy)) == (1, True, whole)


def test_a_run_that_made_no_day_binds_the_folder_to_nothing(site, tmp_path, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(days, "puzzle_of", Mock(side_effect=NoPuzzleError("none")))
        with pytest.raises(NoPuzzleError):
            write_site(tmp_path, TODAY, hand_size=1, **QUICK)
    assert write_site(tmp_path, TODAY, **QUICK)["written"] == 1


def test_a_change_anywhere_in_the_library_redraws_the_days(monkeypatch):
    files, before = bundle.library_files(), days.drawing()
    files["regicide/engine/official/effects.py"] += b"\n"
    monkeypatch.setattr(days, "library_files", lambda: files)
    assert days.drawing.__wrapped__() != before


def test_a_damaged_cache_of_bytecode_is_made_again(tmp_path, monkeypatch):
    code, files = {"a.pyc": bytes(range(99)) * 9}, {"python_stdlib.zip": b"", "library.bin": b""}
    monkeypatch.setattr(runtime, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(bundle, "_run_compiler", lambda _: code)
    bundle._bytecode(files)
    (kept,) = tmp_path.rglob("*.zip")
    whole = kept.read_bytes()
    for place in range(len(whole)):
        kept.write_bytes(whole[:place] + bytes([whole[place] ^ 255]) + whole[place + 1 :])
        assert bundle._bytecode(files) == code


def test_a_folder_of_single_pages_is_named_as_such(site, tmp_path):
    publish(tmp_path, TODAY, kind="endgame", players=4)
    assert "single pages of `regicide daily`" in refusal("site", "--out", tmp_path)


@pytest.mark.parametrize("path", ["%00", "a%00b/", "%ED%A0%80"])
def test_a_name_that_no_file_can_have_is_not_found(tmp_path, path):
    with served(tmp_path) as address, pytest.raises(HTTPError, match="404"):
        urlopen(address + path)


def test_an_old_folder_keeps_its_edition_and_no_file_has_the_salt(site, tmp_path):
    settings = {"salt": "our secret", "players": 4, "limit": Limit(nodes=1), "workers": 1}
    write_site(tmp_path, TODAY, edition=1, **settings)
    assert write_site(tmp_path, TODAY, **settings)["edition"] == 1
    assert not any(b"our secret" in content for _, content in files_in(tmp_path).values())


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--salt", "x"], "another table, salt or edition"),
        (["--players", 2], "another table, salt or edition"),
        (["--rules", "pool"], "official rules only"),
        (["--days", 0], "days must be"),
        (["--date", "tomorrow"], "YYYY-MM-DD"),
        (["--title", "x" * 1001], "longer than"),
        (["--port", 1], "--port needs --serve"),
    ],
)
def test_bad_settings_change_nothing(site, flags, message):
    before = files_in(site)
    assert message in refusal("site", "--out", site, *flags)
    assert files_in(site) == before


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("index.html", "mine", "was not made by"),
        ("site.json", "[", "is damaged"),
        ("site.json", '{"format": 2}', "a later release"),
    ],
)
def test_someone_elses_folder_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    assert message in refusal("site", "--out", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


def test_two_runs_do_not_share_a_folder(copy):
    with DayFolder(copy).writing():
        assert "another run is writing" in refusal("site", "--out", copy)


def test_without_npm_the_error_says_what_to_do_and_a_given_runtime_is_cached(bare, copy, tmp_path):
    assert re.search("pyodide@0.*--runtime DIR", refusal("site", "--out", tmp_path / "new"))
    assert not (tmp_path / "new").exists()
    made = answer("site", "--out", copy, "--date", TODAY, "--runtime", bare.parent)
    assert made["bytecode"] is False
    assert runtime.runtime_files()["pyodide.mjs"] == (bare / "pyodide.mjs").read_bytes()


def test_a_runtime_with_another_hash_is_refused(bare, tmp_path):
    with (bare / "pyodide.asm.js").open("a") as file:
        file.write(" ")
    said = refusal("site", "--out", tmp_path / "new", "--runtime", bare)
    assert "pyodide.asm.js does not have the pinned hash" in said
    shutil.copytree(bare, runtime.cache_folder())
    assert "npm is not here" in refusal("site", "--out", tmp_path / "new")


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for npm is a shell script")
def test_a_failing_npm_is_quoted(bare, tmp_path):
    (tmp_path / "npm").write_text("#!/bin/sh\necho 'npm error code ENOTFOUND' >&2; exit 1")
    (tmp_path / "npm").chmod(0o755)
    assert re.search("ENOTFOUND.*--runtime DIR", refusal("site", "--out", tmp_path / "new"))


def test_serve_shows_a_site_as_it_is(site):
    before = files_in(site)
    with started("site", "--out", site, "--serve", "--port", 0) as process:
        address, port = re.search(r"(http://127.0.0.1:(\d+)/)", process.stdout.readline()).groups()
        with urlopen(f"{address}solver/regicide.mjs") as response:
            assert response.headers["Content-Type"] == "text/javascript"
        assert "is in use" in refusal("site", "--out", site, "--serve", "--port", port)
    assert files_in(site) == before


def test_a_change_to_compiled_source_makes_the_modules_stale(site, tmp_path):
    build = runpy.run_path(str(ROOT / "web/wasm/build.py"))
    kept = build["sources"]("*.pyx", "*.pxd", "*.h", "__init__.py", "build.py", "*.json", "*.zip")
    for name in [*kept, "setup.py"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    is_fresh = runpy.run_path(str(tmp_path / "web/wasm/build.py"))["is_fresh"]
    assert is_fresh()
    with (tmp_path / "engine/core/bits.h").open("a") as file:
        file.write("\n")
    assert not is_fresh()
