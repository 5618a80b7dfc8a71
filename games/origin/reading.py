"""A round from the keys of a game file, with every card checked."""

import re
from collections.abc import Mapping
from typing import Any

from ...engine.errors import InvalidCardError, PositionError, quoted, whole_number
from ...engine.formats.fields import Fields
from .cards import DECK, EXTRAS, NAMES, OTHER_SUITS, SUIT, SUIT_NAMES, read_row
from .options import MAX_HAND_SIZE, Table, checked_bonus, checked_table
from .round import Layout
from .vancardians import Stock

STOCK_KEYS = ("deck", "discard", "key", "shuffles")
POSITION_KEYS = ("hands", "trick", "taken", *STOCK_KEYS)
_LONGEST_PILE = 2_000  # Characters.


def dealt_layout(seed: object, options: Mapping[str, Any]) -> Layout:
    table = _table(options)
    leader = table.checked_leader(options.get("leader", 1))
    return Layout.dealt(seed, table, leader, checked_bonus(options.get("bonus"), table))


def read_layout(fields: Fields, options: Mapping[str, Any]) -> Layout:
    if "seed" in fields:
        fields.refuse_beside_seed(POSITION_KEYS)
        return dealt_layout(fields.values["seed"], options)
    fields.require("hand 1")
    if "players" not in fields and len(fields.hand_keys) < 3:
        message = "write every seat's hand: 3 for a solo game, 4 for two players, or one each"
        raise fields.error(message, "hand 1")
    if "players" not in fields and "deck" in fields:
        options = {**options, "players": 1}
    piles = {key: _pile(fields, key) for key in (*fields.hand_keys, "trick", "deck", "discard")}
    rows = tuple(piles[key] for key in fields.hand_keys)
    table = _table(options)
    if len(rows) != table.seats:
        message = f"players is {table.players}, which makes {table.seats} seats, but there are "
        raise PositionError(f"{message}hands for {len(rows)}", "hands")
    _check_cards(piles, table)
    layout = Layout(
        table,
        rows,
        _stock(fields, piles, table),
        table.checked_leader(options.get("leader", 1)),
        checked_bonus(options.get("bonus"), table),
        piles["trick"],
        whole_number("taken", fields.number("taken"), 0, MAX_HAND_SIZE),
    )
    _check_trick(layout)
    return layout


def _table(options: Mapping[str, Any]) -> Table:
    size, alignment = options.get("hand_size", MAX_HAND_SIZE), options.get("alignment", "hero")
    return checked_table(options.get("players", 1), size, alignment)


def _pile(fields: Fields, key: str) -> bytes:
    given = fields.values.get(key, "")
    if isinstance(given, list | tuple) and all(isinstance(card, str) for card in given):
        given = " ".join(given)
    if not isinstance(given, str) or len(given) > _LONGEST_PILE:
        raise fields.error(f"{key} must be a list of cards, not {quoted(given)}", key)
    if given.strip().lower() in ("none", "empty", "-"):
        return b""
    cards = b""
    for offset, line in enumerate(given.split("\n")):
        try:
            cards += read_row(line)
        except InvalidCardError as error:
            raise fields.error(f"in {key}, {error}", key, offset) from None
    return cards


def _check_cards(piles: Mapping[str, bytes], table: Table) -> None:
    seen: dict[int, str] = {}
    for key, pile in piles.items():
        for card in pile:
            if card in EXTRAS:
                if table.players > 1 or key not in ("hand 2", "hand 3", "trick"):
                    raise PositionError(f"only a Vancardian can have the extra {NAMES[card]}", key)
            elif card in seen:
                message = f"{NAMES[card]} is named more than once ({seen[card]}, {key})"
                raise PositionError(f"{message}; remove a copy", key)
            seen[card] = key


def _stock(fields: Fields, piles: Mapping[str, bytes], table: Table) -> Stock:
    if table.players > 1:
        for name in STOCK_KEYS:
            if name in fields:
                raise PositionError(f"{name} is for a solo game, where Vancardians draw", name)
        return Stock()
    if "deck" not in fields:
        raise PositionError("a solo game needs its deck, top card first, to draw from", "hand 1")
    key = "0" if fields.values.get("key", 0) == 0 else fields.word("key")
    if not re.fullmatch("[0-9a-f]{16}|0", key):
        raise PositionError(f"key must be 16 hexadecimal digits, not {quoted(key)}", "key")
    shuffles = whole_number("shuffles", fields.number("shuffles"), 0, len(DECK))
    return Stock(piles["deck"], piles["discard"], int(key, 16), shuffles)


def _check_trick(layout: Layout) -> None:
    table, rows, _, leader, bonus, trick, taken = layout
    if len(trick) >= table.seats:
        raise PositionError(f"a trick in progress has at most {table.seats - 1} cards", "trick")
    places = [(seat - leader) % table.seats for seat in range(table.seats)]
    left = len(rows[0]) + (places[0] < len(trick))
    for seat, (row, place) in enumerate(zip(rows, places, strict=True)):
        key, wanted = f"hand {seat + 1}", left - (place < len(trick))
        # In the last trick a Vancardian may keep two cards for her one.
        is_spare = table.players == 1 and seat and not wanted and len(row) == 1
        if len(row) != wanted and not is_spare:
            message = f"{key} holds {len(row)} cards, but hand 1 calls for {wanted} there"
            raise PositionError(f"{message}; every seat plays one card to each trick", key)
        if place < len(trick) and SUIT[trick[place]] != (led := SUIT[trick[0]]):
            choice = row[:1] if table.is_sidekick(seat) else row
            if following := choice.translate(None, OTHER_SUITS[led]):
                raise PositionError(
                    f"{NAMES[trick[place]]} does not follow suit: {SUIT_NAMES[led]} was led, "
                    f"and seat {seat + 1} holds {NAMES[following[0]]}",
                    "trick",
                )
    if left + taken > table.hand_size:
        raise PositionError(
            f"{left} tricks to play and {taken} taken are over the hand size, {table.hand_size}",
            "taken" if taken else "hand 1",
        )
    if bonus and (trick or taken or not left):
        raise PositionError("bonus comes before the first trick; remove it", "bonus")
