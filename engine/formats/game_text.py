"""The text form of a game file: `key: value` lines, as people type them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..errors import GameFileError, quoted
from ..official.text import cards_text
from ..official.validation import MAX_HEAL_ORDERS
from ..variants import RuleSet
from .fields import Fields, at, place_of
from .game_keys import (
    IGNORED_KEYS,
    MAX_MOVES,
    keys_of,
    rules_of,
    split_moves,
    why_unknown,
    within_limit,
)

_INVISIBLE = re.compile("[\ufeff\ufe0e\ufe0f\u200b\u2060\x1a]")
_COMMENT = re.compile(r"(?<!\S)#[^\n]*")
_COLON = re.compile("[:\uff1a]")
_NUMBERED_KEY = re.compile("(hand|heal)_?([0-9]{1,9})")
_ALIASES = {"jokers": "jesters", "hand": "hand 1", "hands": "hand 1"}
_NUMBERED = {"hands": "hand", "heal_orders": "heal"}
_JSON_BELOW = "JSON takes nothing before its '{'; remove the lines above"
_MOST_LINES = MAX_MOVES + 2 * MAX_HEAL_ORDERS


@dataclass
class _Entry:
    """A `key: value` line, and the lines with no colon below it."""

    typed: str
    key: str
    line: int
    parts: dict[int, str] = field(default_factory=dict)


def read_text(text: str, source: str = "") -> Fields:
    preamble, *entries = _entries(text, source)
    header = {entry.key: entry for entry in entries if entry.key in ("format", "rules")}
    rules = rules_of(
        Fields(
            {key: entry.parts[entry.line] for key, entry in header.items()},
            lines={key: entry.line for key, entry in header.items()},
            typed=True,
            source=source,
        )
    )
    known = [_NUMBERED.get(key, key) for key in keys_of(rules)]
    found: dict[str, _Entry] = {}
    for entry in (preamble, *entries):
        for line, problem in _problems(entry, found, rules, known):
            raise GameFileError(at(place_of(source, line), problem))
        found[entry.key] = entry
    if not entries:
        message = "there is no game here; write 'key: value' lines, such as 'seed: 42', or JSON"
        raise GameFileError(at(place_of(source, min(preamble.parts, default=None)), message))
    lines = found["moves"].parts if "moves" in found else {}
    moves = (move for n, part in lines.items() for move in split_moves(part, place_of(source, n)))
    kept = [entry for entry in entries if entry.key not in ("moves", *IGNORED_KEYS)]
    return Fields(
        {entry.key: _joined(entry) for entry in kept},
        within_limit(moves, source),
        {entry.key: entry.line for entry in entries},
        typed=True,
        source=source,
        title=" ".join(" ".join(preamble.parts.values()).split()),
    )


def write_text(data: Mapping[str, Any], title: str = "") -> str:
    """The text form of what `to_dict` gives."""
    lines = [title, ""] if title else []
    for key, value in data.items():
        if key == "hands":
            names = ["hand"] if len(value) == 1 else [f"hand {n + 1}" for n in range(len(value))]
            lines += [f"{name}: {_typed(hand)}" for name, hand in zip(names, value, strict=True)]
        elif key == "heal_orders":
            lines += [f"heal {heal}: {_typed(cards)}" for heal, cards in value.items()]
        elif key != "moves":
            lines.append(f"{key}: {_typed(value)}")
    lines += ["moves:", *data.get("moves", ())]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def with_moves(text: str, kept: int, further: Sequence[str]) -> str:
    """A valid file with its first `kept` moves, then `further`. All else stays as it was typed."""
    lines: list[str | None] = [*text.removesuffix("\n").split("\n")]
    entries = _entries(text, "")
    entry = next((entry for entry in entries if entry.key == "moves"), None)
    for number, part in entry.parts.items() if entry else ():
        moves = [move.text for move in split_moves(part)]
        if len(moves) > kept:
            key = [f"{entry.typed}:"] if entry and number == entry.line else []
            comment = _COMMENT.findall(_INVISIBLE.sub("", lines[number - 1] or ""))
            words = [*key, "; ".join(moves[:kept]), *comment]
            lines[number - 1] = " ".join(filter(None, words)) or None
        kept = max(0, kept - len(moves))
    end = len(lines) if entry is None or entry is entries[-1] else max(entry.parts)
    lines[end:end] = further if entry else ["moves:", *further]
    return "".join(f"{line}\n" for line in lines if line is not None)


def survives_as_text(seed: str) -> bool:
    """Whether a seed would be read back as it was written."""
    return _cleaned(seed) == seed and not re.search("[\n\r\0]", seed)


def _typed(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{card} {number}" for card, number in value.items())
    if isinstance(value, list | tuple):
        return cards_text([str(item) for item in value])
    return str(value).lower() if isinstance(value, bool) else str(value)


def _cleaned(text: str) -> str:
    return _COMMENT.sub("", _INVISIBLE.sub("", text))


def _entries(text: str, source: str) -> list[_Entry]:
    """The first entry has no key: it holds what comes before any colon."""
    stripped = map(str.strip, _cleaned(text).split("\n"))
    lines = [(number, line) for number, line in enumerate(stripped, 1) if line]
    if len(lines) > _MOST_LINES:
        message = f"there are over {_MOST_LINES:,} lines; the limit is {MAX_MOVES:,} moves"
        raise GameFileError(at(source, message))
    entries = [_Entry("", "", 0)]
    for number, line in lines:
        *key, value = _COLON.split(line, 1)
        if key:
            entries.append(_Entry(key[0].strip(), _key(key[0]), number))
        entries[-1].parts[number] = value.strip()
    return entries


def _key(typed: str) -> str:
    key = "_".join(typed.lower().replace("-", " ").split())
    if numbered := _NUMBERED_KEY.fullmatch(key):
        return f"{numbered[1]} {int(numbered[2])}"
    return _ALIASES.get(key, key)


def _problems(
    entry: _Entry, found: Mapping[str, _Entry], rules: RuleSet[Any], known: list[str]
) -> Iterator[tuple[int, str]]:
    word = entry.key.partition(" ")[0]
    if entry.line:
        if entry.typed.startswith("{"):
            yield entry.line, _JSON_BELOW
        if entry.key == "heal" and word in known:
            yield entry.line, "'heal' needs its number, from 0, such as 'heal 0: 3C 9H'"
        if word not in (*known, *IGNORED_KEYS):
            yield entry.line, why_unknown(entry.typed, word, rules, known)
        if first := found.get(entry.key):
            yield entry.line, f"{entry.key} is given twice, first on line {first.line}; remove one"
    goes_on = word in (*rules.pile_keys, *_NUMBERED.values(), "moves", "legal")
    for index, (line, text) in enumerate(entry.parts.items()):
        if line == entry.line:
            continue
        if text == "{":
            yield line, _JSON_BELOW
        fix = _with_colon(text, known)
        if fix and not (word == "moves" and text.lower().startswith("discard")):
            yield line, f"{quoted(text)} has no colon; did you mean {quoted(fix)}?"
        if not goes_on and (entry.line or index):
            advice = "write 'key: value', put moves below 'moves:', or start a comment with '#'"
            yield line, f"{quoted(text)} has no colon, and continues no pile; {advice}"


def _with_colon(text: str, known: list[str]) -> str | None:
    """A line that starts with a key, as it should have been written."""
    words = text.replace("=", " ", 1).split(maxsplit=2)
    for length in (2, 1):
        name = " ".join(words[:length])
        if _key(name).partition(" ")[0] in known:
            return f"{name}: {' '.join(words[length:])}".rstrip()
    return None


def _joined(entry: _Entry) -> str:
    lines = range(entry.line, max(entry.parts) + 1)
    return "\n".join([entry.parts.get(line, "") for line in lines])
