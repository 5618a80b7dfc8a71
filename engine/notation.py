"""Cards as people type them, and as other programs write them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from .cards import JESTERS, RANKS, Card, Suit
from .errors import InvalidCardError, quoted

ANY_JESTER = "joker"

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = {
    **{rank.lower(): rank for rank in RANKS},
    **dict(zip(_RANK_WORDS.split(), RANKS, strict=True)),
    **{f"0{rank}": rank for rank in "23456789"},
    "t": "10",
    "0": "10",
    "deuce": "2",
    "knave": "J",
}
_SUITS = {
    spelling: suit
    for suit, symbols in zip(Suit, ("♣♧", "♦♢", "♥♡❤", "♠♤"), strict=True)
    for spelling in (suit.lower(), suit.name.lower(), suit.name.lower()[:-1], *symbols)
}
_PLAIN = {card.lower(): card for card in (*JESTERS, *(Card(r + s) for r in RANKS for s in Suit))}
# These are only ever suggested. Some programs count ranks from 0, and a French D is a Queen.
_OTHER_RANKS = {
    **dict.fromkeys(("1", "14", "as", "ass", "\u0442"), "A"),
    **dict.fromkeys(("1o", "io", "lo", "x"), "10"),
    **dict.fromkeys(("11", "v", "valet", "b", "bube", "\u0432"), "J"),
    **dict.fromkeys(("12", "d", "dame", "\u0434"), "Q"),
    **dict.fromkeys(("13", "r", "roi", "könig", "\u043a"), "K"),
}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\ufe0e\ufe0f"))
# Unicode has a character for each card, with a Knight between the Jack and the Queen.
_PICTURES = {
    0x1F0A1 + 16 * row + column + (column > 10): f" {rank}{suit} "
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate(RANKS)
} | dict.fromkeys((0x1F0BF, 0x1F0CF, 0x1F0DF), f" {ANY_JESTER} ")

# Patterns are compiled on first use, since plain cards need none of them.
_RANK, _SUIT = ("|".join(sorted(names, key=len, reverse=True)) for names in (_RANKS, _SUITS))
_START, _END, _GAP = r"(?i)(?<![^\W_])", r"(?![^\W_])", r"[ _.:-]{0,3}(?:of[ _-]?)?"
_CARD = f"{_START}(?:({_RANK}){_GAP}({_SUIT})|({_SUIT}){_GAP}({_RANK})){_END}"
_SHORT_CARD = "(?i:(?:10|[2-9atjqk])[cdhs♣♧♦♢♥♡❤♠♤])"
_RUN = f"{_START}{_SHORT_CARD}{{2,54}}{_END}"
_JESTER = f"{_START}(?:(?:red|black|big|little)[ _-]?)?(?:joker|jester|jkr?)(?:[_-]?([12]))?{_END}"
_RANGE = r"(?<![-\w])(?<!- )(10|[2-9AJQK])([CDHS]) ?[-\u2013] ?(10|[2-9AJQK])\2(?! ?-)"
_SEPARATOR = (
    r"(?i)[\s;:|/&+*=<>\[\](){}\"'`\u2018-\u201e«»•·→\u3001\u2013\u2014-]+"
    r"|(?<!\.)\.(?!\.)|\band\b"
)
_WORD = re.compile(r"[^\s,]+")


def split_words(text: str) -> list[str]:
    """The words between spaces and commas, without the invisible marks that editors add."""
    return _WORD.findall(text.translate(_INVISIBLE))


def with_plain_cards(text: str) -> str:
    """`text` with each card as the rules write it, and single spaces between its words."""
    text = " ".join(split_words(unicodedata.normalize("NFKC", text).translate(_PICTURES)))
    text = re.sub(_RUN, lambda run: " ".join(re.findall(_SHORT_CARD, run[0])), text)
    text = re.sub(_JESTER, lambda jester: f"X{jester[1]}" if jester[1] else ANY_JESTER, text)
    return re.sub(_CARD, _plain_card, text)


def card_words(text: str) -> list[str]:
    """The words of a list of cards, one for each card, without brackets, quotes or separators."""
    words = split_words(text)
    if all(word.lower() in _PLAIN or word in ("play", "pay", "yield", "flip") for word in words):
        return words
    text = with_plain_cards(text)
    for span in re.finditer(_RANGE, text):
        if RANKS.index(span[3]) > RANKS.index(span[1]) + 1:
            message = f"{quoted(span[0])} could be a range; name each card, with spaces between"
            raise InvalidCardError(message)
    return re.sub(_SEPARATOR, " ", text).split()


def spelt_cards(words: list[str]) -> Iterator[Card | None]:
    """The cards that the words of `card_words` name. None is a Jester that was given no number."""
    for at, word in enumerate(words):
        if word != ANY_JESTER and word.lower() not in _PLAIN:
            raise _not_a_card(words[at : at + 3])
        yield _PLAIN.get(word.lower())


def read_cards(text: str, held: Iterable[Card] = JESTERS) -> list[Card]:
    """The cards that `text` names. `Joker` is the lowest Jester in `held` not otherwise named."""
    spelt = list(spelt_cards(card_words(text)))
    spare = (card for card in held if card.is_jester and card not in spelt)
    return [card or next(spare, JESTERS[0]) for card in spelt]


def card_text(given: object) -> str | None:
    """A card that JSON gives as `{"rank": 2, "suit": "hearts"}` or `[2, "H"]`, as text."""
    if isinstance(given, list | tuple) and len(given) == 2:
        rank, suit = given[::-1] if str(given[0]).lower() in _SUITS else given
    elif isinstance(given, Mapping):
        parts = {str(key).lower(): part for key, part in given.items() if part is not None}
        names = [part for part in parts.values() if isinstance(part, str)]
        if any(re.fullmatch(_JESTER, name) for name in names):
            return ANY_JESTER
        keys = ("rank", "face", "value", "number") if "suit" in parts else ("code", "card", "name")
        rank, suit = next((parts[key] for key in keys if key in parts), None), parts.get("suit")
        if suit is None:
            return rank if isinstance(rank, str) and rank.strip() else None
    else:
        return None
    if type(rank) is int and 1 <= rank <= 14:
        rank = RANKS[(rank - 1) % 13]
    return f"{rank} of {suit}" if isinstance(rank, str) and isinstance(suit, str) else None


def read_suit(word: str) -> Suit:
    if word.lower() not in _SUITS:
        raise InvalidCardError(f"{quoted(word)} is not a suit; write C, D, H or S")
    return _SUITS[word.lower()]


def _plain_card(found: re.Match[str]) -> str:
    rank, suit = (found[1] or found[4]).lower(), (found[2] or found[3]).lower()
    return _RANKS[rank] + _SUITS[suit] if rank in _RANKS and suit in _SUITS else found[0]


def _not_a_card(words: list[str]) -> InvalidCardError:
    """`words` start with the one at fault."""
    following = [word.lower() for word in words[1:]] or [""]
    length = 3 if following[0] == "of" else 2 if following[0] in _SUITS else 1
    typed = " ".join(words[:length])
    ranks, lowered = "|".join(_OTHER_RANKS), typed.lower()
    advice = "write a rank (A, 2 to 10, J, Q, K) and a suit (C, D, H, S), such as 10H"
    if likely := re.fullmatch(f"(?P<rank>{ranks}){_GAP}(?P<suit>{_SUIT})", lowered) or re.fullmatch(
        f"(?P<suit>{_SUIT}){_GAP}(?P<rank>{ranks})", lowered
    ):
        advice = f"{advice}; did you mean {_OTHER_RANKS[likely['rank']]}{_SUITS[likely['suit']]}?"
    elif re.fullmatch(r"[0-9]{1,2}|\.\.+|xx|rest", lowered):
        advice += "; a card that you cannot see is '?', and 23 of them are '?x23'"
    return InvalidCardError(f"{quoted(typed)} is not a card; {advice}")
