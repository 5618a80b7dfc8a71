"""Moves at a real table, which say what they uncover: `play 8D draw 3C 9H reveal QS`."""

import re
from collections.abc import Sequence

from ..base import BaseMove
from ..cards import Card
from ..errors import InvalidCardError, InvalidMoveError
from ..formats.move_lists import UNCOVERING
from ..notation import read_cards
from ..official.moves import Move, MoveKind, read_move

_CLAUSE = re.compile(rf"(?i:\bthen )?({UNCOVERING}):?")
_UNSEEN = re.compile(r"\?(?:x[0-9]+)?", re.IGNORECASE)
_LONGEST_CLAUSE = 1_000


class TableMove(BaseMove):
    """A move, with the cards that it was seen to draw and the enemy that it turned up."""

    move: Move
    drawn: tuple[Card, ...]
    revealed: Card | None

    def __new__(
        cls, move: Move, drawn: Sequence[Card] = (), revealed: Card | None = None
    ) -> "TableMove":
        self = str.__new__(cls, " ".join([move, *_clauses(drawn, revealed)]))
        self.move, self.drawn, self.revealed = move, tuple(drawn), revealed
        return self

    @property
    def clauses(self) -> list[str]:
        """Its words after the move itself."""
        return _clauses(self.drawn, self.revealed)

    @property
    def uncovered(self) -> tuple[Card, ...]:
        return (*self.drawn, self.revealed) if self.revealed else self.drawn

    @property
    def is_turn(self) -> bool:
        return self.move.is_turn

    @property
    def is_flip(self) -> bool:
        return self.move.is_flip

    def __reduce__(self) -> tuple[object, ...]:
        return TableMove, (self.move, self.drawn, self.revealed)


def read_table_move(
    text: str, bare: MoveKind, held: Sequence[Card], drawable: Sequence[Card], solo: bool
) -> TableMove:
    """Like `read_move`. A `Joker` that is drawn is looked for in `drawable`."""
    if isinstance(text, TableMove):
        return text
    move, *parts = _CLAUSE.split(text) if isinstance(text, str) else [text]
    if parts and not move.strip():
        raise InvalidMoveError(f"'{parts[0].lower()}' goes after a move, as in 'play 8D draw 3C'")
    parsed = read_move(move, bare, held, solo)
    clauses: dict[str, list[Card]] = {}
    for typed, cards in zip(parts[::2], parts[1::2], strict=True):
        word = "reveal" if typed[0] in "rR" else "draw"
        if word in clauses:
            raise InvalidMoveError(f"'{word}' is written twice in one move")
        clauses[word] = _cards(word, cards, drawable)
    revealed = clauses.get("reveal", [])
    if len(revealed) > 1:
        raise InvalidMoveError("'reveal' takes one card: the next enemy")
    return TableMove(parsed, clauses.get("draw", ()), revealed[0] if revealed else None)


def _clauses(drawn: Sequence[Card], revealed: Card | None) -> list[str]:
    return [*(["draw", *drawn] if drawn else []), *(["reveal", revealed] if revealed else [])]


def _cards(word: str, text: str, drawable: Sequence[Card]) -> list[Card]:
    if len(text) > _LONGEST_CLAUSE:
        raise InvalidMoveError(f"'{word}' is followed by too many cards")
    if word == "draw" and "?" in text:  # The draws of unseen hands need no mention.
        seen = _UNSEEN.sub(" ", text)
        return _cards(word, seen, drawable) if seen.strip(" ,\t()[]") else []
    try:
        cards = read_cards(text, drawable)
    except InvalidCardError as error:
        raise InvalidMoveError(str(error)) from None
    if not cards:
        raise InvalidMoveError(f"'{word}' must be followed by a card")
    if doubled := [card for card in cards if cards.count(card) > 1]:
        raise InvalidMoveError(f"'{word}' names {doubled[0]} twice")
    return cards
