"""The keys that a game file may hold, in either form, and the other names that people give them."""

import re
from collections.abc import Collection
from typing import Any

from ..base import FORMAT
from ..errors import did_you_mean, quoted
from ..variants import DEFAULT_RULES, RuleSet, all_rule_sets, rule_set
from .fields import Fields

# `show` and `selfplay` add these.
IGNORED_KEYS = ("status", "legal_count", "legal", "legal_data", "result")
NOTE_KEYS = ("note", "notes", "comment", "description", "date", "author", "event", "place")

_NUMBERED_KEY = re.compile("(hand|heal)_?([0-9]{1,9})")
_ALIASES = {"jokers": "jesters", "hand": "hand 1", "hands": "hand 1"}
_OTHER_NAMES = {
    name: key
    for key, names in {
        "title": "name",
        "players": "player_count num_players number_of_players",
        "hand 1": "my_hand",
        "hand_size": "handsize max_hand_size hand_limit",
        "tavern": "deck draw_pile draw_deck tavern_deck tavern_pile",
        "castle": "castle_deck castle_pile",
        "enemy": "current_enemy",
        "discard": "discards discard_pile",
        "damage": "damage_dealt",
    }.items()
    for name in names.split()
}
# Names that could mean several things, with what to write for each.
_ADVICE = {
    "damage": (
        ("health", "hp", "life", "enemy_health", "enemy_hp", "health_left", "remaining_health"),
        "for an enemy that is hurt, write 'damage:' with the damage dealt so far",
    ),
    "shield": (
        ("attack", "enemy_attack", "block", "defence", "defense", "armour", "armor", "spades"),
        "for an attack that is lowered, write 'shield:' with the Spades played so far",
    ),
    "flips": (
        ("flips_left", "jokers_left", "jesters_left", "jokers_used", "jesters_used"),
        "write 'jesters:' for the flips allowed, and 'flips:' for those already used",
    ),
    "table": (("played", "in_play", "board"), "the cards played against the enemy are 'table:'"),
    "seat": (("turn", "to_move", "current_player", "next"), "write 'seat:' for who is to move"),
    "moves": (("play", "pay", "move"), "write moves below 'moves:', such as 'play 9D'"),
}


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


def is_a_key(key: str) -> bool:
    """Under any rules."""
    others = (*IGNORED_KEYS, "hand", "heal")
    return key in others or any(key in keys_of(rules) for rules in all_rule_sets())


def plain_key(typed: str) -> str:
    key = "_".join(typed.lower().replace("-", " ").split())
    if numbered := _NUMBERED_KEY.fullmatch(key):
        return f"{numbered[1]} {int(numbered[2])}"
    return _ALIASES.get(key, key)


def key_meant(typed: str, known: Collection[str]) -> str:
    """Like `plain_key`, but also for a key with bullets or quotes, or by another name."""
    if (key := plain_key(typed)).partition(" ")[0] in known:
        return key
    key = plain_key(re.sub("(?<=[a-z])(?=[A-Z])", "_", typed).strip(" \t*_`\"'•>\u2013-"))
    if seat := re.fullmatch("(?:player|p)_?([1-9])(?:_hand)?|seat_?([1-9])_hand", key):
        return f"hand {seat[1] or seat[2]}"
    meant = _OTHER_NAMES.get(key, key)
    return meant if meant.partition(" ")[0] in (*known, "title") else key


def why_unknown(typed: str, key: str, rules: RuleSet[Any], known: Collection[str]) -> str:
    fixes = [fix for meant, (names, fix) in _ADVICE.items() if key in names and meant in known]
    for other in all_rule_sets():
        if other is not rules and key in keys_of(other) and key not in keys_of(rules):
            fix = fixes[0] if fixes else "remove it"
            return (
                f"{quoted(typed)} does not apply to the {rules.name} rules; "
                f"{fix}, or set rules to {other.name}"
            )
    advice = f"; {fixes[0]}" if fixes else did_you_mean(key, known)
    listing = f"; the keys are {', '.join(known)}, and a comment starts with '#'"
    return f"{quoted(typed)} is not a key{advice or listing}"
