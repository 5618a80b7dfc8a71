"""The keys of a game file, typed or JSON, with the line that each came from."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from ..base import BaseMove, BaseState
from ..cards import DECK, JESTERS, Card
from ..errors import (
    GameFileError,
    IllegalMoveError,
    InvalidCardError,
    PositionError,
    RegicideError,
    quoted,
    true_or_false,
)
from ..notation import ANY_JESTER, card_text, card_words, read_cards, spelt_cards, split_words
from ..official.validation import MAX_HEAL_ORDERS
from ..text import printable

_MOST_NUMBERED = {"hand": 5, "heal": MAX_HEAL_ORDERS}

_LONGEST_PILE = 200  # In words: more than a deck takes, at three words a card.
_NUMBER = re.compile(r"[+-]?[0-9]{1,30}")
_UNSEEN = re.compile(r"(\?+)|\?x([0-9]{1,9})", re.IGNORECASE)
# `? x2` is a card and a Jester, as it always was.
_UNSEEN_COUNT = (
    r"(?i)\?(?:[x\u00d7*] ?| [\u00d7*] ?| x | x(?![12]\b))([0-9]{1,9})\b"
    r"|\b([0-9]{1,9}) ?(?:[x\u00d7*] ?\?|(?:unknown|unseen|hidden)(?: cards?)?)"
    r"|\b(?:unknown|unseen|hidden)\b"
)
_WRAPPING = " \t\"'`\u201c\u201d\u2018\u2019*,;."
_NOTHING = ("none", "empty", "nothing", "null", "n/a", "-", "{}")
_SYNONYMS = {"rest": ("the rest", "remainder", "remaining", "everything else", "all the rest")}
_TRUTH = {
    **dict.fromkeys(("true", "yes", "on", "y", "1", "allowed"), True),
    **dict.fromkeys(("false", "no", "off", "n", "0"), False),
}
NUMBER_WORDS = {
    **{
        word: n
        for n, word in enumerate(
            ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
        )
    },
    "nine": 9,
    "ten": 10,
    "no": 0,
    "none": 0,
}


@dataclass(frozen=True)
class WrittenMove:
    """A move that has not been read yet, where it stands, and any seat that it is given to."""

    text: str
    place: str = ""
    seat: int | None = None

    def read(self, state: BaseState) -> BaseMove:
        """Raises IllegalMoveError."""
        if self.seat and self.seat != (mover := getattr(state, "seat", self.seat)):
            raise IllegalMoveError(f"it is given to seat {self.seat}, but seat {mover} is to move")
        return state.parse_move(self.text)


@dataclass(frozen=True)
class Fields:
    """The values of a game file. Each getter raises a GameFileError that gives the line.

    `hands` is spread over the keys `hand 1`, `hand 2`..., and `heal_orders` over `heal 0`...
    A typed value is text, with a newline for each line that it goes on.
    """

    values: Mapping[str, object]
    moves: tuple[WrittenMove, ...] = ()
    lines: Mapping[str, int] = field(default_factory=dict)
    typed: bool = False
    source: str = ""
    title: str = ""
    text: Sequence[str] = ()
    """The lines of a typed file, with their comments."""

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def numbered(self, word: str) -> dict[int, str]:
        """The keys such as `hand 2` that start with `word`, in the order of their numbers."""
        keys = [key for key in self.values if key.startswith(f"{word} ")]
        if len(keys) > (most := _MOST_NUMBERED[word]):
            raise self.error(f"there are over {most:,} {word}s, which is the limit", keys[most])
        return dict(sorted((int(key.partition(" ")[2]), key) for key in keys))

    @property
    def hand_keys(self) -> list[str]:
        """`hand 1`, `hand 2`..., with none left out."""
        keys = self.numbered("hand")
        for seat, (number, key) in enumerate(keys.items(), 1):
            if number != seat:
                raise self.error(f"{key} is given, but hand {seat} is not; seats go from 1", key)
        return list(keys.values())

    def number(self, key: str, default: int = 0) -> int:
        return self._as_number(key, self.values.get(key, default))

    def numbers(self, key: str) -> list[int]:
        given = self.values.get(key, [])
        if self.typed and isinstance(given, str):
            given = re.findall(r"[^\s\[\]()]+", " ".join(self._words(key)))
            given = [word for word in given if word.lower() not in ("seat", "seats", "and")]
        if not isinstance(given, list | tuple):
            raise self.error(f"{key} must be a list of numbers, not {quoted(given)}", key)
        return [self._as_number(key, item) for item in given]

    def word(self, key: str, default: str = "") -> str:
        """In lower case."""
        given = self.values.get(key, default)
        if not isinstance(given, str):
            raise self.error(f"{key} must be text, not {quoted(given)}", key)
        return given.strip().lower().strip(_WRAPPING * self.typed)

    def flag(self, key: str) -> bool:
        given = _TRUTH.get(self.word(key), self.word(key)) if self.typed else self.values[key]
        with self.blaming(key):
            return true_or_false(key, given)

    def says(self, key: str, word: str) -> bool:
        """Whether a pile is one word, such as `rest` or `?`."""
        typed = _with_plain_marks(" ".join(self._words(key))).lower().strip(f"{_WRAPPING}[]()")
        return typed in (word, *_SYNONYMS.get(word, ()))

    def cards(self, *keys: str) -> dict[str, list[Card]]:
        """The piles of `keys`, in which every card must be known. See `piles`."""
        piles = self.piles(*keys)
        for key, pile in piles.items():
            if None in pile:
                raise self.error(f"{key} holds a '?', but here every card must be named", key)
        return {key: [card for card in pile if card] for key, pile in piles.items()}

    def piles(self, *keys: str) -> dict[str, list[Card | None]]:
        """The piles of `keys`, with None for each `?`.

        A pile that is left out, or a `discard` of `rest`, is empty. `Joker` is the lowest Jester
        that none of these piles names, so ask for all the places of a game at once.
        """
        spelt = {key: self._spelt(key) for key in self.values if key in keys}
        named = {card for pile in spelt.values() for card in pile}
        spare = (jester for jester in JESTERS if jester not in named)

        def resolved(card: str | None) -> Card | None:
            return next(spare, JESTERS[0]) if card == ANY_JESTER else Card(card) if card else None

        piles = {key: [resolved(card) for card in pile] for key, pile in spelt.items()}
        return {key: piles.get(key, []) for key in keys}

    def numbers_by_card(self, key: str) -> dict[Card, int]:
        """`{"KS": 12, "QH": 3}` in JSON; `KS 12, QH 3` in text."""
        given = self.values.get(key, {})
        if self.typed and isinstance(given, str):
            words = split_words(re.sub(r"[=:;(){}\[\]\"']", " ", " ".join(self._words(key))))
            ends = [at for at, word in enumerate(words) if _ends_a_pair(word, words[at + 1 :])]
            starts = [0, *(end + 1 for end in ends)]
            if starts.pop() != len(words):
                raise self.error(f"{key} takes cards with numbers, such as 'KS 12, QH 3'", key)
            pairs = [(" ".join(words[a:b]), words[b]) for a, b in zip(starts, ends, strict=True)]
        elif isinstance(given, Mapping):
            pairs = list(given.items())
        else:
            raise self.error(f'{key} must be an object, such as {{"KS": 12}}', key)
        numbers: dict[Card, int] = {}
        for name, number in pairs:
            with self.blaming(key):
                cards = read_cards(name[:_LONGEST_PILE]) if isinstance(name, str) else []
            if len(cards) != 1 or cards[0] in numbers:
                raise self.error(f"{key} must name each card once, not {quoted(name)}", key)
            numbers[cards[0]] = self._as_number(key, number)
        return numbers

    def require(self, *keys: str) -> None:
        for key in keys:
            if key not in self:
                name = key.removesuffix(" 1") if self.typed else _json_key(key)
                raise self.error(f"the game has no seed and no {name}; add one or the other")

    def refuse_beside_seed(self, keys: Collection[str]) -> None:
        """`keys` are those that a seed stands for."""
        for key in self.values:
            if _json_key(key) in keys:
                raise self.error(f"{key} cannot go with seed, which stands for it; remove one", key)

    def error(self, message: str, key: str = "", offset: int = 0) -> GameFileError:
        """An error at the line of `key`, or `offset` lines below it."""
        line = self.line_of(key)
        return GameFileError(at(place_of(self.source, line and line + offset), message))

    def line_of(self, key: str) -> int | None:
        return self.lines.get(key) or self.lines.get(_json_key(key))

    def typed_line(self, key: str) -> str:
        """The line on which `key` stands in a typed file, if it does."""
        return self.text[line - 1] if self.text and (line := self.line_of(key)) else ""

    @contextmanager
    def blaming(self, key: str = "") -> Iterator[None]:
        """Give any error of input its line: that of its own key, of its first word, or of `key`."""
        try:
            yield
        except RegicideError as error:
            if type(error) is GameFileError:
                raise  # It has its line already.
            message = str(error)
            subject = message.partition(" ")[0]
            if isinstance(error, PositionError):
                key = error.key
            raise self.error(message, *self._where(key or subject, subject)) from None

    def _where(self, key: str, subject: str) -> tuple[str, int]:
        """The last line of `key` that names the card `subject`, or else its first line."""
        keys = list(self.numbered("hand").values()) if key == "hands" else [key]
        keys = [key for key in keys if key in self] or ["tavern"]
        for key in reversed(keys):
            for offset, line in reversed(list(self._lines_of(key))):
                with suppress(InvalidCardError):
                    if subject in read_cards(line):
                        return key, offset
        return keys[0], 0

    def _lines_of(self, key: str) -> Iterator[tuple[int, str]]:
        if self.typed and key in self:
            lines = enumerate(str(self.values[key]).split("\n"))
            yield from ((offset, line) for offset, line in lines if line)

    def _as_number(self, key: str, given: object) -> int:
        if self.typed and isinstance(given, str):
            text = given.replace("\u2212", "-").lower().strip(_WRAPPING.replace(".", ""))
            text = text.removesuffix(".").removesuffix(key).removeprefix(key).strip()
            words = {**NUMBER_WORDS, "solo": 1} if key == "players" else NUMBER_WORDS
            given = int(text) if _NUMBER.fullmatch(text) else words.get(text, given)
        if isinstance(given, float) and given.is_integer():
            given = int(given)  # Some languages write every number with a point.
        if not isinstance(given, int) or isinstance(given, bool):
            raise self.error(f"{key} must be a whole number, not {quoted(given)}", key)
        return given

    def _words(self, key: str) -> list[str]:
        given = self.values.get(key, [])
        items = [given] if isinstance(given, str) else given
        if not isinstance(items, list | tuple):
            raise self.error(f"{key} must be a list of cards, not {quoted(given)}", key)
        texts = [item if isinstance(item, str) else card_text(item) or "" for item in items]
        for item, text in zip(items, texts, strict=True):
            if not text.strip() and item is not given:
                advice = 'write it as "10H", or as {"rank": 10, "suit": "hearts"}'
                raise self.error(f"{key} holds {quoted(item)}, which is not a card; {advice}", key)
        words = split_words(" ".join(texts))
        if len(words) > _LONGEST_PILE:
            raise self.error(f"{key} holds far more cards than a deck has", key)
        return [] if " ".join(words).lower().strip("()[]") in _NOTHING else words

    def _spelt(self, key: str) -> list[str | None]:
        if key == "discard" and self.says(key, "rest"):
            return []
        try:
            return _spelt_or_unseen(" ".join(self._words(key)))
        except InvalidCardError as error:
            faulty = (at for at, line in self._lines_of(key) if _fault_of(line) == str(error))
            advice = "; for an enemy that is hurt, write 'damage:'" * (key == "enemy")
            raise self.error(f"in {key}, {error}{advice}", key, next(faulty, 0)) from None


def place_of(source: str, line: int | None) -> str:
    return ", ".join(part for part in (source, f"line {line}" if line else "") if part)


def at(place: str, message: str) -> str:
    return f"{printable(place)}: {message}" if place else message


def _json_key(key: str) -> str:
    return {"hand": "hands", "heal": "heal_orders"}.get(key.partition(" ")[0], key)


def _ends_a_pair(word: str, following: list[str]) -> bool:
    return bool(_NUMBER.fullmatch(word)) and [typed.lower() for typed in following[:1]] != ["of"]


def _with_plain_marks(text: str) -> str:
    """With unseen cards written as `?` or `?x23`."""
    if text.isupper() and "?" not in text and "N" not in text:
        return text

    def plain(found: re.Match[str]) -> str:
        return f"?x{count}" if (count := found[1] or found[2]) else "?"

    return re.sub(_UNSEEN_COUNT, plain, text)


def _spelt_or_unseen(text: str) -> list[str | None]:
    """A pile may end with its count, as `show` prints it."""
    counted = text.endswith(")") and re.search(r"(?i)\(([0-9]{1,3})(?: cards?)?\)$", text)
    words = card_words(_with_plain_marks(text[: counted.start()] if counted else text))
    if len(words) > _LONGEST_PILE:
        raise InvalidCardError("there are far more cards than a deck has")
    pile: list[str | None] = []
    for index, word in enumerate(words):
        if not (unseen := _UNSEEN.fullmatch(word)):
            pile.append(next(spelt_cards(words[index : index + 3])) or ANY_JESTER)
            continue
        count = len(unseen[1]) if unseen[1] else int(unseen[2])
        if count > len(DECK):
            raise InvalidCardError(f"{quoted(word)} is more cards than a deck has")
        pile += [None] * count
    if counted and int(counted[1]) != len(pile):
        advice = f"correct one or the other; {counted[1]} unseen cards are '?x{counted[1]}'"
        raise InvalidCardError(f"the count is {counted[1]}, but the list has {len(pile)}; {advice}")
    return pile


def _fault_of(line: str) -> str | None:
    try:
        _spelt_or_unseen(line)
    except InvalidCardError as error:
        return str(error)
    return None
