"""The table options of the official rules, as the pages offer and explain them."""

from typing import TypedDict

from ...engine.official.options import RANGES, Yielding
from ...engine.variants import OPTIONS_BY_RULES

_EXPLAINED = {
    "jesters": "Alone, the flips that you may use: usually 2. With partners, the Jesters in the "
    "Tavern: usually 0, 1 or 2 for two, three or four players.",
    "hand_size": "The most cards that a hand holds: usually 8, 7, 6 or 5 for one to four players.",
    "health_bonus": "Added to every enemy's health. It is usually 0.",
    "attack_bonus": "Added to every enemy's attack, not to its worth as a card. It is usually 0.",
    "yielding": "When a seat may yield. Never: not at all. Free: also whenever the attack is above "
    "0, even alone. Consecutive: any play wipes out the earlier yields, and alone you may yield, "
    "though not twice running.",
    "overpay": "You may go on discarding once the attack is covered. Usually you must stop.",
    "combo_limit": "The most that cards of one rank may be worth together: usually 10. At 0, no "
    "such cards go together.",
    "companion_limit": "The most that the card played with an Ace may be worth: usually 20. At 0, "
    "an Ace is played alone.",
}


class HouseRule(TypedDict):
    name: str
    label: str
    explained: str
    values: list[int] | list[str] | list[bool]


def house_rules() -> list[HouseRule]:
    return [
        {
            "name": option.name,
            "label": option.name.replace("_", " ").capitalize(),
            "explained": _EXPLAINED[option.name],
            "values": _values(option.name),
        }
        for option in OPTIONS_BY_RULES["official"]
    ]


def _values(name: str) -> list[int] | list[str] | list[bool]:
    if name in RANGES:
        least, most = RANGES[name]
        return list(range(least, most + 1))
    return [it.value for it in Yielding] if name == "yielding" else [False, True]
