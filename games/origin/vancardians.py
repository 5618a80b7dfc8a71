"""The two automatic players of the solo game, and the deck that they draw from."""

from functools import lru_cache
from typing import NamedTuple

from ...engine.core.board import Generator
from .cards import EXTRAS, FIRST_EXTRA, LOVE, OTHER_SUITS, STRENGTH, SUIT, VALUE
from .options import Bonus

_LOVE_CARDS = bytes(card for card in range(65) if SUIT[card] == LOVE)
_value = VALUE.__getitem__


class Stock(NamedTuple):
    """The cards that no seat holds. `key` and `shuffles` fix the order of the next shuffle."""

    deck: bytes = b""
    discard: bytes = b""
    key: int = 0
    shuffles: int = 0

    def drawn(self) -> tuple[bytes, "Stock"]:
        """The top card, if there is one, and what is left."""
        deck, discard, key, shuffles = self
        if not deck and discard:
            deck = bytes(card for card in _shuffle_order(key, shuffles) if card in discard)
            discard, shuffles = b"", shuffles + 1
        return deck[:1], Stock(deck[1:], discard, key, shuffles)

    def discarding(self, cards: bytes) -> "Stock":
        """An extra Love card leaves the game."""
        return Stock(self.deck, self.discard + cards.translate(None, EXTRAS), *self[2:])


def lead(row: bytes, hiding: bool) -> int:
    return min(row, key=_value) if hiding else max(row, key=_value)


def exchange(row: bytes, stock: Stock) -> tuple[bytes, Stock]:
    """Before she follows, she draws two cards and keeps those of a suit that she has."""
    suits, kept = row.translate(SUIT), b""
    deck, discard, key, shuffles = stock
    for _ in range(2):
        if deck:
            card, deck = deck[:1], deck[1:]
        else:
            card, (deck, discard, key, shuffles) = Stock(deck, discard, key, shuffles).drawn()
        if card and SUIT[card[0]] in suits:
            kept += card
        else:
            discard += card
    if kept:
        discard += row[-len(kept) :].translate(None, EXTRAS)
        row = row[: -len(kept)] + kept
    return row, Stock(deck, discard, key, shuffles)


def follow(row: bytes, trick: bytes, hiding: bool) -> int:
    led = SUIT[trick[0]]
    following = row.translate(None, OTHER_SUITS[led])
    if hiding:
        legal = following or row
        return min(legal.translate(None, _LOVE_CARDS) or legal, key=_value)
    if len(following) < 2:
        return min(following or row, key=_value)
    strength = STRENGTH[led]
    to_beat = max(trick.translate(strength))
    return min([card for card in following if strength[card] > to_beat] or following, key=_value)


def with_bonus(row: bytes, stock: Stock, bonus: Bonus) -> tuple[bytes, Stock]:
    if bonus.kind == "add love":
        return bytes([FIRST_EXTRA + bonus.amount - 1]) + row[:-1], stock.discarding(row[-1:])
    if bonus.kind == "move love" and LOVE in row.translate(SUIT):
        for _ in range(bonus.amount):
            place = row.translate(SUIT).rindex(LOVE)
            row = row[place : place + 1] + row[:place] + row[place + 1 :]
        return row, stock
    row, dropped = row[: -bonus.amount], row[-bonus.amount :]
    stock = stock.discarding(dropped)
    for _ in dropped:
        card, stock = stock.drawn()
        row += card
    return row, stock


@lru_cache(maxsize=64)
def _shuffle_order(key: int, shuffles: int) -> list[int]:
    """That of a heal in Regicide, which shuffles 54 cards."""
    return Generator(Generator((key + shuffles) % 2**64).next()).shuffled(range(54))
