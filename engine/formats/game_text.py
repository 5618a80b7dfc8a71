"""The text form of a game file: `key: value` lines, as people type them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..errors import GameFileError, InvalidCardError, did_you_mean, quoted
from ..notation import read_cards
from ..official.text import cards_text
from ..official.validation import MAX_HEAL_ORDERS
from ..variants import RuleSet
from .fields import Fields, at, place_of
from .game_json import looks_like_json
from .game_keys import (
    IGNORED_KEYS,
    NOTE_KEYS,
    is_a_key,
    key_meant,
    keys_of,
    plain_key,
    rules_of,
    why_unknown,
)
from .move_lists import MAX_MOVES, split_moves, starts_a_move, within_limit
from .slips import AS_WRITTEN, claims_in, seed_slip

_INVISIBLE = re.compile("[\ufeff\ufe0e\ufe0f\u200b\u2060\x1a]")
_COMMENT = re.compile(r"(?<!\S)#[^\n]*")
_COLON = re.compile("[:\uff1a]")
_RULING = re.compile(r"```\w*|[-=*_~]{3,}|//.*")
_BULLET = re.compile(r"(?:[-+*•\u2013]|[0-9]{1,2}[.)])\s+")
_NUMBERED = {"hands": "hand", "heal_orders": "heal"}
_LATER_KEYS = ("combo_limit", "companion_limit", "defeated")  # Released titles may start so.
_JSON_BELOW = "JSON takes nothing before its '{'; remove the lines above"
_MOST_LINES = MAX_MOVES + 2 * MAX_HEAL_ORDERS


@dataclass
class _Entry:
    """A `key: value` line, and the lines with no key below it."""

    typed: str
    key: str
    line: int
    parts: dict[int, str] = field(default_factory=dict)


def read_text(text: str, source: str = "") -> Fields:
    rules, (preamble, *entries) = _read_lines(text, source)
    if re.fullmatch(r"[A-Za-z]:[\\/].*", text.strip()):  # A path on Windows, and not a key.
        entries = []
    known = _keys(rules)
    found: dict[str, _Entry] = {}
    for entry in (preamble, *entries):
        for line, problem in _problems(entry, found, rules, known):
            raise GameFileError(at(place_of(source, line), problem))
        found[entry.key] = entry
    if not entries:
        message = "there is no game here; write 'key: value' lines, such as 'seed: 42', or JSON"
        raise GameFileError(at(place_of(source, min(preamble.parts, default=None)), message))
    parts = found["moves"].parts if "moves" in found else {}
    solo = _is_solo(entries)
    moves = (m for n, part in parts.items() for m in split_moves(part, place_of(source, n), solo))
    kept = [entry for entry in entries if entry.key not in ("moves", "title", *IGNORED_KEYS)]
    values = {entry.key: _joined(entry) for entry in kept}
    lines = {entry.key: entry.line for entry in entries}
    if "hand 2" not in found and (first := found.get("hand 1")) and "hands" in first.typed.lower():
        values |= {f"hand {seat}": hand for seat, hand in enumerate(_hands(first), 1)}
        lines["hands"] = first.line
    if preamble.parts:
        lines["heading"] = min(preamble.parts)
    return Fields(
        values,
        within_limit(moves, source),
        lines,
        typed=True,
        source=source,
        title=" ".join(" ".join(found.get("title", preamble).parts.values()).split()),
        text=_INVISIBLE.sub("", text).split("\n"),
    )


def write_text(data: Mapping[str, Any], title: str = "") -> str:
    """The text form of what `to_dict` gives."""
    lines = [title if _stands_alone(title) else f"title: {title}", ""] if title else []
    for key, value in data.items():
        if key == "hands":
            names = ["hand"] if len(value) == 1 else [f"hand {n + 1}" for n in range(len(value))]
            lines += [f"{name}: {_typed(hand)}" for name, hand in zip(names, value, strict=True)]
        elif key == "heal_orders":
            lines += [f"heal {heal}: {_typed(cards)}" for heal, cards in value.items()]
        elif key == "seed" and seed_slip(value):
            lines.append(f"seed: {value}  {AS_WRITTEN}")
        elif key != "moves":
            lines.append(f"{key}: {_typed(value)}")
    lines += ["moves:", *data.get("moves", ())]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def with_moves(text: str, kept: int, further: Sequence[str]) -> str:
    """A valid file with its first `kept` moves, then `further`. All else stays as it was typed."""
    lines: list[str | None] = [*text.removesuffix("\n").split("\n")]
    _, entries = _read_lines(text, "")
    entry = next((entry for entry in entries if entry.key == "moves"), None)
    for number, part in entry.parts.items() if entry else ():
        moves = [move.text for move in split_moves(part, solo=_is_solo(entries))]
        if len(moves) > kept:
            key = [f"{entry.typed}:"] if entry and number == entry.line else []
            comment = re.findall(r"(?<!\S)(?:#|//).*", _INVISIBLE.sub("", lines[number - 1] or ""))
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


def _stands_alone(title: str) -> bool:
    """Whether a first line would be read as this title, with no warning."""
    risky = re.search("[:=\uff1a]", title) or looks_like_json(title) or _RULING.fullmatch(title)
    first = (plain_key(" ".join(title.split()[:length])).partition(" ")[0] for length in (1, 2))
    return not (risky or any(map(is_a_key, first)) or claims_in(title))


def _cleaned(text: str) -> str:
    return _COMMENT.sub("", _INVISIBLE.sub("", text))


def _is_solo(entries: list[_Entry]) -> bool:
    players = [entry.parts[entry.line] for entry in entries if entry.key == "players"]
    hands = [entry for entry in entries if entry.key.startswith("hand ")]
    return players in ([], ["1"]) and len(hands) < 2 and not any(map(_hands, hands))


def _keys(rules: RuleSet[Any]) -> list[str]:
    return [_NUMBERED.get(key, key) for key in keys_of(rules)]


def _read_lines(text: str, source: str) -> tuple[RuleSet[Any], list[_Entry]]:
    """The first entry has no key: it holds what comes before any."""
    stripped = enumerate(map(str.strip, _cleaned(text).split("\n")), 1)
    lines = [(number, line) for number, line in stripped if line and not _RULING.fullmatch(line)]
    if len(lines) > _MOST_LINES:
        message = f"there are over {_MOST_LINES:,} lines; the limit is {MAX_MOVES:,} moves"
        raise GameFileError(at(source, message))
    header, numbers = {}, {}
    for number, line in lines:
        typed, *value = re.split("[:=\uff1a]", line, maxsplit=1)
        if value and (key := key_meant(typed, ())) in ("format", "rules"):
            header[key], numbers[key] = _without_remark(value[0].strip()), number
    rules = rules_of(Fields(header, lines=numbers, typed=True, source=source))
    known, entries = _keys(rules), [_Entry("", "", 0)]
    for number, line in lines:
        typed, rest = _split_key(line, known, entries[-1], number == lines[0][0])
        key = "" if typed is None else key_meant(typed, known)
        if key in NOTE_KEYS:
            continue
        if typed is not None:
            entries.append(_Entry(typed.strip(), key, number))
        is_free = entries[-1].key in ("", "seed", "title")
        entries[-1].parts[number] = rest.strip() if is_free else _without_remark(rest.strip())
    return rules, entries


def _without_remark(value: str) -> str:
    return value.partition(" //")[0].rstrip()


def _split_key(
    line: str, known: list[str], above: _Entry, is_first: bool
) -> tuple[str | None, str]:
    """The key of a line as it was typed, or None if it has none, and the rest."""
    typed, *value = _COLON.split(line, 1)
    if "=" in typed and _with_colon(line, _released(known) if is_first else known):
        name, _, rest = line.partition("=")
        if plain_key(name).partition(" ")[0] in known:
            return name, rest
    if not value:
        return None, line
    if is_first and key_meant(typed, known) == "defeated" and _is_prose(typed, value[0]):
        return None, line  # It was a title before there was such a key.
    if plain_key(typed).partition(" ")[0] not in known:
        if above.key == "moves" and starts_a_move(line):
            return None, line
        if is_first and _is_a_title(line, typed, value[0], known):
            return None, line
    return typed, value[0]


def _is_a_title(line: str, typed: str, value: str, known: list[str]) -> bool:
    """Whether a first line with a colon is prose, and not a key that is misspelt."""
    key = key_meant(typed, known).partition(" ")[0]
    if key in (*known, "title", *NOTE_KEYS) or is_a_key(key) or line.startswith("{"):
        return False
    if key in ("game", "regicide") or re.search(
        r"(?<![0-9:])[0-9]{1,2}:[0-9]{2}(?![0-9])|://", line[: len(typed) + 4]
    ):
        return True
    return _is_prose(typed, value) and not did_you_mean(key, {*known} - {"defeated"})


def _is_prose(typed: str, value: str) -> bool:
    is_data = re.fullmatch(r"[\s0-9+-]+", value) or _cards_in(value)
    return not is_data and len(f"{typed} {value}".split()) > 2


def _released(known: list[str]) -> list[str]:
    return [key for key in known if key not in _LATER_KEYS]


def _problems(
    entry: _Entry, found: Mapping[str, _Entry], rules: RuleSet[Any], known: list[str]
) -> Iterator[tuple[int, str]]:
    word = entry.key.partition(" ")[0]
    if entry.line:
        if entry.typed.startswith("{"):
            yield entry.line, _JSON_BELOW
        if entry.key == "heal" and word in known:
            yield entry.line, "'heal' needs its number, from 0, such as 'heal 0: 3C 9H'"
        if word not in (*known, "title", *IGNORED_KEYS):
            yield entry.line, why_unknown(entry.typed, word, rules, known)
        if first := found.get(entry.key):
            yield entry.line, f"{entry.key} is given twice, first on line {first.line}; remove one"
        if word not in ("seed", "title", *IGNORED_KEYS):
            for name in re.findall(r"(?<!\w)([A-Za-z_]+)(?: [0-9])? ?:", entry.parts[entry.line]):
                if plain_key(name).partition(" ")[0] in known and word != "moves":
                    yield entry.line, f"{name} shares a line with {word}; give each its own line"
    goes_on = word in (*rules.pile_keys, *_NUMBERED.values(), "moves", "legal")
    for index, (line, text) in enumerate(entry.parts.items()):
        if line == entry.line:
            continue
        if text == "{":
            yield line, _JSON_BELOW
        fix = not _COLON.search(text) and _with_colon(text, known if word else _released(known))
        if fix and not (word == "moves" and re.match(r"(?i)discard|seat \S+ \w\w\w", text)):
            yield line, f"{quoted(text)} has no colon; did you mean {quoted(fix)}?"
        if not goes_on and (entry.line or index):
            advice = "write 'key: value', put moves below 'moves:', or start a comment with '#'"
            yield line, f"{quoted(text)} has no colon, and continues no pile; {advice}"


def _with_colon(text: str, known: list[str]) -> str | None:
    """A line that starts with a key, as it should have been written."""
    words = text.replace("=", " ", 1).split(maxsplit=2)
    for length in (2, 1):
        name = " ".join(words[:length])
        if plain_key(name).partition(" ")[0] in known:
            return f"{name}: {' '.join(words[length:])}".rstrip()
    return None


def _joined(entry: _Entry) -> str:
    lines = range(entry.line, max(entry.parts) + 1)
    parts = [entry.parts.get(line, "") for line in lines]
    bullets = (_BULLET.match(part) for part in parts[1:])
    rest = (p[b.end() :] if b else p for p, b in zip(parts[1:], bullets, strict=True))
    return "\n".join([parts[0], *rest])


def _hands(entry: _Entry) -> list[str]:
    """The hands of a `hands:` key, if bullets, brackets or bars set several apart."""
    lines = list(entry.parts.values())
    joined, bulleted = _joined(entry), any(map(_BULLET.match, lines))
    groups = re.split(r"[|/;\])]" + r"|\n" * bulleted, joined.replace("]]", "]"))
    groups = [group for group in groups if re.search(r"[^\s,]", group)]
    is_one_hand = all(_cards_in(group) == 1 for group in groups) and "[[" not in joined
    return [] if len(groups) < 2 or is_one_hand else groups


def _cards_in(text: str) -> int:
    try:
        return len(read_cards(text.replace("?", " AC ").replace("AC x", "AC ")[:1_000]))
    except InvalidCardError:
        return int("?" in text) * 2
