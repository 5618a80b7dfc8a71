"""A position as it is laid out to be looked at. A notebook and the pages both draw from this."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from ..base import Status
from ..cards import Card, Suit

if TYPE_CHECKING:
    from ..hidden.view import View
    from .state import State

ZoneCode = Literal["court", "castle", "played", "hand", "tavern", "discard"]


class Zone(TypedDict):
    code: ZoneCode
    label: str
    cards: list[Card | int]
    """A number is that many unseen cards, which lie together."""
    health: NotRequired[list[int]]
    """Of each royal of a court."""


class Chip(TypedDict):
    code: Literal["attack", "shield", "blocked_shield", "immune", "not_immune"]
    text: str


class Enemy(TypedDict):
    card: Card
    health: int
    full_health: int
    label: str
    chips: list[Chip]


class Diagram(TypedDict):
    heading: str
    enemy: Enemy | None
    enemies: int
    zones: list[Zone]
    hand: Zone
    """The one that is drawn large."""


def diagram_of(position: "State | View", own: int | None = None) -> Diagram:
    """With the hand of the `own` seat drawn large; by default, that of the seat to move."""
    seat = getattr(position, "to_move", position.seat)
    notes = dict.fromkeys(position.yielded, "yielded")
    if position.status is Status.PLAYING:
        notes[seat] = f"to pay {position.attack}" if position.step == "pay" else "to play"
    if position.options.flips:
        notes[1] = f"{notes.get(1, 'game over')}; flips left: {position.flips_left}"
    hand, *others = hand_zones(position.hands, own or seat, notes)
    if hasattr(position, "to_move"):  # A view, in which other hands are hidden.
        for zone in others:
            if known := sum(isinstance(card, Card) for card in zone["cards"]):
                zone["label"] += f"; {known} known by counting"
    castle = [pile_zone("castle", position.castle[1:])] if position.enemies > 1 else []
    played = [pile_zone("played", position.table)] if position.table else []
    piles = pile_zone("tavern", position.tavern), pile_zone("discard", position.discard)
    enemy = position.enemy
    return {
        "heading": enemy.name if enemy else "Every enemy is defeated.",
        "enemy": _enemy(position, enemy) if enemy else None,
        "enemies": position.enemies,
        "zones": [*castle, *played, *others, *piles],
        "hand": hand,
    }


def hand_zones(
    hands: Sequence[Sequence[Card | None]], first: int, notes: dict[int, str]
) -> list[Zone]:
    """The hand of the `first` seat, then the others in the order of play."""
    zones: list[Zone] = []
    for seat in sorted(range(1, len(hands) + 1), key=lambda seat: (seat - first) % len(hands)):
        name = "Hand" if len(hands) == 1 else f"Seat {seat}"
        label = f"{name}, {notes[seat]}" if seat in notes else name
        zones.append({"code": "hand", "label": label, "cards": _stacked(hands[seat - 1])})
    return zones


def pile_zone(code: ZoneCode, cards: Sequence[Card | None]) -> Zone:
    ordered = ", top first" if code == "tavern" and len(cards) > 1 and any(cards) else ""
    label = f"{code.title()} ({len(cards)}){ordered}"
    return {"code": code, "label": label, "cards": _stacked(cards)}


def _stacked(cards: Sequence[Card | None]) -> list[Card | int]:
    return [card or len(list(run)) for card, run in groupby(cards)]


def _enemy(position: "State | View", card: Card) -> Enemy:
    health, shield = position.health, position.shield
    chips: list[Chip] = [{"code": "attack", "text": f"Attack {position.attack}"}]
    if shield and position.immune and card.suit is Suit.SPADES:
        chips.append({"code": "blocked_shield", "text": f"Shield {shield} is blocked"})
    elif shield:
        chips.append({"code": "shield", "text": f"after shield {shield}"})
    if position.immune:
        chips.append({"code": "immune", "text": f"Immune to {card.name.split()[-1]}"})
    else:
        chips.append({"code": "not_immune", "text": "No longer immune"})
    full = health + position.damage
    label = f"Health {health} of {full}"
    return {"card": card, "health": health, "full_health": full, "label": label, "chips": chips}
