"""The official rules, as files and commands see them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any

from ..base import BaseMove, BaseState, Status
from ..cards import Suit
from ..errors import quoted
from ..formats.fields import Fields
from ..formats.move_lists import UNCOVERING
from ..variants import RuleSet
from .effects import effects_of, explanation, narration
from .options import Options
from .state import POSITION_KEYS, State, arranged_state, dealt_state
from .text import describe
from .validation import cards_in_game

if TYPE_CHECKING:
    from ..hidden.view import View

MEDALS = ("gold", "silver", "bronze")  # By the flips used.

_PILES = ("tavern", "castle", "discard", "table")
_SEEDED = ("hands", "tavern", "castle", "key")
_PLAIN = frozenset((int, bool, str))
_known_options = lru_cache(typed=True)(Options)


class OfficialRules(RuleSet[State]):
    name = "official"
    position_keys = (*POSITION_KEYS, "enemy", "defeated")
    pile_keys = _PILES

    def _deal(self, seed: object, options: Mapping[str, Any]) -> State:
        # A survey deals at one table many times. Other values may not be hashable.
        is_plain = _PLAIN.issuperset(map(type, options.values()))
        return dealt_state(seed, (_known_options if is_plain else Options)(**options))

    def read(self, fields: Fields, options: Mapping[str, Any]) -> BaseState:
        table = Options(**options)
        if "seed" in fields:
            fields.refuse_beside_seed((*_SEEDED, "enemy", "defeated"))
            dealt = dealt_state(fields.values["seed"], table)
            if not any(key in fields for key in POSITION_KEYS) and not fields.numbered("heal"):
                return dealt
            position: dict[str, Any] = {key: getattr(dealt, key) for key in _SEEDED}
            position |= fields.cards("discard", "table")
        else:
            fields.require("hand 1", "tavern", *(() if "enemy" in fields else ["castle"]))
            position = {**fields.piles(*fields.hand_keys, *_PILES), "key": _key(fields)}
            position["hands"] = [position.pop(key) for key in fields.hand_keys]
        places = (*position["hands"], *(position[key] for key in _PILES))
        named = {card for pile in places for card in pile}
        unseen = None in named or "enemy" in fields
        if fields.says("discard", "rest"):
            if unseen:
                message = (
                    "discard cannot be 'rest' beside unseen cards ('?'); write '?', or list it"
                )
                raise fields.error(message, "discard")
            position["discard"] = [card for card in cards_in_game(table) if card not in named]
        position |= _counters(fields)
        uncovers = "seed" not in fields and any(re.search(UNCOVERING, m.text) for m in fields.moves)
        if unseen or uncovers or "defeated" in fields:
            return _real_table(fields, table, position)
        return arranged_state(table, **position)

    def slips(self, fields: Fields, start: Any) -> Iterator[tuple[str, str]]:
        from .slips import contradictions

        if fields.values.keys() & {*POSITION_KEYS}:
            yield from contradictions(fields, self._shown(start))

    def _shown(self, state: Any) -> "State | View":
        shown: State | View = state.as_written() if self.hides_cards(state) else state
        return shown

    def hides_cards(self, state: BaseState) -> bool:
        return not isinstance(state, State)

    def view(self, states: Sequence[State], moves: Sequence[Any], seat: int | None) -> "View":
        from ..hidden.observer import view_after

        return view_after(states, moves, seat)

    def table_of(self, state: State) -> dict[str, object]:
        table = state.options.to_dict().items()
        return {key: str(value) if isinstance(value, str) else value for key, value in table}

    def assumption(self, fields: Fields) -> str:
        if "seed" in fields or "key" in fields:
            return ""
        return (
            "No key is given, so the heal order of key 0000000000000000 was assumed. "
            "Real shuffles will differ."
        )

    def describe(self, state: State) -> list[str]:
        return describe(self._shown(state))

    def narrate(self, state: State, move: BaseMove) -> str:
        return narration(effects_of(state, move))

    def explain(self, state: State, move: BaseMove) -> str:
        return explanation(effects_of(state, move))

    def stage(self, state: State) -> str:
        return state.enemy.name if state.enemy else ""

    def mover(self, state: State) -> str:
        return "" if state.players == 1 else f"seat {state.seat}: "

    def medal(self, state: State, flips: int) -> str | None:
        return MEDALS[state.flips + flips] if state.options.players == 1 else None

    def shuffle_caveat(self, state: State) -> str:
        in_reach = chain(*state.hands, state.tavern, state.castle)
        if state.status is Status.PLAYING and any(card.suit is Suit.HEARTS for card in in_reach):
            return "That is for this game's heal orders; other shuffles were not tried."
        return ""


OFFICIAL = OfficialRules()


def _real_table(fields: Fields, table: Options, position: dict[str, Any]) -> BaseState:
    from ..hidden.real_table import real_table

    if "enemy" in fields:
        if "castle" in fields:
            raise fields.error("enemy stands in place of castle; remove one of them", "enemy")
        enemy = fields.cards("enemy")["enemy"]
        if len(enemy) != 1:
            raise fields.error("enemy must name one card, such as 'enemy: QH'", "enemy")
        del position["castle"]
        position["enemy"] = enemy[0]
    return real_table(table, defeated=fields.cards("defeated")["defeated"], **position)


def _counters(fields: Fields) -> dict[str, Any]:
    """The keywords of `arrange` that are neither a place of cards nor the key."""
    return {
        **{key: fields.number(key) for key in ("damage", "shield", "flips", "heals")},
        "seat": fields.number("seat", 1),
        "step": fields.word("step", "play"),
        "yielded": fields.numbers("yielded"),
        "heal_orders": {
            heal: fields.cards(key)[key] for heal, key in fields.numbered("heal").items()
        },
    }


def _key(fields: Fields) -> int:
    given = fields.values.get("key", 0)
    if given in (0, "0") and not isinstance(given, bool | float):
        return 0
    if not isinstance(given, str) or not re.fullmatch("[0-9a-fA-F]{16}", given):
        message = f"key must be 16 hex digits, such as '00000000000000ff', not {quoted(given)}"
        raise fields.error(message, "key")
    return int(given, 16)
