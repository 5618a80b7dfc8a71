"""The rules of a round of Origin Story, as a position that the search can take."""

from typing import NamedTuple, Self

from . import vancardians
from .cards import OTHER_SUITS, PLAYS, STRENGTH, SUIT, Play
from .options import VILLAIN_POINTS, Table
from .vancardians import Stock

_SINGLES = tuple(bytes([card]) for card in range(65))


class Position(NamedTuple):
    """Rows of cards are `bytes`, left to right. Seat 0 is the first side."""

    table: Table
    rows: tuple[bytes, ...]
    trick: bytes
    """The cards played to this trick, in order."""
    turn: int
    """The seat to move."""
    winner: int
    """The seat whose card is the best of the trick so far."""
    best: int
    """That card's strength."""
    taken: int
    """The tricks that seat 0 has won."""
    stock: Stock

    @property
    def maximizing(self) -> bool:
        return self.turn == 0 or (self.turn == 3 and self.table.players == 2)

    @property
    def score(self) -> int:
        if self.table.villain:
            return 0 if self.taken else VILLAIN_POINTS
        return self.taken

    def playable(self) -> bytes:
        table, rows, trick, turn = self[:4]
        if not trick:
            return rows[turn] if rows[0] else b""
        row = rows[turn][:2] if table.players == 2 and turn & 1 else rows[turn]
        return row.translate(None, OTHER_SUITS[SUIT[trick[0]]]) or row

    def legal_moves(self) -> list[Play]:
        return [PLAYS[card] for card in self.playable()]

    def after(self, card: int | None, log: list[tuple[int, int]] | None = None) -> Self:
        """Play a legal card, if one is given, and then any cards of the Vancardians.

        `log` is given each seat and its card, and after each trick its winner and -1.
        """
        table, held, trick, turn, winner, best, taken, stock = self
        players, seats, _, villain = table
        rows = list(held)
        while True:
            if card is None:
                if players > 1 or turn == 0 or not (trick or rows[0]):
                    fields = table, tuple(rows), trick, turn, winner, best, taken, stock
                    return tuple.__new__(type(self), fields)
                if trick:
                    rows[turn], stock = vancardians.exchange(rows[turn], stock)
                    card = vancardians.follow(rows[turn], trick, villain and not taken)
                else:
                    card = vancardians.lead(rows[turn], villain and not taken)
            rows[turn] = rows[turn].replace(_SINGLES[card], b"", 1)
            trick += _SINGLES[card]
            if (strength := STRENGTH[SUIT[trick[0]]][card]) > best:
                winner, best = turn, strength
            if log is not None:
                log += [(turn, card), (winner, -1)][: 1 + (len(trick) == seats)]
            card = None
            if len(trick) < seats:
                turn = (turn + 1) % seats
                continue
            taken += winner == 0
            # A sidekick's trick counts for nobody, and its player, in the next seat, leads.
            turn = (winner + 1) % 4 if players == 2 and winner & 1 else winner
            trick, winner, best = b"", 0, 0
