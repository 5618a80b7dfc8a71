"""From bytes to text, and from text to JSON, within limits. Every reader of input starts here."""

import json
import re
from itertools import accumulate
from typing import BinaryIO, NoReturn

from ..errors import GameFileError, quoted
from ..seeds import MAX_SEED_LENGTH
from .fields import at, place_of

MAX_FILE_SIZE = 1 << 20
MAX_NESTING = 20

# A string that never closes matches too, so that no input is scanned twice.
_NOT_A_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[^"\[\]{}]++', re.DOTALL)


class BrokenJsonError(GameFileError):
    """The syntax is wrong, so no part of the text can be trusted."""


def read_limited(file: BinaryIO) -> bytes:
    """Enough of a file, even an endless one, for `decoded` to accept or refuse it."""
    return file.read(MAX_FILE_SIZE + 1)


def decoded(content: str | bytes, source: str = "") -> str:
    """Text with LF line ends and no BOM."""
    if len(content) > MAX_FILE_SIZE:
        raise GameFileError(at(source, "the input is over 1 MB, which is the limit"))
    try:
        if not isinstance(content, str):
            content = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        place = place_of(source, error.object[: error.start].count(b"\n") + 1)
        raise GameFileError(at(place, "this is not UTF-8 text; save it as UTF-8")) from None
    if "\0" in content:
        raise GameFileError(at(source, "this is not text; save it as UTF-8"))
    return content.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encoded_like(text: str, original: bytes) -> bytes:
    """`text` in the encoding, and with the line ends, of the file that it came from."""
    encoding = json.detect_encoding(original)
    ending = "\r\n" if "\r\n" in original.decode(encoding) else "\n"
    return text.replace("\n", ending).encode(encoding)


def parse_json(text: str, source: str = "", first_line: int = 1) -> object:
    """Strict JSON: no doubled key, no NaN, and no number or nesting past the limits.

    An error gives its line, counted from `first_line`; one line that is number 0 gives none.
    """
    try:
        _check_nesting(text)
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = place_of(source, first_line + error.lineno - 1)
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"this is not valid JSON: {problem[0].lower()}{problem[1:]}"
        raise BrokenJsonError(at(place, f"{message} at column {error.colno}")) from None
    except GameFileError as error:
        line = None if "\n" in text.strip() else first_line
        raise GameFileError(at(place_of(source, line), str(error))) from None


def _check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") > MAX_NESTING:
        steps = (1 if bracket in "[{" else -1 for bracket in _NOT_A_BRACKET.sub("", text))
        if any(depth > MAX_NESTING for depth in accumulate(steps)):
            raise GameFileError(f"the JSON is nested over {MAX_NESTING} deep, which is the limit")


def _without_doubles(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise GameFileError(f"the key {quoted(key)} is given twice; remove one")
        found[key] = value
    return found


def _whole(digits: str) -> int:
    if len(digits) > MAX_SEED_LENGTH:
        raise GameFileError(f"a number has over {MAX_SEED_LENGTH:,} digits, which is the limit")
    return int(digits)


def _finite(digits: str) -> float:
    if abs(number := float(digits)) == float("inf"):
        raise GameFileError(f"the number {quoted(digits)} is too large")
    return number


def _no_constant(name: str) -> NoReturn:
    raise GameFileError(f"{name} is not a number that JSON allows")


_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_doubles,
    parse_int=_whole,
    parse_float=_finite,
    parse_constant=_no_constant,
)
