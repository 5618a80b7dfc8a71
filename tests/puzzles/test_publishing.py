import datetime
import json
import re
import shutil

import pytest

from regicide import OptionError, daily
from regicide.puzzles.day_folder import DayFolder, days_from
from regicide.puzzles.publishing import SinglePages, publish
from regicide.puzzles.series import series_of

DAYS = days_from(datetime.date(2027, 1, 30), 3)


def site(folder, line=True, *, difficulty=3, salt="", players=4):
    series = series_of("endgame", difficulty, salt, 1, "official", {"players": players})
    return SinglePages(DayFolder(folder), series, line)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "new" / "folder"
    site(folder).publish(DAYS, workers=2)
    return folder


def test_each_day_has_its_json_and_page_and_is_in_the_index(whole):
    files = contents(whole)
    assert len(files) == 7
    for day in DAYS:
        puzzle = daily(day, "endgame", players=4, difficulty=3)
        assert json.loads(files[f"{day}.json"]) == puzzle.to_dict()
        before, link, after = re.split('(<a id="to-index".*?</a>)', files[f"{day}.html"].decode())
        assert (before + after, 'href="index.html"' in link) == (puzzle.to_html(), True)
        assert f'href="{day}.html"'.encode() in files["index.html"]


def test_an_interrupted_run_goes_on_where_it_stopped(whole, tmp_path):
    def interrupt(day):
        if day == DAYS[1]:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        site(tmp_path).publish(DAYS, workers=1, progress=interrupt)
    assert len(contents(tmp_path)) == 5
    # What a kill at the worst moment leaves.
    (tmp_path / f"{DAYS[1]}.json").rename(tmp_path / ".0123456789ab.part")
    made = []
    site(tmp_path).publish(DAYS, workers=1, progress=made.append)
    assert made == DAYS
    assert contents(tmp_path) == contents(whole)


@pytest.mark.parametrize("ending", ["json", "html"])
@pytest.mark.parametrize("left", [0, 0.5])
def test_a_torn_day_is_written_again(whole, tmp_path, ending, left):
    path = shutil.copytree(whole, tmp_path / "copy") / f"{DAYS[1]}.{ending}"
    path.write_bytes(path.read_bytes()[: int(left * path.stat().st_size)])
    assert site(path.parent).publish(DAYS, workers=1).written == 1
    assert contents(path.parent) == contents(whole)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"salt": "x"}, "salt"),
        ({"players": 3}, "table"),
        ({"difficulty": 2}, "another difficulty"),
        ({"line": False}, "without --no-line"),
    ],
)
def test_other_settings_are_never_mixed_in(whole, settings, message):
    with pytest.raises(OptionError, match=message):
        site(whole, **settings).publish(DAYS)


@pytest.mark.parametrize("name", ["index.html", "2027-01-30.html", "2020-01-01.json"])
@pytest.mark.parametrize("content", [b"mine", b"\xff", b"[" * 100_000], ids=len)
def test_files_of_others_are_never_overwritten(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(OptionError, match=name):
        site(tmp_path).publish(DAYS)
    assert contents(tmp_path) == {name: content}


def test_a_second_run_on_one_folder_is_refused(whole, tmp_path):
    asked = {"kind": "endgame", "players": 4, "difficulty": 3, "workers": 1}

    def start_another(day):
        with pytest.raises(OptionError, match="another run is writing"):
            publish(tmp_path, "2028-01-01", **asked)

    assert publish(tmp_path, DAYS[0], 3, progress=start_another, **asked).written == 3
    assert contents(tmp_path) == contents(whole)


def test_days_end_with_the_calendar():
    assert days_from(datetime.date.max, 1) == [datetime.date.max]
    with pytest.raises(OptionError, match="past the last date"):
        days_from(datetime.date.max, 2)
