"""The two promises. Each folder here holds what the commit of its name wrote: never edit one."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
from packaging.version import Version

import regicide
from regicide import Game, Limit
from tests.browsing import needs_web_solver
from tests.cli.running import answer
from tests.cli.running import regicide as command
from tests.release import samples, visit
from tests.release.surface import COMPARE, surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))


def each_with(name):
    """Runs a test for every release that wrote such a file."""
    found = [release for release in RELEASES if (release / name).exists()]
    return pytest.mark.parametrize("release", found, ids=lambda folder: folder.name)


@pytest.fixture(scope="module")
def now():
    return set(surface())


def holds(now, before):
    """Whether JSON has all that it had. It may have gained keys."""
    if isinstance(before, dict):
        return all(key in now and holds(now[key], item) for key, item in before.items())
    if isinstance(before, list):
        return len(now) == len(before) and all(map(holds, now, before))
    return now == before


@each_with("survey.jsonl")
def test_the_version_has_been_raised(release):
    pinned = json.loads((release / "survey.jsonl").read_text().partition("\n")[0])["version"]
    assert Version(regicide.__version__) > Version(pinned)


@each_with("surface.txt")
def test_every_name_argument_flag_and_key_is_still_there(release, now):
    released = set((release / "surface.txt").read_text().splitlines())
    assert released - now == set()
    callables = {line.partition("(")[0] for line in released if "(" in line}
    added = [line for line in now - released if line.partition("(")[0] in callables]
    assert [line for line in added if "=" not in line and "*" not in line] == []


@each_with("game.txt")
def test_games_open_in_both_forms(release):
    games = samples.inputs()
    for text in set(release.glob("*.txt")) - {release / "surface.txt"}:
        for path in (text, text.with_suffix(".json")):
            assert Game.load(path) == games[path.stem.replace("-", " ")]


@each_with("types.pickle")
def test_pickles_open(release):
    stored = pickle.loads((release / "types.pickle").read_bytes())
    now = samples.inputs()
    for members, before in zip(now.pop("enums"), stored["inputs"].pop("enums"), strict=True):
        assert members[: len(before)] == before  # An enum may have gained members.
    assert stored["inputs"] == {name: now[name] for name in stored["inputs"]}
    assert regicide.hint(stored["inputs"]["view"]).move
    assert stored["inputs"]["real table"].play("8D draw JS 4C").view().hand[-1] == "JS"
    written = json.loads((release / "answers.json").read_text())
    for name, found in stored["answers"].items():
        if isinstance(found, regicide.FairReview):  # It words its summary anew from its figures.
            written[name]["summary"] = found.summary
        assert holds(json.loads(json.dumps(found.to_dict())), written[name]), name
        assert repr(found)
        assert type(pickle.loads(pickle.dumps(found))) is type(found)
    assert list(map(type, stored["errors"])) == list(map(type, samples.errors()))


@each_with("survey.jsonl")
def test_a_survey_is_summarised_and_resumed(release, tmp_path):
    path = shutil.copy(release / "survey.jsonl", tmp_path)
    assert holds(answer("summary", path), json.loads((release / "summary.json").read_text()))
    line = ("survey", "--seeds", "11..15", "--players", 2, "--out", path, "--resume")
    assert command(*line).status == 0
    assert Path(path).read_bytes().startswith((release / "survey.jsonl").read_bytes())
    assert answer("summary", path)["seeds"] == ["11..15"]


@each_with("selfplay.jsonl")
def test_self_play_games_open(release):
    games = map(Game.parse, (release / "selfplay.jsonl").read_text().splitlines())
    assert [(game.seed, game.state.status) for game in games] == [("0", "won"), ("1", "won")]


@each_with("puzzles")
def test_a_puzzle_folder_is_kept_and_extended(release, tmp_path):
    folder = shutil.copytree(release / "puzzles", tmp_path / "site")
    line = ("daily", "--kind", "endgame", "--salt", "pinned", "--date", "2026-01-05")
    found = answer(*line, "--days", 2, "--out", folder, "--workers", 1)
    assert (found["kept"], found["written"]) == (1, 1)
    for name in ("2026-01-05.json", "2026-01-05.html"):
        assert (folder / name).read_bytes() == (release / "puzzles" / name).read_bytes()
    assert holds(answer(*line), json.loads((folder / "2026-01-05.json").read_text()))


@each_with("comparison.jsonl")
def test_a_comparison_is_shown_again_and_resumed(release, tmp_path):
    path = shutil.copy(release / "comparison.jsonl", tmp_path)
    line = (*COMPARE, "--out", path, "--resume", "--workers", 1)
    assert holds(answer(*line), json.loads((release / "comparison.json").read_text()))
    assert answer(*("0..2" if part == "0..1" else part for part in line))
    before = (release / "comparison.jsonl").read_bytes()
    assert Path(path).read_bytes().removeprefix(before).count(b"\n") == 1


@each_with("site")
def test_a_site_is_extended_and_its_visitors_keep_their_games(release, tmp_path, browser):
    needs_web_solver()
    folder = shutil.copytree(release / "site", tmp_path / "site")
    found = answer(*visit.SITE, "--days", 2, "--out", folder)
    assert (found["kept"], found["written"], found["mended"]) == (1, 1, 0)
    before, after = (
        json.loads((at / "site.json").read_text()) for at in (release / "site", folder)
    )
    assert holds(after, {key: before[key] for key in before if key != "drawing"})
    for kind in ("deal", "endgame"):
        pinned = (release / "site" / kind / f"{visit.DAY}.json").read_bytes()
        assert (folder / kind / f"{visit.DAY}.json").read_bytes() == pinned
        puzzle = regicide.daily(visit.DAY, kind, salt="pinned", edition=2, limit=Limit(nodes=1))
        assert puzzle.to_dict()["game"] == json.loads(pinned)["game"]
    seen = json.loads((release / "browser.json").read_text())
    with visit.opened(browser, folder, seen["storage"]) as page:
        assert visit.shown(page) == seen["shown"]
        for key, record in seen["storage"].items():
            kept = page.evaluate("(key) => localStorage[key]", key)
            assert holds(json.loads(kept), json.loads(record))


@each_with("site")
def test_a_site_is_known_without_its_manifest(release, tmp_path):
    needs_web_solver()
    folder = shutil.copytree(release / "site", tmp_path / "site")
    (folder / "site.json").write_bytes((folder / "site.json").read_bytes()[:99])
    assert answer(*visit.SITE, "--out", folder)["kept"] == 1
    manifest = json.loads((folder / "site.json").read_text())
    assert (manifest["title"], manifest["today"], manifest["edition"]) == ("Pinned", "utc", 2)
