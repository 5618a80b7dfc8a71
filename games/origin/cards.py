"""The cards of Origin Story, as small numbers, and the move that plays one."""

import re

from ...engine.base import BaseMove
from ...engine.errors import InvalidCardError, quoted

SUIT_LETTERS = "BMSL"
SUIT_NAMES = ("Brain", "Might", "Speed", "Love")
LOVE = 3  # Trump.
DECK = bytes(range(52))
FIRST_EXTRA = 52  # A bonus adds a Love card from outside the deck: +1L to +13L.

# Tables by card. A row of cards is `bytes`, so `translate` can look up or drop a whole row's.
SUIT = bytes(min(card // 13, LOVE) for card in range(256))
VALUE = bytes(card % 13 + 1 for card in range(256))
OTHER_SUITS = tuple(bytes(c for c in range(65) if SUIT[c] != suit) for suit in range(4))
EXTRAS = bytes(range(FIRST_EXTRA, 65))
NAMES = tuple(f"{'+' * (c >= FIRST_EXTRA)}{VALUE[c]}{SUIT_LETTERS[SUIT[c]]}" for c in range(65))
# By the suit led, then by card: the highest takes the trick.
STRENGTH = tuple(
    bytes(VALUE[c] + 13 if SUIT[c] == LOVE else VALUE[c] * (SUIT[c] == led) for c in range(256))
    for led in range(4)
)

_SUITS = {
    "brawn": 1,
    **{word.lower(): suit for suit, name in enumerate(SUIT_NAMES) for word in (name, name[0])},
}
_CARD = re.compile(r"(\+?)([0-9]{1,2})([a-z]+)|(\+?)([a-z])([0-9]{1,2})")
_IN_WORDS = re.compile(rf"\b([0-9]+)\s+(?:of\s+)?(?=(?:{'|'.join(_SUITS)})\b)")


class Play(BaseMove):
    """The one kind of move, such as `play 7L`."""

    card: int

    def __reduce__(self) -> tuple[object, ...]:
        return play_of, (self.card,)


def _new_play(card: int) -> Play:
    play = Play(f"play {NAMES[card]}")
    play.card = card
    return play


PLAYS = tuple(map(_new_play, range(65)))


def play_of(card: int) -> Play:
    return PLAYS[card]


def names_of(cards: bytes) -> list[str]:
    return [NAMES[card] for card in cards]


def read_row(text: str) -> bytes:
    """Cards between spaces or commas: `7L`, `l7` or `7 of Love`."""
    words = _IN_WORDS.sub(r"\1", text.lower().replace(",", " ")).split()
    return bytes(map(_read_card, words))


def _read_card(word: str) -> int:
    if match := _CARD.fullmatch(word):
        extra, value = match[1] or match[4], int(match[2] or match[6])
        suit = _SUITS.get(match[3] or match[5])
        if suit is not None and 1 <= value <= 13 and (suit == LOVE or not extra):
            return (FIRST_EXTRA if extra else 13 * suit) + value - 1
    raise InvalidCardError(
        f"{quoted(word.upper())} is not a card; write a value (1 to 13) and a suit "
        "(B, M, S, L), such as 7L"
    )
