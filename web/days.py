"""The three files of a site's day.

deal/ and endgame/ have each puzzle's JSON, which is written again only if it is torn.
days/ has what the pages draw, which is made from those and follows the release.
"""

import datetime
import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypedDict

from ..puzzles.daily import puzzle_of
from ..puzzles.day_folder import DayFolder, foreign, stored_json
from ..puzzles.pages.endgames import Endgame, endgame_data
from ..puzzles.puzzle import PuzzleKind
from ..puzzles.series import Series
from ..solver.limit import Limit
from .bundle import library_files, short_hash
from .playing import Deal, DealScene, Goal, scene

FORMAT = 2  # Of the files in days/. A page draws no other.


class DailyDeal(TypedDict):
    """With the first scenes, so that the page can draw the deal before the solver has loaded."""

    series: str
    difficulty: int
    task: str
    game: Deal
    par: int
    line: list[str]
    medal: str | None
    hidden: DealScene
    open: DealScene


class DailyEndgame(Endgame):
    goal: Goal


class Day(TypedDict):
    format: int
    deal: DailyDeal
    endgame: DailyEndgame


def stored_days(folder: Path) -> set[datetime.date]:
    """Those with a file for either puzzle. The other can be made again."""
    return DayFolder(folder).days(*(puzzle_name(kind, "{}") for kind in PuzzleKind))


def is_whole(folder: Path, both: Sequence[Series], day: datetime.date) -> bool:
    records = [_record(folder, series, day) for series in both]
    return all(records) and (stored_json(folder / _page(day)) or {}).keys() >= set(PuzzleKind)


def day_files(
    folder: Path, both: Sequence[Series], limit: Limit | None, day: datetime.date
) -> tuple[dict[str, bytes], list[int]]:
    """The files to write, and the day's grades."""
    files, records = {}, []
    for series in both:
        if not (record := _record(folder, series, day)):
            puzzle = puzzle_of(series, limit, day)
            record = {**puzzle.to_dict(), "task": puzzle.task}
            files[puzzle_name(series.kind, day)] = as_json(record)
        records.append(record)
    grades = [record["difficulty"] for record in records]
    return files | {_page(day): as_json(_day(*records))}, grades


@cache
def drawing() -> str:
    """A hash of all the source that the files in days/ may rest on. A change redraws them."""
    return short_hash(*library_files().values(), Path(__file__).read_bytes())


def puzzle_name(kind: PuzzleKind, day: object) -> str:
    return f"{kind}/{day}.json"


def as_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def _page(day: datetime.date) -> str:
    return f"days/{day}.json"


def _record(folder: Path, series: Series, day: datetime.date) -> dict[str, Any] | None:
    """None if it is missing or torn. Raises OptionError if it is something else."""
    record = stored_json(path := folder / puzzle_name(series.kind, day))
    if record is not None and not (
        record.keys() >= {"game", "line", "par", "difficulty", "task"}
        and (record.get("series"), record.get("date")) == (series.name, str(day))
    ):
        raise foreign(path, "is not that day's puzzle")
    return record


def _day(deal: Mapping[str, Any], endgame: Mapping[str, Any]) -> Day:
    game = {key: it for key, it in deal["game"].items() if key not in ("format", "moves")}
    goal = Goal(game=endgame["game"], turns=endgame["turns"], defeat=endgame.get("defeat"))
    return {
        "format": FORMAT,
        "deal": {
            "series": deal["series"],
            "difficulty": deal["difficulty"],
            "task": deal["task"],
            "game": game,
            "par": deal["par"],
            "line": deal["line"],
            "medal": scene(game, deal["line"], True)["medal"],
            "hidden": scene(game, [], open=False),
            "open": scene(game, [], open=True),
        },
        "endgame": {**endgame_data(endgame, endgame["task"]), "goal": goal},
    }
