"""The rules of the Hero duel. A turn is many moves by one side, and ends with `end turn`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple, Self

from ...engine.errors import IllegalMoveError, OptionError, did_you_mean, quoted, whole_number
from .army import MOST_READY, Army, Unit
from .cards import MAX_FIGURE, RESOURCES, Card, CardSet, Effect
from .toml_text import composed

MOST_HEROES = 5
INCOME = (Effect("water", 2, False), Effect("food", 4, False), Effect("gold", 5, False))
PRICES = {"spell": 2, "reinforcement": 6, "equipment": 10, "water": 1, "food": 1}
MOST_BOUGHT = {"spell": 3, "reinforcement": 1, "equipment": 1}  # In a turn.
_DECKS = ("spells", "reinforcements", "equipment")
_ORDER = ("cast", "attack", "equipment", "spell", "reinforcement", "end", "water", "food")


class Action(NamedTuple):
    """A move. `own` and `enemy` are places among the units, and `spell` among the Spells."""

    text: str
    kind: str
    own: int | None = None
    enemy: int | None = None
    spell: int = 0

    def __repr__(self) -> str:
        return repr(self.text)

    def __str__(self) -> str:
        return self.text


class Duel(NamedTuple):
    """A position. The first player is the first side: its win scores 1, and its loss -1."""

    mover: Army
    waiting: Army
    events: tuple[Card, ...]
    turns_ended: int = 0
    """By both players together."""
    bought: tuple[str, ...] = ()
    """In this turn, of the things that have a limit."""
    winner: int | None = None
    """1 or 2, once the duel is over."""

    @staticmethod
    def start(
        cards: CardSet,
        first: Mapping[str, Any],
        second: Mapping[str, Any],
        events: Sequence[str] = (),
    ) -> "Duel":
        """The first player's first turn, with its income drawn.

        A player is a mapping with `heroes`, and optionally the decks `spells`, `reinforcements` and
        `equipment`, top first, and the `water`, `food` and `gold` that it starts with.
        """
        if not isinstance(cards, CardSet):
            raise OptionError(f"cards must be a CardSet, not {quoted(cards)}")
        return Duel(
            _army(cards, first), _army(cards, second), _deck(cards, "events", events)
        )._begun()

    @property
    def maximizing(self) -> bool:
        return self.turns_ended % 2 == 0

    @property
    def player(self) -> int:
        """The player to move, 1 or 2."""
        return self.turns_ended % 2 + 1

    @property
    def turn(self) -> int:
        """Which of its own turns that player is in, from 1."""
        return self.turns_ended // 2 + 1

    @property
    def score(self) -> int:
        return {None: 0, 1: 1, 2: -1}[self.winner]

    def value_bounds(self) -> tuple[int, int]:
        """So that `forfeit` is not taken for the one move that makes sure of something."""
        return -1, 1

    def legal_moves(self) -> list[Action]:
        return [] if self.winner else [*self._attacks(), *self._casts(), *self._purchases(), *_LAST]

    def apply(self, move: Action | str) -> Self:
        """The position after a legal move, which may be given as its text."""
        _, kind, own, enemy, spell = move if isinstance(move, Action) else self._named(move)
        mover, waiting = self[:2]
        if kind == "attack":
            assert own is not None
            unit = mover.units[own]
            mover = mover.with_unit(own, unit._replace(has_attacked=True))
            return self._with(
                mover, waiting.affected([Effect("damage", unit.attack, False)], enemy)
            )
        if kind == "cast":
            left = mover._replace(spells=mover.spells[:spell] + mover.spells[spell + 1 :])
            return self._replace(mover=left)._acted(mover.spells[spell].effects, own, enemy)
        if kind in PRICES:
            return self._after_buying(kind, own)
        water, food = mover.upkeep(self.turn)
        if kind == "forfeit" or water > mover.water or food > mover.food:
            return self._replace(winner=3 - self.player)
        rested = tuple(unit._replace(has_attacked=False) for unit in mover.units)
        mover = mover._replace(units=rested, water=mover.water - water, food=mover.food - food)
        return type(self)(waiting, mover, self.events, self.turns_ended + 1)._begun()

    def priority(self, move: Action) -> tuple[int, int]:
        """Fight first, at the weakest Hero; buy Water and Food when upkeep needs them."""
        if move.kind in ("water", "food"):
            due = self.mover.upkeep(self.turn)[move.kind == "food"]
            if getattr(self.mover, move.kind) < due:
                return 1, 2 * MAX_FIGURE
        target = None if move.enemy is None else self.waiting.units[move.enemy]
        health = 0 if target is None else target.health + MAX_FIGURE * (not target.is_hero)
        return (*_ORDER, "forfeit").index(move.kind), health

    def move_class(self, move: Action) -> object:
        """Equal units are alike, but the order of Heroes matters to abilities."""
        _, kind, own, enemy, spell = move
        return kind, spell, self.mover.likeness(own), self.waiting.likeness(enemy)

    def _attacks(self) -> Iterator[Action]:
        targets = [self.waiting.name_of(enemy) for enemy in range(len(self.waiting.units))]
        for own, unit in enumerate(self.mover.units):
            if unit.attack and not unit.has_attacked:
                name = self.mover.name_of(own)
                for enemy, target in enumerate(targets):
                    yield Action(f"{name} attacks {target}", "attack", own, enemy)

    def _casts(self) -> Iterator[Action]:
        mover, waiting = self[:2]
        for spell, card in enumerate(mover.spells[:MOST_READY]):
            if card in mover.spells[:spell]:
                continue
            aims = {effect.harms for effect in card.effects if effect.is_aimed}
            allies = range(len(mover.units)) if False in aims else [None]
            for own, enemy in product(
                allies, range(len(waiting.units)) if True in aims else [None]
            ):
                on = "" if own is None else f" on {mover.name_of(own)}"
                at = "" if enemy is None else f" at {waiting.name_of(enemy)}"
                yield Action(f"cast {card.name}{on}{at}", "cast", own, enemy, spell)

    def _purchases(self) -> Iterator[Action]:
        mover = self.mover
        for kind, price in PRICES.items():
            if price > mover.gold or self.bought.count(kind) == MOST_BOUGHT.get(kind):
                continue
            if kind not in RESOURCES and not getattr(mover, f"{kind}_deck"):
                continue
            if kind != "equipment":
                yield Action(f"buy {kind}", kind)
                continue
            for own, unit in enumerate(mover.units):
                if unit.is_hero and not unit.is_equipped:
                    yield Action(f"buy equipment for {mover.name_of(own)}", kind, own)

    def _after_buying(self, kind: str, own: int | None) -> Self:
        army = self.mover._replace(gold=self.mover.gold - PRICES[kind])
        if kind in RESOURCES:
            return self._replace(mover=army.affected([Effect(kind, 1, False)], None))
        if own is None:
            army = army.with_spell() if kind == "spell" else army.with_reinforcement()
        else:
            piece, *deck = army.equipment_deck
            army = army.with_unit(own, army.units[own]._replace(is_equipped=True))
            army = army._replace(equipment_deck=tuple(deck)).affected(piece.effects, own)
        return self._replace(mover=army, bought=tuple(sorted((*self.bought, kind))))

    def _begun(self) -> Self:
        """Income, a Spell, any Reinforcement, the Event, and then each Hero's ability."""
        mover = self.mover.affected(INCOME, None).with_spell()
        if self.turn % 3 == 0:
            mover = mover.with_reinforcement()
        for event in self.events[:1]:
            mover = mover.affected(event.effects, None)
        duel = self._replace(events=self.events[1:])._with(mover, self.waiting)
        for place, unit in enumerate(mover.units):
            if unit.card.effects and not duel.winner:
                duel = duel._acted(unit.card.effects, place, 0)
        return duel

    def _acted(self, effects: Sequence[Effect], own: int | None, enemy: int | None) -> Self:
        """What harms goes to the other player, and the rest to the one who moves."""
        mover = self.mover.affected([effect for effect in effects if not effect.harms], own)
        return self._with(mover, self.waiting.affected([e for e in effects if e.harms], enemy))

    def _with(self, mover: Army, waiting: Army) -> Self:
        winner = (
            3 - self.player if not mover.has_hero else None if waiting.has_hero else self.player
        )
        return self._replace(mover=mover, waiting=waiting, winner=winner)

    def _named(self, text: object) -> Action:
        legal = {" ".join(composed(move.text).lower().split()): move for move in self.legal_moves()}
        typed = " ".join(composed(str(text)).lower().split())
        if typed not in legal:
            raise IllegalMoveError(
                f"{quoted(text)} is not a legal move{did_you_mean(typed, legal)}"
            )
        return legal[typed]


_LAST = (Action("end turn", "end"), Action("forfeit", "forfeit"))


def _army(cards: CardSet, player: Mapping[str, Any]) -> Army:
    keys = ("heroes", *_DECKS, *RESOURCES)
    if not isinstance(player, Mapping):
        raise OptionError(
            f'a player is a mapping, such as {{"heroes": [...]}}, not {quoted(player)}'
        )
    for key in player:
        if key not in keys:
            raise OptionError(f"{quoted(key)} is not one of a player's keys: {', '.join(keys)}")
    heroes = _deck(cards, "heroes", player.get("heroes", ()))
    if not 1 <= len(heroes) <= MOST_HEROES:
        raise OptionError(f"a player has 1 to {MOST_HEROES} heroes, not {len(heroes)}")
    spells, reinforcements, equipment = (_deck(cards, key, player.get(key, ())) for key in _DECKS)
    water, food, gold = (whole_number(key, player.get(key, 0), 0, MAX_FIGURE) for key in RESOURCES)
    units = tuple(Unit.of(card, True) for card in heroes)
    return Army(units, spells, reinforcements, equipment, water, food, gold)


def _deck(cards: CardSet, section: str, names: object) -> tuple[Card, ...]:
    if not isinstance(names, list | tuple):
        raise OptionError(f"{section} must be a list of names, not {quoted(names)}")
    return tuple(cards.card(section, name) for name in names)
