"""A move as the seat that makes it can foresee it, for comparing it with another."""

from collections.abc import Callable, Sequence
from functools import cached_property

from ...engine.cards import Card, to_mask, worth
from ...engine.official.effects import effects_of
from ...engine.official.moves import Move, MoveKind, decode
from ...engine.official.state import State, board_of, replaced

Sequel = Callable[[], Sequence[Move]]
"""Gives the hints that would follow a move, up to the next play or the next uncovered card."""


class Choice:
    """A move, and what it leaves of the cards that are in the hand now."""

    def __init__(self, state: State, move: Move, sequel: Sequel = tuple) -> None:
        self.move, self.effects = move, effects_of(state, move)
        self.drawn = sum(map(len, self.effects.drawn))
        self.kept = () if move.is_flip else tuple(c for c in state.hand if c not in move.cards)
        self.owed = state.attack if move.is_flip and state.step == "pay" else self.effects.owed
        self.is_stuck = worth(self.kept) < self.owed and not self.effects.drawn[state.seat - 1]
        self._state, self._sequel = state, sequel

    @cached_property
    def sequel(self) -> Sequence[Move]:
        return self._sequel()

    def saves(self, *cards: Card) -> bool:
        """Whether the cards outlast the turn, with the payment that the next hint would give."""
        if not set(cards) <= set(self.kept):
            return False
        paid = next(iter(self.sequel), None) if self.owed else None
        return not self.owed or bool(
            paid and paid.kind is MoveKind.PAY and not set(cards) & set(paid.cards)
        )

    @cached_property
    def payments(self) -> list[Move | None]:
        """The ways to finish the turn with those cards."""
        if not self.owed:
            return [None]
        legal = self.effects.after.legal_moves()
        return [move for move in legal if move.cards and set(move.cards) <= set(self.kept)]

    @cached_property
    def keepable(self) -> set[Card]:
        """The cards that can outlast the turn."""
        kept = set(self.kept)
        return {card for paid in self.payments for card in kept - set(paid.cards if paid else ())}

    @cached_property
    def next_plays(self) -> dict[Move, int]:
        """Solo, with the enemy still there: the damage of each play that can come next."""
        if self._state.players > 1 or self.effects.kill:
            return {}
        after, others = self.effects.after, ~to_mask(self.kept)
        boards = (board_of(after.apply(paid) if paid else after) for paid in self.payments)
        moves = map(decode, sorted({code for board in boards for code in board.moves()}))
        return {
            move: board_of(after).damage_of(to_mask(move.cards))
            for move in moves
            if move.cards and not to_mask(move.cards) & others
        }

    @cached_property
    def combos(self) -> list[Move]:
        """The plays of one rank, from the hand as it is now, that the turn can leave whole."""
        state = self._state
        playing = state if state.step == "play" else replaced(state, step="play")
        return [
            move
            for move in playing.legal_moves()
            if len(move.cards) > 1
            and move.cards[0].rank != "A"
            and set(move.cards) <= set(self.kept)
            and worth(self.kept) - worth(move.cards) >= self.owed
        ]

    def finishers(self, exact: bool) -> list[Move]:
        health = self.effects.after.health
        hits = self.next_plays.items()
        found = [move for move, hit in hits if (hit == health if exact else hit >= health)]
        return sorted(found, key=lambda move: worth(move.cards))
