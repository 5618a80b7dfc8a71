"""One player's side of a duel, and what effects do to it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from .cards import RESOURCES, Card, Effect

MOST_READY = 5  # Of Reinforcements, and of Spells.


class Unit(NamedTuple):
    """A Hero or a Reinforcement in play."""

    card: Card
    is_hero: bool
    health: int
    full_health: int
    attack: int
    is_equipped: bool = False
    has_attacked: bool = False

    @staticmethod
    def of(card: Card, is_hero: bool) -> "Unit":
        return Unit(card, is_hero, card.health, card.health, card.attack)

    def affected(self, effect: Effect) -> Self:
        change, amount, _ = effect
        if change == "attack":
            return self._replace(attack=max(0, self.attack + amount))
        full = self.full_health + amount * (change == "health")
        health = self.health + (-amount if change == "damage" else amount)
        return self._replace(health=min(health, full), full_health=full)


class Army(NamedTuple):
    """Decks are in order, top first. `units` are the ready ones, Heroes first."""

    units: tuple[Unit, ...]
    spell_deck: tuple[Card, ...] = ()
    reinforcement_deck: tuple[Card, ...] = ()
    equipment_deck: tuple[Card, ...] = ()
    water: int = 0
    food: int = 0
    gold: int = 0
    spells: tuple[Card, ...] = ()
    """Oldest first. The first five are ready, and the others wait in reserve."""
    reserve: tuple[Card, ...] = ()
    """The Reinforcements that wait for a place."""

    @property
    def has_hero(self) -> bool:
        return bool(self.units) and self.units[0].is_hero

    def upkeep(self, turn: int) -> tuple[int, int]:
        """The Water and Food that are due at the end of this player's `turn`th turn."""
        water = sum(unit.card.water for unit in self.units) if turn % 2 == 0 else 0
        return water, sum(unit.card.food for unit in self.units) if turn % 4 == 0 else 0

    def with_spell(self) -> Self:
        deck = self.spell_deck
        return self._replace(spells=self.spells + deck[:1], spell_deck=deck[1:])

    def with_reinforcement(self) -> Self:
        deck = self.reinforcement_deck
        return self._replace(
            reserve=self.reserve + deck[:1], reinforcement_deck=deck[1:]
        ).mustered()

    def with_unit(self, place: int, unit: Unit) -> Self:
        return self._replace(units=(*self.units[:place], unit, *self.units[place + 1 :]))

    def affected(self, effects: Iterable[Effect], place: int | None) -> Self:
        """An aimed effect acts on the unit at `place`, or on every unit if that is None."""
        army = self
        for effect in effects:
            if effect.change in RESOURCES:
                stock = max(0, getattr(army, effect.change) + effect.amount)
                army = army._replace(**{effect.change: stock})  # type: ignore[arg-type]
                continue
            units = (
                unit.affected(effect)
                if unit.health > 0 and (effect.to_all or place in (None, at))
                else unit
                for at, unit in enumerate(army.units)
            )
            army = army._replace(units=tuple(units))
        return army.mustered()

    def mustered(self) -> Self:
        """The fallen leave, and the reserve fills their places, oldest first."""
        units = tuple(unit for unit in self.units if unit.health > 0)
        if not self.reserve and len(units) == len(self.units):
            return self
        free = MOST_READY - sum(not unit.is_hero for unit in units)
        called = tuple(Unit.of(card, False) for card in self.reserve[:free])
        return self._replace(units=units + called, reserve=self.reserve[free:])

    def likeness(self, place: int | None) -> object:
        return place if place is None or self.units[place].is_hero else self.units[place]

    def name_of(self, place: int) -> str:
        """A unit's name, with `#2` for the second of that name."""
        names = [unit.card.name for unit in self.units[: place + 1]]
        return names[-1] + (f" #{count}" if (count := names.count(names[-1])) > 1 else "")
