"""The settings that, with a date, fix a puzzle."""

import datetime
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ..engine.errors import OptionError, did_you_mean, one_of, quoted, whole_number
from ..engine.variants import DEFAULT_RULES, rule_set
from .edition1.edition import WEEK, series_digest
from .edition2 import edition as edition2
from .edition2.themes import themes_at

NEWEST_EDITION = 2
MAX_TEXT = 1_000


class PuzzleKind(StrEnum):
    """A whole deal to win, or a position to win in a given number of turns."""

    DEAL = "deal"
    ENDGAME = "endgame"


@dataclass(frozen=True)
class Series:
    """Checked settings. Make one with `series_of`."""

    edition: int
    kind: PuzzleKind
    rules: str
    table: dict[str, Any]
    digest: bytes
    """Of the settings above and the salt."""
    difficulty: int | None
    theme: str | None = None

    @property
    def name(self) -> str:
        """Too little of the digest for anyone to work out the puzzles to come."""
        return self.digest[:6].hex()

    def grade_on(self, day: datetime.date) -> int:
        return self.difficulty or WEEK[day.weekday()]


def series_of(
    kind: str,
    difficulty: int | None,
    salt: str,
    edition: int,
    rules: str,
    options: Mapping[str, object],
    theme: str | None = None,
) -> Series:
    if whole_number("edition", edition, 1, 1_000_000) > NEWEST_EDITION:
        raise OptionError(
            f"edition {edition} is not in this release, whose newest is {NEWEST_EDITION}; "
            "upgrade regicide-solver"
        )
    if difficulty is not None:
        difficulty = whole_number("difficulty", difficulty, 1, 5)
    kind, known = one_of("kind", kind, PuzzleKind), rule_set(rules)
    known.require("daily", f"--kind {kind}")
    start = known.deal(0, options)
    table = known.table_of(start)
    salt = unicodedata.normalize("NFC", checked_text("salt", salt))
    if edition == 2 and known.name != DEFAULT_RULES:
        raise OptionError(f"edition 2 has no puzzles for the {known.name} rules; use edition 1")
    if theme is not None:
        if edition == 1 or kind is not PuzzleKind.ENDGAME:
            raise OptionError("theme is for the endgames of edition 2: --kind endgame --edition 2")
        theme = _checked_theme(theme, themes_at(start.options))
    if edition == 1:
        digest = series_digest(known.name, kind, table, salt)
    else:
        digest = edition2.series_digest(kind, table, salt, theme)
    return Series(int(edition), kind, known.name, table, digest, difficulty, theme)


def _checked_theme(given: object, themes: list[str]) -> str:
    theme = " ".join(re.split(r"[\s_-]+", checked_text("theme", given).strip().lower()))
    if theme not in themes:
        raise OptionError(
            f"{quoted(given)} is not a theme of this table, whose themes are "
            f"{', '.join(themes)}{did_you_mean(theme, themes)}"
        )
    return theme


def checked_text(name: str, given: object) -> str:
    if not isinstance(given, str):
        raise OptionError(f"{name} must be text, not {quoted(given)}")
    if len(given) > MAX_TEXT:
        raise OptionError(f"{name} is longer than {MAX_TEXT:,} characters")
    if re.search("[\ud800-\udfff]", given):
        raise OptionError(f"{name} {quoted(given)} is not valid Unicode")
    return given


def day_of(given: object) -> datetime.date:
    """None is today in UTC. A time counts for its date in UTC, if it has a zone."""
    if given is None:
        given = datetime.datetime.now(datetime.UTC)
    if isinstance(given, datetime.datetime):
        return (given.astimezone(datetime.UTC) if given.tzinfo else given).date()
    if isinstance(given, datetime.date):
        return given
    if isinstance(given, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", given.strip(), re.ASCII):
        with suppress(ValueError):
            return datetime.date.fromisoformat(given.strip())
        raise OptionError(f"date {quoted(given)} is not in the calendar")
    raise OptionError(f"date must be written YYYY-MM-DD, not {quoted(given)}")
