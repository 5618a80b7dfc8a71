"""Why the compiled rules refused a move, in words. Nothing here decides what is legal."""

from regicide.engine._board import Board
from regicide.engine._cards import Card, from_mask, worth
from regicide.engine._moves import Move, MoveKind
from regicide.engine._options import Options, Yielding


def why_illegal(board: Board, options: Options, move: Move) -> str:
    hand = from_mask(board.hands[board.seat])
    if not board.moves():
        return f"the game is already {'lost' if board.enemies else 'won'}"
    if move.is_flip:
        return "no flip is left" if options.players == 1 else "only a solo player may flip"
    if absent := [card for card in move.cards if card not in hand]:
        whose = "the hand" if options.players == 1 else f"the hand of seat {board.seat + 1}"
        return f"{absent[0]} is not in {whose} ({' '.join(hand) or 'empty'})"
    if move.kind is MoveKind.PAY:
        return _why_no_payment(board, move.cards)
    if board.paying:
        return f"an attack of {board.attack} must be paid first"
    if move.kind is MoveKind.YIELD:
        return _why_no_yield(options)
    return _why_no_play(options, move)


def _why_no_payment(board: Board, cards: tuple[Card, ...]) -> str:
    if not board.paying:
        return "there is no attack to pay; play a card"
    if worth(cards) < board.attack:
        return f"it is worth {worth(cards)}, and the attack is {board.attack}; pay more"
    dearest = max(cards, key=lambda card: card.value)
    return f"the attack of {board.attack} is covered without {dearest}; pay fewer cards"


def _why_no_yield(options: Options) -> str:
    if options.yielding is Yielding.NEVER:
        return "this table allows no yielding"
    reason = "a solo player may not yield" if options.players == 1 else "all other seats yielded"
    return f"{reason}, and the attack is 0" if options.yielding is Yielding.FREE else reason


def _why_no_play(options: Options, move: Move) -> str:
    if any(card.is_jester for card in move.cards):
        if len(move.cards) > 1:
            return "a Jester is played alone"
        return f"a Jester names a seat from 1 to {options.players}: play {move.cards[0]} next 1"
    if move.next_seat:
        return "only a Jester names a seat"
    return (
        "cards go together only as an Ace and one other card, or as 2 to 4 cards of one rank "
        "(not Aces) worth 10 or less"
    )
