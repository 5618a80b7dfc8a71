"""Moves of the official rules: their notation, and their codes in the compiled rules."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum

from ..base import BaseMove
from ..cards import Card, from_mask, to_mask
from ..errors import InvalidCardError, InvalidMoveError, did_you_mean, quoted
from ..formats.move_lists import VERBS
from ..notation import ANY_JESTER, card_words, read_cards

_LONGEST_MOVE = 1_000
_MOST_DECODED = 20_000  # About 4 MB.


class MoveKind(StrEnum):
    """The word that a move starts with."""

    PLAY = "play"
    PAY = "pay"
    YIELD = "yield"
    FLIP = "flip"


# The bit layout is drawn in core/movegen.pxd. Kind 4 is a play that names a seat.
_KINDS = (*MoveKind, MoveKind.PLAY)
_NAMES_A_SEAT, _KIND_SHIFT, _SEAT_SHIFT, _CARD_BITS = 4, 56, 60, (1 << 54) - 1
_FILLERS = ("with", "the", "use", "uses", "used", "turn", "card", "cards", "solo")


class Move(BaseMove):
    """A move of the official rules, such as `Move("play AC 9H")`. It equals its notation."""

    __slots__ = ("_code",)
    _code: int

    def __new__(cls, text: str) -> "Move":
        return read_move(text)

    @property
    def kind(self) -> MoveKind:
        return _KINDS[self._code >> _KIND_SHIFT & 7]

    @property
    def cards(self) -> tuple[Card, ...]:
        """In number order."""
        return from_mask(self._code & _CARD_BITS)

    @property
    def next_seat(self) -> int | None:
        """The seat that a Jester names."""
        named = self._code >> _KIND_SHIFT & 7 == _NAMES_A_SEAT
        return (self._code >> _SEAT_SHIFT) + 1 if named else None

    @property
    def is_turn(self) -> bool:
        return is_turn(self._code)

    @property
    def is_flip(self) -> bool:
        return self.kind is MoveKind.FLIP

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)


def is_turn(code: int) -> bool:
    return not code >> _KIND_SHIFT & 1  # A payment and a flip are the odd kinds.


def encode(move: Move) -> int:
    return move._code


class _Decoded(dict[int, Move]):
    """A cache. `lru_cache` would take twice as long, and that shows in the time of an easy deal."""

    def __missing__(self, code: int) -> Move:
        kind = code >> _KIND_SHIFT & 7
        words: list[str] = [_KINDS[kind], *from_mask(code & _CARD_BITS)]
        if kind == _NAMES_A_SEAT:
            words.append(f"next {(code >> _SEAT_SHIFT) + 1}")
        move = str.__new__(Move, " ".join(words))
        move._code = code
        if len(self) >= _MOST_DECODED:
            self.clear()
        self[code] = move
        return move


decode: Callable[[int], Move] = _Decoded().__getitem__


def make_move(kind: MoveKind, cards: Iterable[Card] = (), next_seat: int | None = None) -> Move:
    if next_seat is None:
        return decode(to_mask(cards) | _KINDS.index(kind) << _KIND_SHIFT)
    return decode(to_mask(cards) | _NAMES_A_SEAT << _KIND_SHIFT | (next_seat - 1) << _SEAT_SHIFT)


def read_move(
    text: str, bare: MoveKind = MoveKind.PLAY, held: Iterable[Card] = (), solo: bool = False
) -> Move:
    """Read a typed move. Cards with no verb make a `bare` move; `Joker` is looked for in `held`.

    A `solo` player's Jesters are flips, so to name one is to flip.
    """
    if not isinstance(text, str) or len(text) > _LONGEST_MOVE:
        raise InvalidMoveError(f"{quoted(text)} is not a move")
    try:
        words = card_words(re.sub(r"(?:[-=]>|\u2192)(?= ?[1-4]$)", " next ", text))
    except InvalidCardError as error:
        raise InvalidMoveError(str(error)) from None
    if not (words := [word for word in words if word.lower() not in _FILLERS]):
        raise InvalidMoveError(f"{quoted(text)} is not a move")
    meant = [VERBS.get(word.lower(), word) for word in words if word.lower() not in ("a", "to")]
    once = len({*meant}) == len(meant) and {*meant} <= {ANY_JESTER, "play", "flip"}
    if once and ANY_JESTER in meant and (solo or "flip" in meant):
        return make_move(MoveKind.FLIP)
    verb = VERBS.get(words[0].lower())
    kind = MoveKind(verb or bare)
    rest, next_seat = _split_named_seat(words[1:] if verb else words)
    try:
        cards = read_cards(" ".join(rest), held)
    except InvalidCardError as error:
        suggestion = "" if verb else did_you_mean(words[0], (*MoveKind, "discard"))
        if (
            not (verb or suggestion)
            and re.fullmatch("[a-zA-Z]{3,}", words[0])
            and words[0] != ANY_JESTER
        ):
            suggestion = "; write play, pay, yield or flip"
        reason = f"{quoted(words[0])} is not a move{suggestion}" if suggestion else str(error)
        raise InvalidMoveError(reason) from None
    if doubled := [card for card in cards if cards.count(card) > 1]:
        raise InvalidMoveError(f"{doubled[0]} is named twice in one move")
    if bool(cards) != (kind in (MoveKind.PLAY, MoveKind.PAY)):
        raise InvalidMoveError(f"'{kind}' takes {'no cards' if cards else 'one or more cards'}")
    if next_seat and kind is not MoveKind.PLAY:
        raise InvalidMoveError(f"'{kind}' names no seat; 'next' goes with the play of a Jester")
    return make_move(kind, cards, next_seat)


def _split_named_seat(words: list[str]) -> tuple[list[str], int | None]:
    lowered = [word.lower() for word in words]
    marks = [at for at, word in enumerate(lowered) if word in ("next", "to", "seat", "player")]
    if not marks:
        return words, None
    seat = re.sub(r"^(?:(?:next|to|seat|player|is|p) ?)+", "", " ".join(lowered[marks[0] :]))
    if seat not in ("1", "2", "3", "4"):
        raise InvalidMoveError(f"'next' takes a seat from 1 to 4, not {quoted(seat)}")
    return [word for word in words[: marks[0]] if word.lower() not in ("pass", "then")], int(seat)
