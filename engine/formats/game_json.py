"""The JSON form of a game file."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..errors import GameFileError, quoted
from ..notation import card_text
from ..text import printable
from .decoding import parse_json
from .fields import Fields, WrittenMove, at
from .game_keys import IGNORED_KEYS, NOTE_KEYS, key_meant, keys_of, rules_of, why_unknown
from .move_lists import split_moves, within_limit

_JSON_START = re.compile(r'\s*+(?:\{|\[\s*+(?:[\[\]{"]|[0-9,\s]*+\]?\s*+\Z))')
_KEY_LINE = re.compile(r'^[ \t{]*+"(\w+)"\s*:')


def looks_like_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def read_json(text: str, source: str = "") -> Fields:
    data = parse_json(text, source)
    starts = ((_KEY_LINE.match(line), at) for at, line in enumerate(text.split("\n"), 1) if line)
    lines = {key[1]: number for key, number in starts if key} if "\n" in text.strip() else {}
    return read_mapping(data, source, lines)


def read_mapping(data: object, source: str = "", lines: Mapping[str, int] | None = None) -> Fields:
    if not isinstance(data, Mapping):
        message = f'a game is an object, such as {{"seed": 42}}, not {quoted(data)}'
        raise GameFileError(at(source, message))
    if isinstance(data.get("game"), Mapping) and ("edition" in data or len(data) == 1):  # A puzzle.
        data = {**data["game"], **{key: data[key] for key in ("moves",) if key in data}}
        lines = None
    given = Fields(data, lines=lines or {}, source=source)
    rules = rules_of(given)
    known = keys_of(rules)
    values: dict[str, object] = {}
    for typed, value in data.items():
        name = typed if isinstance(typed, str) else quoted(typed)
        key = name if name in known else key_meant(name, (*known, "hand"))
        if key in (*IGNORED_KEYS, *NOTE_KEYS, "$schema"):
            continue
        if key == "hands" or name.lower() == "hands":
            found = _hands(given, value)
        elif key not in (*known, "title") and not re.fullmatch("hand [1-9]", key):
            raise given.error(why_unknown(name, key, rules, known), name)
        elif key in ("rules", "format") and key != name:
            raise given.error(f"{quoted(name)} must be written '{key}'", name)
        else:
            found = _heal_orders(given, value) if key == "heal_orders" else {key: value}
        for key in found.keys() & values.keys():
            raise given.error(f"{key} is given twice, once as {quoted(name)}; remove one", name)
        values |= found
    moves = within_limit(_moves(given, values.pop("moves", ())), source)
    title = printable(" ".join(str(values.pop("title", None) or "").split()))
    return replace(given, values=values, moves=moves, title=title)


def write_json(data: Mapping[str, object]) -> str:
    """One key a line."""
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def with_moves(text: str, moves: Sequence[str]) -> str:
    """A valid file with other moves, less the keys that described the position they reached."""
    data = {key: value for key, value in json.loads(text).items() if key not in IGNORED_KEYS}
    data = {key: value for key, value in data.items() if key_meant(key, ()) != "moves"}
    return write_json({**data, "moves": moves})


def _hands(given: Fields, hands: object) -> dict[str, object]:
    if not (
        isinstance(hands, list | tuple)
        and hands
        # A flat list of cards must not pass for several hands of one card.
        and all(
            not isinstance(hand, str) or "?" in hand or re.search("[ ,]", hand) for hand in hands
        )
        and not any(isinstance(hand, Mapping) for hand in hands)
    ):
        message = 'hands must hold a list for each seat, such as [["2C", "9D"]]'
        raise given.error(message, "hands")
    return {f"hand {seat}": hand for seat, hand in enumerate(hands, 1)}


def _heal_orders(given: Fields, orders: object) -> dict[str, object]:
    if not isinstance(orders, Mapping):
        message = 'heal_orders must be an object, such as {"0": ["3C", "9H"]}'
        raise given.error(message, "heal_orders")
    found: dict[str, object] = {}
    for heal, cards in orders.items():
        digits = heal if isinstance(heal, str) else quoted(heal)
        if not re.fullmatch("[0-9]{1,9}", digits) or f"heal {int(digits)}" in found:
            message = f"heal_orders takes each heal's number once, from 0, not {quoted(heal)}"
            raise given.error(message, "heal_orders")
        found[f"heal {int(digits)}"] = cards
    return found


def _moves(given: Fields, moves: object) -> Iterator[WrittenMove]:
    if isinstance(moves, str):
        yield from split_moves(moves, given.source)
        return
    if not isinstance(moves, list | tuple):
        raise given.error(f"moves must be a list, not {quoted(moves)}", "moves")
    for number, move in enumerate(moves, 1):
        move = _move_text(move) or move
        if not isinstance(move, str) or not move.strip():
            message = f"move {number} must be text, such as 'play 9D', not {quoted(move)}"
            raise given.error(message, "moves")
        yield from split_moves(move, given.source)


def _move_text(move: object) -> str | None:
    """A move that is given as a list of cards, or as `{"action": "play", "cards": [...]}`."""
    verb: object = ""
    cards = move
    if isinstance(move, Mapping) and len(verbs := move.keys() - {"cards"}) == 1:
        name = verbs.pop()
        verb = move[name] if name in ("action", "type", "kind", "move") else None
        cards = move.get("cards", [])
    if not isinstance(verb, str) or not isinstance(cards, list | tuple):
        return None
    words = [card if isinstance(card, str) else card_text(card) for card in cards]
    return None if None in words else " ".join([verb, *filter(None, words)])
