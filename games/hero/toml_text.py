"""From a card file's text to tables, with messages that name the usual slips of typing."""

import re
import tomllib
import unicodedata
from typing import Any

from ...engine.errors import GameFileError, quoted
from ...engine.formats.decoding import MAX_NESTING

# A string that never closes matches too, so that no input is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_NESTING}}}")
_CURLY_QUOTE = re.compile("[\u2018-\u201f\u00ab\u00bb]")
_NAME = re.compile(r"\s*+(?:\[\w++\.([^\]\"]++)\]|([^=\"\[{]++)=)")
_BARE_WORDS = re.compile(r"[=\[]\s*+([^\W\d][^,=\]}\"]*+)(?!=)")


def composed(name: str) -> str:
    """An accent may be typed as part of its letter or after it, and both look the same."""
    return unicodedata.normalize("NFC", name)


def parse_toml(text: str) -> dict[str, Any]:
    # The parser's memory grows with the square of a dotted key's length.
    if _DEEP_KEY.search(_STRING_OR_COMMENT.sub("", text)):
        raise GameFileError(f"a key has over {MAX_NESTING} dotted parts, which is the limit")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"\(at line (\d+)", str(error))
        lines = text.rstrip().split("\n")
        number = min(int(place[1]), len(lines)) if place else len(lines)
        if slip := _slip_in(lines[number - 1]):
            raise GameFileError(f"line {number}: {slip}") from None
        raise GameFileError(f"this is not valid TOML: {error}") from None


def _slip_in(line: str) -> str:
    bare = _STRING_OR_COMMENT.sub('""', line)
    if _CURLY_QUOTE.search(bare):
        return 'curly quotes are not TOML; type straight ones, as in "damage 2"'
    if re.search(r"[^\S \t\r]", bare):
        return "a non-breaking or other special space is not TOML; type a plain one"
    if bare.startswith("```"):
        return "a code fence is not TOML; remove the lines of backticks"
    found = _NAME.match(line)
    name = (found[1] or found[2]).strip() if found else ""
    if name and not re.fullmatch(r"[\w.-]+|'.*'|#.*", name, re.ASCII):
        return f'a name with a space, an accent or a sign needs "quotes" around it: {quoted(name)}'
    if "=" in bare and (words := _BARE_WORDS.search(bare)):
        return f'text needs "quotes" around it: {quoted(words[1].strip())}'
    return ""
