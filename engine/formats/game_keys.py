"""What the two forms of a game file share: the keys that are allowed, and the list of moves."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from ..base import FORMAT
from ..errors import GameFileError, did_you_mean, quoted
from ..variants import DEFAULT_RULES, RuleSet, all_rule_sets, rule_set
from .fields import Fields, WrittenMove, at

MAX_MOVES = 10_000

IGNORED_KEYS = ("status", "legal_count", "legal")  # `show` adds them.
_MOVE = re.compile(r"[^;\n\r\s][^;\n\r]*")
_MOVE_NUMBER = re.compile(r"[0-9]+\s*[.)]\s*")


def rules_of(fields: Fields) -> RuleSet[Any]:
    """The format comes first, since a later one may have other rules and keys."""
    number = fields.number("format", FORMAT)
    if number > FORMAT:
        message = f"format {quoted(number)} is newer than this program; upgrade regicide-solver"
        raise fields.error(message, "format")
    if number < 1:
        raise fields.error(f"format must be {FORMAT}, not {quoted(number)}", "format")
    with fields.blaming("rules"):
        return rule_set(fields.word("rules", DEFAULT_RULES))


def keys_of(rules: RuleSet[Any]) -> tuple[str, ...]:
    """As JSON writes them."""
    options = (option.name for option in rules.options)
    return ("format", "rules", "players", *options, "seed", *rules.position_keys, "moves")


def why_unknown(typed: str, key: str, rules: RuleSet[Any], known: Collection[str]) -> str:
    for other in all_rule_sets():
        if other is not rules and key in keys_of(other) and key not in keys_of(rules):
            return (
                f"{quoted(typed)} does not apply to the {rules.name} rules; "
                f"remove it, or set rules to {other.name}"
            )
    advice = did_you_mean(key, known) or f"; the keys are {', '.join(known)}"
    return f"{quoted(typed)} is not a key{advice}"


def split_moves(text: str, place: str = "") -> Iterator[WrittenMove]:
    """The moves between newlines and semicolons, without their numbers."""
    for match in _MOVE.finditer(text):
        move = match[0].rstrip()
        number = _MOVE_NUMBER.match(move)
        if move := move[number.end() if number else 0 :]:
            yield WrittenMove(move, place)


def within_limit(moves: Iterable[WrittenMove], source: str = "") -> tuple[WrittenMove, ...]:
    taken = tuple(islice(moves, MAX_MOVES + 1))
    if len(taken) > MAX_MOVES:
        raise GameFileError(at(source, f"there are over {MAX_MOVES:,} moves, which is the limit"))
    return taken
