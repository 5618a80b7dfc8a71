"""A round as people and game files see it."""

import re
from typing import Any, NamedTuple, Self

from ...engine.base import FORMAT, MAX_PERFT_DEPTH, BaseState, Scored, Status
from ...engine.core.board import Generator
from ...engine.errors import (
    IllegalMoveError,
    InvalidCardError,
    InvalidMoveError,
    quoted,
    whole_number,
)
from ...engine.seeds import seed_number
from .cards import DECK, NAMES, PLAYS, STRENGTH, SUIT, SUIT_NAMES, Play, names_of, read_row
from .heuristics import GuidedPosition
from .options import Bonus, Table
from .vancardians import Stock, with_bonus

_MOVE = re.compile(r"\s*(?:play\b)?(.{0,60})", re.IGNORECASE | re.DOTALL)


class Layout(NamedTuple):
    """The cards as they are dealt or written, before any Vancardian acts."""

    table: Table
    rows: tuple[bytes, ...]
    stock: Stock
    leader: int = 0
    bonus: Bonus | None = None
    trick: bytes = b""
    taken: int = 0

    @staticmethod
    def dealt(seed: object, table: Table, leader: int, bonus: Bonus | None) -> "Layout":
        generator = Generator(seed_number(seed))
        deck, size = bytes(generator.shuffled(DECK)), table.hand_size
        rows = tuple(deck[seat * size : (seat + 1) * size] for seat in range(table.seats))
        stock = Stock(deck[table.seats * size :], key=generator.next())
        return Layout(table, rows, stock if table.players == 1 else Stock(), leader, bonus)

    def round(self, log: list[tuple[int, int]] | None = None) -> "Round":
        table, rows, stock, leader, bonus, trick, taken = self
        if bonus:
            second, stock = with_bonus(rows[1], stock, bonus)
            third, stock = with_bonus(rows[2], stock, bonus)
            rows = rows[0], second, third
        strengths = trick and trick.translate(STRENGTH[SUIT[trick[0]]])
        best = max(strengths, default=0)
        winner = (leader + strengths.index(best)) % table.seats if trick else 0
        turn = (leader + len(trick)) % table.seats
        start = Round(table, rows, trick, turn, winner, best, taken, stock).after(None, log)
        start.written = self
        return start

    def options(self) -> dict[str, object]:
        """`players`, and each option that differs from its default."""
        table = self.table
        given = {
            "alignment": table.villain and table.alignment.value,
            "leader": self.leader and self.leader + 1,
            "hand_size": table.hand_size < 8 and table.hand_size,
            "bonus": self.bonus and str(self.bonus),
        }
        return {"players": table.players, **{key: value for key, value in given.items() if value}}

    def to_dict(self) -> dict[str, object]:
        position = {
            "hands": [names_of(row) for row in self.rows],
            "trick": names_of(self.trick),
            "taken": self.taken,
        }
        if self.table.players == 1:
            deck, discard, key, shuffles = self.stock
            position |= {"deck": names_of(deck), "discard": names_of(discard)}
            position |= {"key": f"{key:016x}", "shuffles": shuffles}
        return {"format": FORMAT, "rules": "origin", **self.options(), **position}


class Round(GuidedPosition, BaseState):
    """A position in a round of Origin Story. Seat 1 is the first side.

    Make one with `Game.from_seed(seed, players, rules="origin")`, or from a game file.
    """

    rules = "origin"
    written: Layout | None = None
    """Of a starting position: what it was made from."""

    @property
    def status(self) -> Status | Scored:  # type: ignore[override]
        return Status.PLAYING if self.trick or self.rows[0] else Scored.OVER

    @property
    def enemies(self) -> int:
        return 0

    @property
    def seat(self) -> int:
        """The seat to move, from 1."""
        return self.turn + 1

    @property
    def hands(self) -> tuple[tuple[str, ...], ...]:
        """Each seat's cards, left to right."""
        return tuple(tuple(names_of(row)) for row in self.rows)

    @property
    def layout(self) -> Layout:
        leader = (self.turn - len(self.trick)) % self.table.seats
        return Layout(self.table, self.rows, self.stock, leader, None, self.trick, self.taken)

    def parse_move(self, text: str) -> Play:
        if not isinstance(text, str) or not (match := _MOVE.fullmatch(text)):
            raise InvalidMoveError(f"{quoted(text)} is not a move, such as 'play 7L'")
        try:
            cards = read_row(match[1])
        except InvalidCardError as error:
            raise InvalidMoveError(f"in {quoted(text)}, {error}") from None
        if len(cards) != 1:
            raise InvalidMoveError(f"a move plays one card, such as 'play 7L', not {quoted(text)}")
        return PLAYS[cards[0]]

    def apply(self, move: str) -> Self:
        card = (move if type(move) is Play else self.parse_move(move)).card
        if card not in self.playable():
            raise IllegalMoveError(f"'{PLAYS[card]}' is not legal: {self._why_not(card)}")
        return self.after(card)

    def perft(self, depth: int) -> int:
        if not whole_number("depth", depth, 0, MAX_PERFT_DEPTH):
            return 1
        return sum(self.after(card).perft(depth - 1) for card in self.playable())

    def to_dict(self) -> dict[str, object]:
        return self.layout.to_dict()

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout.round, (self.written or self.layout,)

    def __repr__(self) -> str:
        return f"<Round of Origin Story, {len(self.rows[0])} cards in hand, {self.taken} taken>"

    def _why_not(self, card: int) -> str:
        row = self.rows[self.turn]
        if self.status is Scored.OVER:
            return "the round is over"
        if card not in row:
            return f"seat {self.seat} is to play, and does not hold {NAMES[card]}"
        if self.table.is_sidekick(self.turn) and card not in row[:2]:
            return f"a sidekick plays one of its first two cards, {' or '.join(names_of(row[:2]))}"
        led, following = SUIT_NAMES[SUIT[self.trick[0]]], " or ".join(names_of(self.playable()))
        return f"{led} was led, and seat {self.seat} must follow suit with {following}"
