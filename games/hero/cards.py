"""The cards of a duel, read from a TOML file."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...engine.errors import (
    GameFileError,
    RegicideError,
    did_you_mean,
    quoted,
    whole_number,
)
from ...engine.formats.decoding import decoded, read_limited
from .toml_text import composed, parse_toml

RESOURCES = ("water", "food", "gold")
MAX_FIGURE = 999
_MOST_EFFECTS = 20
_CHANGES = ("damage", "heal", "attack", "health", *RESOURCES)
_FIGURES = {
    "heroes": ("health", "attack", "water", "food", "ability"),
    "reinforcements": ("health", "attack", "food"),
}
_SECTIONS = (*_FIGURES, "spells", "equipment", "events")
_EFFECT = re.compile(r"([a-z]+) ?([+-]? ?[0-9]{1,3})( all)?")


class CardFileError(GameFileError):
    """A file of cards for the Hero duel is not valid."""


class Effect(NamedTuple):
    change: str
    amount: int
    to_all: bool

    @property
    def harms(self) -> bool:
        return self.change == "damage" or self.amount < 0

    @property
    def is_aimed(self) -> bool:
        """Whether it acts on one unit."""
        return not self.to_all and self.change not in RESOURCES


class Card(NamedTuple):
    """Only a Hero or a Reinforcement has figures. A Hero's `effects` are its ability."""

    name: str
    effects: tuple[Effect, ...] = ()
    health: int = 0
    attack: int = 0
    water: int = 0
    food: int = 0


@dataclass(frozen=True)
class CardSet:
    """Every card of a file, by its section and then by its name."""

    sections: Mapping[str, Mapping[str, Card]]

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "CardSet":
        with open(os.fspath(path), "rb") as file:
            return CardSet.parse(read_limited(file), os.fsdecode(path))

    @staticmethod
    def sample() -> "CardSet":
        """A small set that comes with this package."""
        return CardSet.load(os.path.join(os.path.dirname(__file__), "sample.toml"))

    @staticmethod
    def parse(content: str | bytes, source: str = "the card file") -> "CardSet":
        try:
            return CardSet(_sections(parse_toml(decoded(content))))
        except RegicideError as error:
            raise CardFileError(f"{source}: {error}") from None

    def card(self, section: str, name: object) -> Card:
        cards = self.sections[section]
        if not isinstance(name, str) or composed(name) not in cards:
            known = ", ".join(list(cards)[:20]) or "none"
            raise CardFileError(f"{quoted(name)} is not among the {section}, which are {known}")
        return cards[composed(name)]


def _sections(data: Mapping[str, Any]) -> dict[str, dict[str, Card]]:
    data = _rekeyed(data, str.lower)
    for section, cards in data.items():
        if section not in _SECTIONS or not isinstance(cards, dict):
            known = did_you_mean(section, set(_SECTIONS) - {section})
            known = known or f"; the sections are [{'], ['.join(_SECTIONS)}]"
            raise CardFileError(f"{quoted(section)} is not a section{known}")
    if not data.get("heroes"):
        raise CardFileError("there is no Hero; add one below [heroes]")
    return {
        section: {
            name: _card(section, name, given)
            for name, given in _rekeyed(data.get(section, {}), composed).items()
        }
        for section in _SECTIONS
    }


def _rekeyed(table: Mapping[str, Any], spelling: Callable[[str], str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, given in table.items():
        if spelling(key) in found:
            raise CardFileError(f"{quoted(key)} is given twice; remove one")
        found[spelling(key)] = given
    return found


def _card(section: str, name: str, given: object) -> Card:
    try:
        if not name.isprintable() or not 0 < len(name) <= 60 or name != name.strip() or "#" in name:
            raise CardFileError("a name is 1 to 60 printable characters, with no '#'")
        if isinstance(given, dict) and (
            section not in _FIGURES or dict in map(type, given.values())
        ):
            raise CardFileError("there is a table too many; a name with a dot needs quotes")
        if section not in _FIGURES:
            return Card(name, _effects(section, given))
        if not isinstance(given, dict):
            raise CardFileError("it needs its figures, such as { health = 5, attack = 2 }")
        given = _rekeyed(given, str.lower)
        for key in given:
            if key not in _FIGURES[section]:
                raise CardFileError(f"{quoted(key)} is not one of {', '.join(_FIGURES[section])}")
        if lacking := [key for key in ("health", "attack") if key not in given]:
            raise CardFileError(
                f"it needs its {' and its '.join(lacking)}, such as {lacking[0]} = 2"
            )
        figures = [
            whole_number(key, given.get(key, 0), int(key == "health"), MAX_FIGURE)
            for key in Card._fields[2:]
        ]
        return Card(name, _effects(section, given.get("ability", [])), *figures)
    except RegicideError as error:
        raise CardFileError(f"in {quoted(name)} of [{section}], {error}") from None


def _effects(section: str, given: object) -> tuple[Effect, ...]:
    texts = given if isinstance(given, list) else [given]
    if len(texts) > _MOST_EFFECTS:
        raise CardFileError(f"there are over {_MOST_EFFECTS} effects, which is the limit")
    effects = []
    for text in texts:
        match = _EFFECT.fullmatch(" ".join(text.lower().split())) if isinstance(text, str) else None
        if not match or match[1] not in _CHANGES:
            raise CardFileError(
                f"{quoted(text)} is not an effect; write one of {', '.join(_CHANGES)} and a "
                f"number up to {MAX_FIGURE}, such as 'damage 2' or 'water -1'"
            )
        effect = Effect(match[1], int(match[2].replace(" ", "")), bool(match[3]))
        if effect.change in ("damage", "heal") and effect.amount < 0:
            raise CardFileError(f"{quoted(text)} cannot be below 0")
        if effect.to_all and effect.change in RESOURCES:
            raise CardFileError(f"{quoted(text)} acts on no unit, so remove 'all'")
        raises_a_figure = effect.change in ("attack", "health") and effect.amount > 0
        if section == "equipment" and not (raises_a_figure and effect.is_aimed):
            raise CardFileError(f"Equipment raises its Hero's attack or health, not {quoted(text)}")
        effects.append(effect)
    return tuple(effects)
