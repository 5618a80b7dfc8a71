"""The two promises. Each folder here holds what the commit of its name wrote: never edit one."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import regicide
from regicide import Game
from tests.cli.running import answer
from tests.cli.running import regicide as command
from tests.release import samples
from tests.release.surface import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def holds(now, before):
    """Whether JSON has all that it had. It may have gained keys."""
    if isinstance(before, dict):
        return all(key in now and holds(now[key], item) for key, item in before.items())
    if isinstance(before, list):
        return len(now) == len(before) and all(map(holds, now, before))
    return now == before


def test_every_name_argument_flag_and_key_is_still_there(release):
    released, now = set((release / "surface.txt").read_text().splitlines()), set(surface())
    assert released - now == set()
    callables = {line.partition("(")[0] for line in released if "(" in line}
    added = [line for line in now - released if line.partition("(")[0] in callables]
    assert [line for line in added if "=" not in line and "*" not in line] == []


def test_games_open_in_both_forms(release):
    games = samples.inputs()
    for name in ("game", "typed game", "real table", "pool game"):
        for ending in ("txt", "json"):
            assert Game.load(release / f"{name.replace(' ', '-')}.{ending}") == games[name]


def test_pickles_open(release):
    stored = pickle.loads((release / "types.pickle").read_bytes())
    now = samples.inputs()
    for members, before in zip(now.pop("enums"), stored["inputs"].pop("enums"), strict=True):
        assert members[: len(before)] == before  # An enum may have gained members.
    assert stored["inputs"] == now
    assert regicide.hint(stored["inputs"]["view"]).move
    assert stored["inputs"]["real table"].play("8D draw JS 4C").view().hand[-1] == "JS"
    written = json.loads((release / "answers.json").read_text())
    for name, found in stored["answers"].items():
        assert holds(json.loads(json.dumps(found.to_dict())), written[name]), name
        assert repr(found)
        assert type(pickle.loads(pickle.dumps(found))) is type(found)
    assert list(map(type, stored["errors"])) == list(map(type, samples.errors()))


def test_a_survey_is_summarised_and_resumed(release, tmp_path):
    path = shutil.copy(release / "survey.jsonl", tmp_path)
    assert holds(answer("summary", path), json.loads((release / "summary.json").read_text()))
    line = ("survey", "--seeds", "11..15", "--players", 2, "--out", path, "--resume")
    assert command(*line).status == 0
    assert Path(path).read_bytes().startswith((release / "survey.jsonl").read_bytes())
    assert answer("summary", path)["seeds"] == ["11..15"]


def test_self_play_games_open(release):
    games = map(Game.parse, (release / "selfplay.jsonl").read_text().splitlines())
    assert [(game.seed, game.state.status) for game in games] == [("0", "won"), ("1", "won")]


def test_a_puzzle_folder_is_kept_and_extended(release, tmp_path):
    folder = shutil.copytree(release / "puzzles", tmp_path / "site")
    line = ("daily", "--kind", "endgame", "--salt", "pinned", "--date", "2026-01-05")
    found = answer(*line, "--days", 2, "--out", folder, "--workers", 1)
    assert (found["kept"], found["written"]) == (1, 1)
    for name in ("2026-01-05.json", "2026-01-05.html"):
        assert (folder / name).read_bytes() == (release / "puzzles" / name).read_bytes()
    assert holds(answer(*line), json.loads((folder / "2026-01-05.json").read_text()))
