"""How the fight goes under a sequence of plays. No choice of payments can change that."""

from collections.abc import Sequence
from dataclasses import dataclass

from regicide.engine._arranging import cards_in_game
from regicide.engine._cards import Card, Suit, worth
from regicide.engine._effects import effects_of
from regicide.engine._errors import IllegalMoveError
from regicide.engine._moves import Move
from regicide.engine._state import State, Step, replaced


@dataclass(frozen=True)
class Beat:
    """One move, with what it asks of the piles."""

    move: Move
    seat: int
    heals: int  # The most cards that it heals...
    draws: int  # ...and draws.
    slain: Card | None
    exact: bool
    owed: int


def beats_of(state: State, plays: Sequence[Move]) -> tuple[list[Beat], str]:
    """The plays up to the first that is illegal whatever is held, and why that one is."""
    beats: list[Beat] = []
    for move in plays:
        if stray := [
            c for c in move.cards if c in state.castle or c not in cards_in_game(state.options)
        ]:
            where = "still in the castle" if stray[0] in state.castle else "not in this game"
            return beats, f"{stray[0]} is {where}"
        if again := [card for card in move.cards if card in state.table]:
            return beats, f"{again[0]} is on the table by then"
        if len(move.cards) > state.options.hand_size:
            return beats, "no hand holds that many cards"
        state = _holding(state, move.cards)
        try:
            effects = effects_of(state, state.parse_move(move))
        except IllegalMoveError as error:
            return beats, str(error).partition(": ")[
                2
            ] if move.cards or not state.enemies else "it is not allowed then"
        suits = {card.suit for card in move.cards} - {effects.blocked}
        power = worth(move.cards)
        draws = state.options.hand_size if move.is_flip else power * (Suit.DIAMONDS in suits)
        slain = effects.enemy if effects.kill else None
        heals = power * (Suit.HEARTS in suits)
        beats.append(Beat(move, state.seat, heals, draws, slain, effects.exact, effects.owed))
        state = effects.after
    return beats, ""


def _holding(state: State, cards: Sequence[Card]) -> State:
    """The same fight, with any attack paid, and with `cards` alone in the hand to move."""
    seat = state.seat % state.players + 1 if state.step is Step.PAY else state.seat
    placed = {*cards, *state.castle, *state.table}
    return replaced(
        state,
        hands=[cards if other == seat else () for other in range(1, state.players + 1)],
        tavern=(),
        discard=[card for card in cards_in_game(state.options) if card not in placed],
        seat=seat,
        step=Step.PLAY,
    )
