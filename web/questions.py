"""What the pad asks, and the taps that a page keeps until a move is whole.

A page holds no half-made move of its own. It sends the taps so far, and gets the next question.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypedDict

from ..engine.cards import JESTERS, Card
from ..engine.errors import IllegalMoveError
from ..engine.text import capitalized
from .records import reason_against

_HOUSE_RULES_ALLOW = ("pays_too_much", "no_combo", "companion_limit", "no_yield")


class Purpose(TypedDict):
    kind: Literal["deal", "move", "stuck", "change", "insert", "card"]
    """The first hand; the next move; a partner who cannot pay; or one of the three fixes."""
    at: int
    """For a fix, the number of the move, or 0 for the start."""
    given: str
    """The next move, if it is chosen already, or the card that was entered wrongly."""


class Draft(Purpose):
    taps: Mapping[str, list[str]]
    """By the code of each question."""
    done: list[str]
    """The codes of those that the visitor has finished."""


class Fix(Purpose):
    label: str


class Greyed(TypedDict):
    """Why a card cannot be named, and the ways in which the record may be wrong."""

    text: str
    fixes: list[Fix]


class Word(TypedDict):
    """An answer that is not cards."""

    label: str
    word: str


class Asked(TypedDict):
    title: str
    note: str
    count: int
    """How many cards; 0 for any number."""
    keys: list[Card]
    greyed: Mapping[str, Greyed]
    words: list[Word]
    named: list[str]


class Question(Asked):
    code: str
    after: list[str]
    """The codes of the questions that led here."""
    refusal: str


class UnansweredError(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Answers:
    """Goes through a draft's answers, and stops at the first that is missing or does not fit."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._codes = draft, list[str]()

    def to(self, code: str, asked: Asked, check: Callable[[list[str]], object] = bool) -> list[str]:
        """Raises UnansweredError. `check` may raise IllegalMoveError."""
        tapped, refusal = self._draft["taps"].get(code, asked["named"]), ""
        named = [card for card in tapped if card in asked["keys"] and card not in asked["greyed"]]
        is_word = any(tapped == [it["word"]] for it in asked["words"])
        is_whole = named == tapped and named and asked["count"] in (0, len(named))
        if code in self._draft["done"] and (is_word or is_whole):
            try:
                check(tapped)
            except IllegalMoveError as error:
                reason = reason_against(" ".join(tapped), error)
                refusal = f"{capitalized(reason.text)}."
                refusal += " A house rule can change that." * (reason.code in _HOUSE_RULES_ALLOW)
            else:
                self._codes.append(code)
                return tapped
        raise UnansweredError(
            {**asked, "named": named, "code": code, "after": self._codes, "refusal": refusal}
        )


def asking(
    title: str,
    keys: Sequence[Card],
    possible: Sequence[str],
    why_not: Callable[[Card], Greyed],
    *,
    count: int = 0,
    note: str = "",
    named: Sequence[str] = (),
    words: Sequence[Word] = (),
) -> Asked:
    """Either Jester's key will do for the other."""
    allowed = {*possible, *(JESTERS if {*possible} & {*JESTERS} else ())}
    return {
        "title": title,
        "note": note,
        "count": count,
        "keys": list(keys),
        "greyed": {card: why_not(card) for card in keys if card not in allowed},
        "words": list(words),
        "named": list(named),
    }
