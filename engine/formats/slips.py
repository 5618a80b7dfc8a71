"""Slips: lines of a game file that can be read, but probably not as their writer meant them.

A file that once opened keeps its meaning for ever, so a slip is a warning and never an error.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from ..base import BaseState
from ..errors import RegicideError, quoted
from ..notation import read_cards
from ..seeds import MAX_SEED_LENGTH
from .fields import NUMBER_WORDS, Fields, at, place_of
from .game_keys import IGNORED_KEYS, is_a_key, plain_key
from .move_lists import VERBS, split_moves

AS_WRITTEN = "# as written"
"""The comment that says that a line is no slip."""

Slip = tuple[str, str]
"""The key at fault, and what to say about it."""

_COUNTS = {**NUMBER_WORDS, "without": 0, "single": 1}
_COUNT = rf"(?<![\w.])([+-]?[0-9]{{1,3}}|{'|'.join(_COUNTS)})"
_COUNTED = {
    "players": r"(?:p(?:[la]{1,2}y[er]{1,2}s?)?|people|handed|seats)",
    "jesters": r"(?:jesters?|jokers?|flips?)",
    "hand_size": r"(?:hand ?size|hands?(?= of)|card hands?|cards(?= each|$))",
    "health_bonus": r"(?:health|hp)(?: bonus)?",
    "attack_bonus": r"attack(?: bonus)?",
    "combo_limit": r"combos?(?: limit)?",
    "companion_limit": r"companions?(?: limit)?",
    "damage": r"(?:damage|dmg)",
    "shield": r"sh[ie]{2}lds?",
    "seed": "seed",
}
_TEAMS = ("solo", "duo", "trio")
_NAMED = {
    "overpay": r"over ?pay\w*",
    "yielding": r"yielding|(?:no|free|consecutive) (?:yields?|pass\w*)|yields? (?:allowed|free)",
    "rules": r"pool (?:rules|variant|game)|^pool$",
    "shuffled_court": "shuffled court",
    "individual_hands": "individual hands",
    "deck_out": "deck out",
}


def reported(fields: Fields, slips: Iterator[Slip]) -> list[str]:
    """Each slip with its line, less those that are marked as meant."""
    found = []
    with suppress(RegicideError):  # Reading the game reports it.
        for key, message in slips:
            if AS_WRITTEN not in fields.typed_line(key).lower():
                found.append(at(place_of(fields.source, fields.line_of(key)), message))
    return found


def slips_in(fields: Fields, start: BaseState | None) -> Iterator[Slip]:
    """The slips that any rules allow. `start` is None if the file was refused."""
    if fields.typed:
        if "seed" in fields:
            comment = "".join(re.findall(r"(?<!\S)#.*", fields.typed_line("seed")))
            if slip := seed_slip(str(fields.values["seed"]), comment):
                yield "seed", slip
        for key in IGNORED_KEYS:
            if keys := _keys_in(fields.typed_line(key).partition(":")[2].partition(" #")[0]):
                yield key, f"the line of {key} is ignored; write '{keys[0]}:' on a line of its own"
        yield from _title_slips(fields, start)
        yield from _slips_among_moves(fields, start)
    for key in fields.values:
        if key.startswith("hand ") or key in ("tavern", "castle", "discard"):
            runs = re.findall(r"\?\?+", str(fields.values[key]))
            if len(runs) > 1 or (runs and len(runs[0]) <= 3):
                count = len(runs[0])
                advice = f"write '?' for one card, or '?x{count}' for {count}"
                yield key, f"{quoted(runs[0])} in {key} is read as {count} unseen cards; {advice}"
            if found := re.search(r"\?\s+x([12])\b", str(fields.values[key])):
                advice = f"write '?x{found[1]}' for unseen cards, or 'X{found[1]}' for the Jester"
                yield key, f"{quoted(found[0])} is read as one unseen card and a Jester; {advice}"
    if "hands" in fields.lines and fields.typed and "hand 2" not in fields:
        rows = [len(row.split()) for row in str(fields.values["hand 1"]).split("\n") if row]
        if len(rows) > 1 and max(rows) > 1:
            advice = "for several players, write 'hand 1:', 'hand 2:' and so on"
            yield "hands", f"the lines of hands are read as one hand; {advice}"


def seed_slip(seed: str, comment: str = "") -> str | None:
    """What is odd about a typed seed, if anything. `comment` follows it on its line."""
    if re.fullmatch(r"-?[0-9]+", seed) or len(seed) > MAX_SEED_LENGTH:
        return None
    read = f"the seed is the text {quoted(seed)}"
    keys = _keys_in(seed)
    keys += claims_in(re.sub(r"^\W*[0-9]+\s+(?=\S+\s+\S|pool)", "", seed))
    if keys:
        return f"{read}, which does not set {keys[0]}; write '{keys[0]}:' on a line of its own"
    if re.match(r"#(?:\S|\s*[0-9]+\s*$)", comment):
        advice = "if it is part of the seed, use the JSON form; if not, put a space after the '#'"
        return f"{read}, as '#' starts a comment and {quoted(comment)} is left out; {advice}"
    if re.fullmatch(r"[\"'`\u2018-\u201e«\[(<{].*[\"'`\u2018-\u201e»\])>}][,;]?", seed):
        return f"{read}, with its quotes or brackets, which is another deal; remove them"
    is_date = re.match(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}\b|[0-9]+-\w|[0-9]+:[0-9]", seed)
    number = r"\W*\d[\d\W_]*|(?i:0x[0-9a-f]+|[0-9.,]+e[+-]?[0-9]+|(?:no|nr|number|seed)\W*[0-9]+)"
    if not is_date and re.fullmatch(rf"{number}|[0-9]+[^\w'].*", seed):
        return f"{read}, not a number, which is another deal; write the digits alone"
    if re.search(r"\s//|[,;]$", seed):
        return f"{read}, to the end of the line; remove the rest, or start a comment with '#'"
    return None


def claims_in(prose: str) -> dict[str, int | None]:
    """The keys that a title or a seed seems to set, each with its number if it has one."""
    text = re.sub(r"(?<=\w)[-_](?=\w)|--", " ", " ".join(prose[:1_000].lower().split()))
    claims: dict[str, int | None] = {}
    for key, name in _COUNTED.items():
        before = re.search(rf"{_COUNT} ?{name}\b", text)
        if found := before or re.search(rf"\b{name}(?: of| is| to)? ?[:=]? ?{_COUNT}\b", text):
            claims[key] = _COUNTS[found[1]] if found[1] in _COUNTS else int(found[1])
    if "players" not in claims and (team := re.search(rf"\b({'|'.join(_TEAMS)})\b", text)):
        claims["players"] = _TEAMS.index(team[1]) + 1
    claims |= {key: None for key, name in _NAMED.items() if re.search(rf"\b(?:{name})\b", text)}
    verb, _, rest = text.lstrip("0123456789.) ").partition(" ")
    with suppress(RegicideError):
        if verb in VERBS and (read_cards(rest.partition(";")[0]) or verb in ("yield", "flip")):
            claims["moves"] = None
    return claims


def _keys_in(value: str) -> list[str]:
    names = re.findall(r"(?i)(?<!\w)(?=((?:[a-z]+[ _-])?[a-z]+) ?[0-9]? ?[:=])", value[:1_000])
    return [key for name in names if is_a_key(key := plain_key(name).partition(" ")[0])]


def _title_slips(fields: Fields, start: BaseState | None) -> Iterator[Slip]:
    title = fields.typed_line("heading").partition(" #")[0].strip()
    options = getattr(start, "options", None)
    for key, number in claims_in(title).items() if title else ():
        actual = getattr(options, key, getattr(start, key, None))
        if key == "seed":
            continue
        if (key not in fields) if number is None else actual != number:
            fix = f"{key}: {'...' if number is None else number}"
            advice = f"write {quoted(fix)} on a line of its own, or 'title:' before the title"
            yield "heading", f"{quoted(title)} is read as the title, and sets nothing; {advice}"


def _slips_among_moves(fields: Fields, start: BaseState | None) -> Iterator[Slip]:
    first = fields.lines.get("moves")
    if first is None:
        return
    below = sorted((line, key) for key, line in fields.lines.items() if line > first)
    for number, line in enumerate(fields.text[first - 1 : below[0][0] if below else None], first):
        hidden = re.search(r"(?<!\S)#[0-9]+[.):]?\s+(\w+)", line)
        if hidden and hidden[1].lower() in VERBS and not any(split_moves(line[: hidden.start()])):
            message = f"'#' starts a comment, so the move on line {number} is left out"
            yield "moves", f"{message}; number moves as '1.'"
            break
    # A key below the moves is the start's, where a reader may take it for one more event.
    if not fields.moves or not below or min(fields.lines.values()) == first:
        return
    key = below[0][1]
    is_whole = start is not None and "seed" not in fields and "?" not in str(fields.values)
    has_paid = VERBS.get(fields.moves[-1].text.split()[0].lower()) == "pay"
    if key == "discard" and not (is_whole or has_paid) and fields.cards(key)[key]:
        advice = "to pay with these cards write 'pay' with no colon, or else put it above 'moves:'"
        yield key, f"'discard:' is read as the discard pile before the first move; {advice}"
    elif key in ("damage", "shield") and "table" not in fields and fields.number(key):
        advice = "the moves work it out, so remove it, or else put it above 'moves:'"
        yield key, f"{key} is read as the {key} before the first move; {advice}"
