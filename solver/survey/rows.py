"""Results as CSV, a row for each deal, for pandas and for spreadsheets."""

import csv
import io
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TextIO

from ...engine.errors import OptionError, quoted
from ...engine.formats.files import refuse_foreign, replacing
from ...engine.text import printable
from .records import FileName

Row = Mapping[str, object]
"""Every row starts with `seed`, `rules` and `players`, by which a file is known as ours."""


@contextmanager
def csv_rows(target: FileName | TextIO | None) -> Iterator[Callable[[Row], None] | None]:
    """Gives `write(row)`, or None if there is no target. A named file appears only when whole."""
    if target is None:
        yield None
    elif isinstance(target, str | os.PathLike):
        refuse_foreign(target)
        with replacing(target) as file:
            text = io.TextIOWrapper(file, "utf-8", newline="", write_through=True)
            try:
                with csv_rows(text) as write:
                    yield write
            finally:
                text.detach()
            refuse_foreign(target)  # The work may have taken hours.
    elif hasattr(target, "write"):
        writer, has_header = csv.writer(target, lineterminator="\n"), False

        def write(row: Row) -> None:
            nonlocal has_header
            if not has_header:
                writer.writerow(map(_cell, row))
                has_header = True
            writer.writerow(map(_cell, row.values()))

        yield write
        if not has_header:
            writer.writerow(["seed", "rules", "players", "verdict"])
    else:
        raise OptionError(f"csv must be a file's name, or a text file, not {quoted(target)}")


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts with `=`, and would make a date of `1-2`.

    It reads dates and prices in its user's language, so any text with a digit may be one.
    """
    if not isinstance(value, str) or re.fullmatch("0|[1-9][0-9]*|", value):
        return value
    # Where the list separator is a semicolon, one starts a new cell.
    text = re.sub(r";(?=[\s\"]*[=+@-])", ";'", printable(value))
    is_words = value[0].isalpha() and not re.search(r"(?i)\d|^(true|false)\s*$", value)
    return text if is_words else f"'{text}"
