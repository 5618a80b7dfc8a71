"""Cards, and sets of them as the masks that the compiled rules use."""

from collections.abc import Iterable
from enum import StrEnum

from .errors import InvalidCardError, quoted

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_VALUES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 15, 20)
_RANK_WORDS = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}


class Suit(StrEnum):
    """A suit, as the letter that ends a card."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


_SUITS = tuple(Suit)
_NAMES = (*(rank + suit for rank in RANKS for suit in _SUITS), "X1", "X2")
_NUMBERS = {name: number for number, name in enumerate(_NAMES)}


class Card(str):
    """A card. It is the string that the rules write for it, such as `Card("10H")`."""

    __slots__ = ()

    def __new__(cls, name: str) -> "Card":
        if not isinstance(name, str) or name not in _NUMBERS:
            raise InvalidCardError(f"{quoted(name)} is not a card")
        return super().__new__(cls, name)

    @property
    def number(self) -> int:
        """From 0 for `AC` to 53 for `X2`. Sort cards by this."""
        return _NUMBERS[self]

    @property
    def is_jester(self) -> bool:
        return self[0] == "X"

    @property
    def rank(self) -> str | None:
        """`A`, `2` to `10`, `J`, `Q` or `K`; None for a Jester."""
        return None if self.is_jester else self[:-1]

    @property
    def suit(self) -> Suit | None:
        return None if self.is_jester else _SUITS[self.number & 3]

    @property
    def value(self) -> int:
        return 0 if self.is_jester else _VALUES[self.number >> 2]

    @property
    def name(self) -> str:
        """The card in words, such as `Jack of Hearts`."""
        if self.suit is None:
            return "Jester"
        return f"{_RANK_WORDS.get(self[:-1], self[:-1])} of {self.suit.name.title()}"


DECK = tuple(Card(name) for name in _NAMES)
NUMBER_CARDS = DECK[:40]
ROYALS = DECK[40:52]
JESTERS = DECK[52:]


def to_mask(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << _NUMBERS[card]
    return mask


def from_mask(mask: int) -> tuple[Card, ...]:
    """The cards of a set, in number order."""
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(DECK[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(cards)


def worth(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)
