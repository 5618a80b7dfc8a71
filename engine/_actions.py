"""Fixed numbers for moves. People's trained agents depend on them, so they never change."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from regicide.engine._cards import DECK, JESTERS, Card
from regicide.engine._errors import IllegalMoveError
from regicide.engine._moves import Move, MoveKind, make_move

FIRST_PAYMENT = 293
ACTION_COUNT = FIRST_PAYMENT + 2**10 - 1  # A payment is any set of the ten places in a hand.

_RANKS_IN_SETS = {2: 4, 3: 3, 4: 2, 5: 2}  # How many of a rank are numbered as one play.


def action_number(move: Move, hand: Sequence[Card]) -> int:
    if move.kind is MoveKind.PAY:
        return FIRST_PAYMENT - 1 + sum(1 << hand.index(card) for card in move.cards)
    return _numbers()[move]


def action_move(action: int, hand: Sequence[Card]) -> Move:
    if action < FIRST_PAYMENT:
        return _named_moves()[action]
    places = action - FIRST_PAYMENT + 1
    if places >> len(hand):
        raise IllegalMoveError(
            f"action {action} pays card {places.bit_length()} of a hand of {len(hand)}"
        )
    return make_move(MoveKind.PAY, [card for at, card in enumerate(hand) if places >> at & 1])


@cache
def _named_moves() -> tuple[Move, ...]:
    plain = DECK[: -len(JESTERS)]
    plays: list[tuple[Card, ...]] = [(card,) for card in plain]
    plays += [pair for pair in combinations(plain, 2) if pair[0].rank == "A"]
    for rank, most in _RANKS_IN_SETS.items():
        cards = [card for card in plain if card.rank == str(rank)]
        plays += [group for size in range(2, most + 1) for group in combinations(cards, size)]
    return (
        *(make_move(MoveKind.PLAY, cards) for cards in plays),
        *(make_move(MoveKind.PLAY, [jester], seat) for jester in JESTERS for seat in (1, 2, 3, 4)),
        make_move(MoveKind.YIELD),
        make_move(MoveKind.FLIP),
    )


@cache
def _numbers() -> dict[Move, int]:
    return {move: number for number, move in enumerate(_named_moves())}
