"""The inputs that commands share, from flags or from a request's keys: numbers, table and game."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ..engine.errors import OptionError, quoted
from ..engine.formats.fields import Fields, WrittenMove, at
from ..engine.formats.move_lists import split_moves, within_limit
from ..engine.game import Game, start_of
from ..engine.variants import (
    DEFAULT_RULES,
    OPTIONS_BY_RULES,
    RuleSet,
    TableOption,
    rule_set,
)

LIMIT_KEYS: dict[str, type] = {"nodes": int, "time": float, "memory": int}
"""The fields of `Limit`."""

TABLE_OPTIONS: dict[str, dict[str, TableOption]] = {}
"""By name, then by the name of the rules."""
for _rules, _options in OPTIONS_BY_RULES.items():
    for _option in _options:
        TABLE_OPTIONS.setdefault(_option.name, {})[_rules] = _option


def parse_whole(given: object) -> int:
    """Also takes `2_000_000` and `2.5e6`. Whoever uses the number checks its range.

    `2.000` is refused, since it may mean two or two thousand.
    """
    pattern = r"([+-]?[0-9][0-9_]{0,40})(?:\.0|\.([0-9]+))?(?:[eE]\+?([0-9]{1,2}))?"
    if match := re.fullmatch(pattern, str(given)):
        whole, decimals, exponent = match[1].replace("_", ""), match[2] or "", int(match[3] or 0)
        if len(decimals) <= exponent:
            return int(whole + decimals.ljust(exponent, "0"))
    raise OptionError(f"{quoted(given)} is not a whole number")


def flag_of(key: str) -> str:
    return "--" + key.replace("_", "-")


def take_table(arguments: dict[str, Any]) -> dict[str, Any]:
    """Move `players`, `rules` and the table options that were given out of `arguments`."""
    taken = {name: arguments.pop(name, None) for name in ("players", "rules", *TABLE_OPTIONS)}
    return {name: value for name, value in taken.items() if _is_given(value)}


def checked_table(table: dict[str, Any]) -> tuple[RuleSet[Any], dict[str, object]]:
    """The rules, and the options with which `rules.deal(seed, options)` makes a deal."""
    options = {"players": 1, **table}
    rules = rule_set(options.pop("rules", DEFAULT_RULES))
    rules.deal(0, options)
    return rules, options


def unplayed_game(
    file: Fields | None, seed: str | None, moves: Iterable[str], table: dict[str, Any]
) -> tuple[Game[Any], tuple[WrittenMove, ...]]:
    """The start of a game file or a seed, and all the moves to play from it."""
    further = within_limit(move for text in moves for move in split_moves(text))
    if (file is None) == (seed is None):
        raise OptionError(f"give a game file or --seed{'' if file is None else ', not both'}")
    if file is None:
        return Game.from_seed(str(seed), **table), further
    for key in table:
        raise OptionError(f"{flag_of(key)} goes with --seed; a game file sets its {key}")
    return start_of(file), within_limit((*file.moves, *further))


def refuse_lacking(rules: RuleSet[Any], command: str, arguments: Mapping[str, object]) -> None:
    """Refuse a command or flag that does not apply to the rules."""
    rules.require(command)
    for key, value in arguments.items() if rules.lacks else ():
        if _is_given(value):
            rules.require(flag_of(key), f"{flag_of(key)} {value if isinstance(value, str) else ''}")


def message_of(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory; set a lower --memory"
    if isinstance(error, OSError) and error.strerror:
        return at(str(error.filename or ""), error.strerror)
    return str(error)


def _is_given(value: object) -> bool:
    return value is not None and value is not False and value != ()
