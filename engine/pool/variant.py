"""The pool rules, as files and commands see them."""

from collections.abc import Callable, Mapping
from typing import Any

from ..base import BaseMove, Status
from ..cards import NUMBER_CARDS, Card, Suit, worth
from ..formats.fields import Fields
from ..official.text import labelled, pile_text
from ..text import listed
from ..variants import RuleSet
from .options import START_HEALTH, PoolOptions
from .state import PoolState
from .validation import arranged_pool, dealt_pool

_SEEDED = ("court", "hands", "tavern")
_NO_PAYMENTS = "the team pays with health, never with cards"
_NO_FAIR_PLAYER = "the player that does not peek knows only the official rules"


class PoolRules(RuleSet[PoolState]):
    name = "pool"
    position_keys = ("court", "wounds", "hands", "tavern", "discard", "seat")
    pile_keys = ("court", "wounds", "tavern", "discard")
    lacks = {  # noqa: RUF012
        "discard": _NO_PAYMENTS,
        "--payments": _NO_PAYMENTS,
        "--fair": _NO_FAIR_PLAYER,
        "selfplay": _NO_FAIR_PLAYER,
        "--reshuffles": "no card is ever shuffled back",
        "--kind endgame": "so many moves are alike that no line is the only one",
    }

    def _deal(self, seed: object, options: Mapping[str, Any]) -> PoolState:
        return dealt_pool(seed, *_split(options))

    def read(self, fields: Fields, options: Mapping[str, Any]) -> PoolState:
        table, health = _split(options)
        position: dict[str, Any]
        if "seed" in fields:
            fields.refuse_beside_seed(_SEEDED)
            dealt = dealt_pool(fields.values["seed"], table, health)
            position = {key: getattr(dealt, key) for key in _SEEDED} | fields.cards("discard")
        else:
            fields.require("hand 1", "tavern", "court")
            position = {**fields.cards(*fields.hand_keys, "court", "tavern", "discard")}
            position["hands"] = [position.pop(key) for key in fields.hand_keys]
        if fields.says("discard", "rest"):
            named = {card for pile in (*position["hands"], position["tavern"]) for card in pile}
            position["discard"] = [card for card in NUMBER_CARDS if card not in named]
        wounds, seat = fields.numbers_by_card("wounds"), fields.number("seat", 1)
        return arranged_pool(table, **position, wounds=wounds, health=health, seat=seat)

    def table_of(self, state: PoolState) -> dict[str, object]:
        health = {} if state.health == START_HEALTH else {"health": state.health}
        return state.options.to_dict() | health

    def describe(self, state: PoolState) -> list[str]:
        shared = len(state.hands) == 1
        royals = zip(state.court, state.court_health, strict=True)
        rows = [
            ("Court", " ".join(f"{royal}({health})" for royal, health in royals) or "empty"),
            ("Health", str(state.health)),
        ]
        rows += [
            ("Hand" if shared else f"Hand {seat}", " ".join(hand) or "empty")
            for seat, hand in enumerate(state.hands, 1)
        ]
        rows += [("Tavern", pile_text(state.tavern)), ("Discard", pile_text(state.discard))]
        if state.status is Status.PLAYING:
            rows.append(("Next", "play" if shared else f"seat {state.seat} to play"))
        return labelled(rows)

    def mover(self, state: PoolState) -> str:
        return f"seat {state.seat}: " if len(state.hands) > 1 else ""

    def narrate(self, state: PoolState, move: BaseMove) -> str:
        return "; ".join(_phrases(state, move))

    def explain(self, state: PoolState, move: BaseMove) -> str:
        return listed(_phrases(state, move, lambda royal: f"the {royal.name}"))


POOL = PoolRules()


def _split(options: Mapping[str, Any]) -> tuple[PoolOptions, int]:
    table = {key: given for key, given in options.items() if key != "health"}
    return PoolOptions(**table), options.get("health", START_HEALTH)


def _phrases(state: PoolState, move: str, name: Callable[[Card], str] = str) -> list[str]:
    """What a move does, in the rules' order, each starting with a verb. `name` writes a royal."""
    after = state.apply(move)
    left = dict(zip(after.court, after.court_health, strict=True))
    killed = [name(royal) for royal in state.court if royal not in left]
    said = [f"kills {', '.join(killed)}"] if killed else []
    for royal, health in zip(state.court, state.court_health, strict=True):
        if left.get(royal, health) < health:
            said.append(f"leaves {name(royal)} at {left[royal]}")
    if after.status is Status.WON:
        return said
    healed = worth(card for card in state.parse_move(move).cards if card.suit is Suit.HEARTS)
    if healed:
        said.append(f"heals {healed}")
    if milled := [card for card in state.tavern if card in after.discard]:
        said.append(f"mills {' '.join(milled)}")
    taken = state.health + healed - after.health
    said.append(f"takes {taken or 'nothing'} from {name(after.court[0])} (health {after.health})")
    if drawn := [card for card in state.tavern if card in after.hands[state.seat - 1]]:
        said.append(f"draws {' '.join(drawn)}")
    return said
