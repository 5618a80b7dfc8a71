"""The lines of a survey file: one of settings, then a record for each seed."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ...engine.errors import RegicideError, quoted
from ...engine.formats.decoding import MAX_FILE_SIZE, parse_json
from ...engine.formats.fields import at, place_of
from ...engine.seeds import MAX_SEED
from ..solution import Verdict

SURVEY_FORMAT = 1

_VERDICTS = {verdict.value: verdict for verdict in Verdict}
_SEED = re.compile("[0-9]{1,20}")

FileName = str | os.PathLike[str]
Settings = dict[str, Any]
Parser = Callable[[object], Any]
"""Makes the JSON of a line into Settings or a record. Raises a RegicideError."""


class SurveyFileError(RegicideError):
    """A survey file is damaged, or does not go with the others or with the command."""


class Outcome(NamedTuple):
    """What a summary needs of a record."""

    seed: int
    verdict: Verdict
    flips: int
    least_flips: int
    turns: int
    defeated: int
    nodes: int
    optimal: bool = False
    least_turns: int = 0


class Line(NamedTuple):
    number: int
    content: Any
    end: int
    """The length of the file up to here."""
    closed: bool
    """Whether it ends with a newline."""


def difference(ours: Settings, theirs: Settings, ignoring: Iterable[str]) -> str | None:
    """The first setting that differs, in words."""
    for key in {**ours, **theirs}:
        if key not in ignoring and ours.get(key) != theirs.get(key):
            if isinstance(ours.get(key), list):
                return f"the {key} differ"
            first, second = (
                "the default" if side.get(key) is None else quoted(side[key])
                for side in (ours, theirs)
            )
            return f"{quoted(key)} is {first} in one and {second} in the other"
    return None


def read_lines(
    readline: Callable[[int], str],
    source: str,
    parse: Parser,
    on_torn: Callable[[str], object] | None = None,
) -> Iterator[Line]:
    """The lines that are whole. Only the last may be torn, and only after a good one."""
    number = end = 0
    started = False
    damage: RegicideError | None = None
    while text := readline(MAX_FILE_SIZE + 1):
        number, end = number + 1, end + len(text.encode(errors="surrogateescape"))
        if len(text) > MAX_FILE_SIZE:
            raise SurveyFileError(at(place_of(source, number), "a line is over 1 MB, the limit"))
        if not (content := text.strip().lstrip("\ufeff")) or content.startswith("#"):
            continue
        if damage:
            raise damage
        try:
            data = parse_json(content, source, number)
        except RegicideError as error:
            damage = SurveyFileError(f"{error}; a survey file holds one JSON object a line")
            if not started or not content.startswith(("{", "\0")):
                raise damage from None
            continue
        try:
            yield Line(number, parse(data), end, text.endswith("\n"))
        except RegicideError as error:
            raise SurveyFileError(at(place_of(source, number), str(error))) from None
        started = True
    if damage and on_torn:
        on_torn(source)


def survey_line(data: object) -> Settings | Outcome:
    if isinstance(data, dict) and "verdict" in data:
        return outcome_of(data)
    if isinstance(data, dict) and "compare" in data:
        raise SurveyFileError("this is a comparison; run its compare command again with --resume")
    if not isinstance(data, dict) or "survey" not in data:
        raise SurveyFileError("this is neither the settings nor a record of a survey")
    checked_format(data, "survey", SURVEY_FORMAT)
    _count(data, "players")
    for key, value in data.items():
        if isinstance(value, list | dict) or (key in ("rules", "goal") and not value):
            raise SurveyFileError(f"the setting {quoted(key)} cannot be {quoted(value)}")
    return data


def checked_format(settings: Settings, kind: str, newest: int) -> None:
    if (number := _count(settings, kind)) > newest:
        message = f"{kind} format {number} is newer than this program; upgrade regicide-solver"
        raise SurveyFileError(message)


def seed_of(record: Mapping[str, Any]) -> int:
    seed = record.get("seed")
    if not isinstance(seed, str | int) or not _SEED.fullmatch(str(seed)) or int(seed) > MAX_SEED:
        raise SurveyFileError(f"seed must be a number from 0 to {MAX_SEED}, not {quoted(seed)}")
    return int(seed)


def outcome_of(record: Mapping[str, Any]) -> Outcome:
    verdict = record["verdict"]
    if not isinstance(verdict, str) or verdict not in _VERDICTS:
        message = f"verdict must be one of {', '.join(_VERDICTS)}, not {quoted(verdict)}"
        raise SurveyFileError(message)
    return Outcome(
        seed_of(record),
        _VERDICTS[verdict],
        _count(record, "flips"),
        _count(record.get("at_least") or {}, "flips"),
        _count(record, "turns"),
        _count(record, "defeated"),
        _count(record.get("stats") or {}, "nodes"),
        record.get("optimal") is True,
        _count(record.get("at_least") or {}, "turns"),
    )


def _count(holder: object, key: str) -> int:
    given = holder.get(key, 0) if isinstance(holder, dict) else holder
    if type(given) is not int or not 0 <= given < 1 << 64:
        raise SurveyFileError(f"{key} must be a whole number, not {quoted(given)}")
    return given
