"""Cards as people type them."""

import re
from collections.abc import Iterable, Iterator

from .cards import JESTERS, RANKS, Card, Suit
from .errors import InvalidCardError, quoted

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = {
    **{rank.lower(): rank for rank in RANKS},
    **dict(zip(_RANK_WORDS.split(), RANKS, strict=True)),
    "t": "10",
}
_SUITS = {
    spelling: suit
    for suit, symbols in zip(Suit, ("♣♧", "♦♢", "♥♡", "♠♤"), strict=True)
    for spelling in (suit.lower(), suit.name.lower(), suit.name.lower()[:-1], *symbols)
}
_SHORT_FORMS = {
    **{jester.lower(): jester for jester in JESTERS},
    **{
        spelling: Card(rank + suit)
        for typed_rank, rank in _RANKS.items()
        for typed_suit, suit in _SUITS.items()
        if len(typed_rank) <= 2 and len(typed_suit) == 1
        for spelling in (typed_rank + typed_suit, typed_suit + typed_rank)
    },
}
_IGNORED = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f"))
_WORD = re.compile(r"[^\s,]+")


def split_words(text: str) -> list[str]:
    """The words between spaces and commas, without the invisible marks that editors add."""
    return _WORD.findall(text.translate(_IGNORED))


def spelt_cards(words: list[str]) -> Iterator[Card | None]:
    """The cards that `words` name. None is a Jester that was given no number."""
    at = 0
    while at < len(words):
        in_words = at + 2 < len(words) and words[at + 1].lower() == "of"
        if in_words:
            rank, suit = _RANKS.get(words[at].lower()), _SUITS.get(words[at + 2].lower())
            if rank is None or suit is None:
                raise _not_a_card(" ".join(words[at : at + 3]))
            yield Card(rank + suit)
        elif words[at].lower() in ("joker", "jester"):
            yield None
        elif card := _SHORT_FORMS.get(words[at].lower()):
            yield card
        else:
            raise _not_a_card(words[at])
        at += 3 if in_words else 1


def read_cards(text: str, held: Iterable[Card] = JESTERS) -> list[Card]:
    """The cards that `text` names. `Joker` is the lowest Jester in `held` not otherwise named."""
    spelt = list(spelt_cards(split_words(text)))
    spare = (card for card in held if card.is_jester and card not in spelt)
    return [card or next(spare, JESTERS[0]) for card in spelt]


def read_suit(word: str) -> Suit:
    if word.lower() not in _SUITS:
        raise InvalidCardError(f"{quoted(word)} is not a suit; write C, D, H or S")
    return _SUITS[word.lower()]


def _not_a_card(typed: str) -> InvalidCardError:
    likely = _SHORT_FORMS.get(re.sub("^1(?=[^0-9o])", "a", typed.lower()).replace("1o", "10"))
    advice = (
        f"did you mean {likely}?"
        if likely
        else "write a rank (A, 2 to 10, J, Q, K) and a suit (C, D, H, S), such as 10H"
    )
    return InvalidCardError(f"{quoted(typed)} is not a card; {advice}")
