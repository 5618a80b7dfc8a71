"""The move that a person would reach for: a rule of thumb, with no look ahead."""

from collections.abc import Callable, Iterable

from ...engine.cards import Suit, to_mask, worth
from ...engine.official.moves import Move, MoveKind
from ...engine.official.state import State, board_of


def blocked_suit(state: State) -> Suit | None:
    return state.castle[0].suit if state.immune else None


def most_obvious(state: State, moves: Iterable[Move]) -> Move:
    """The cheapest payment; an exact kill, else the cheapest kill, else the hardest safe hit.

    A flip comes last. Only what the seat to move sees is used.
    """
    return min(moves, key=_oddness_in(state))


def by_appeal(state: State, moves: Iterable[Move]) -> list[Move]:
    """The obvious move, then the highest Diamond that can draw, then the rest from the obvious."""
    ranked = sorted(moves, key=_oddness_in(state))
    can_draw = blocked_suit(state) is not Suit.DIAMONDS
    draws = [
        move
        for move in ranked[1:]
        if can_draw and move.is_turn and [card.suit for card in move.cards] == [Suit.DIAMONDS]
    ]
    if draws:
        ranked.remove(highest := max(draws, key=lambda move: worth(move.cards)))
        ranked.insert(1, highest)
    return ranked


def rivals_of(state: State, move: Move, moves: Iterable[Move]) -> list[Move]:
    """The other moves, the most tempting first. A flip is one only if there is no other."""
    others = [other for other in by_appeal(state, moves) if other != move]
    return [other for other in others if not other.is_flip] or others


def _oddness_in(state: State) -> Callable[[Move], tuple[object, ...]]:
    board, held = board_of(state), worth(state.hand)
    health, attack = state.health, state.attack
    blocked = blocked_suit(state)

    def oddness(move: Move) -> tuple[object, ...]:
        cards = move.cards
        spent, suits = worth(cards), [card.suit for card in cards if card.suit is not blocked]
        thrift = (spent, len(cards), sum(card.suit is Suit.DIAMONDS for card in cards), move)
        if move.kind is MoveKind.PAY:
            return 0, *thrift
        if move.is_flip:
            return (6,)
        damage = board.damage_of(to_mask(cards))
        if damage >= health:
            return (0 if damage == health else 1), *thrift
        owed = 0 if move.next_seat else attack - spent * (Suit.SPADES in suits)
        if owed > held - spent:
            return (4 if Suit.DIAMONDS in suits else 5), -spent, move
        return (2 if damage else 3), -damage, *thrift

    return oddness


def looks_odd(state: State, move: Move) -> bool:
    """Whether it pays a card that is not needed."""
    values = [card.value for card in move.cards]
    return move.kind is MoveKind.PAY and sum(values) - min(values) >= state.attack
