"""Why the compiled rules refused a move."""

from ..cards import Card, from_mask, worth
from ..core.board import Board
from ..refusals import Reason
from .moves import Move, MoveKind
from .options import Options, Yielding


def why_illegal(board: Board, options: Options, move: Move) -> Reason:
    hand, solo = from_mask(board.hands[board.seat]), options.players == 1
    if not board.moves():
        return Reason("game_over", f"the game is already {'lost' if board.enemies else 'won'}")
    if move.is_flip:
        return Reason("no_flip", "no flip is left" if solo else "only a solo player may flip")
    if solo and any(card.is_jester for card in move.cards):
        text = f"{move.cards[-1]} is not in the hand: a solo player's Jesters are flips"
        return Reason("not_held", text, "; write 'flip'")
    if absent := [card for card in move.cards if card not in hand]:
        whose = "the hand" if solo else f"the hand of seat {board.seat + 1}"
        return Reason("not_held", f"{absent[0]} is not in {whose} ({' '.join(hand) or 'empty'})")
    if move.kind is MoveKind.PAY:
        return _why_no_payment(board, move.cards)
    if board.paying:
        return Reason("must_pay", f"an attack of {board.attack} must be paid first")
    if move.kind is MoveKind.YIELD:
        return Reason("no_yield", _why_no_yield(options))
    return _why_no_play(options, move)


def _why_no_payment(board: Board, cards: tuple[Card, ...]) -> Reason:
    if not board.paying:
        return Reason("no_attack", "there is no attack to pay, so play a card")
    if worth(cards) < board.attack:
        text = f"it is worth {worth(cards)}, and the attack is {board.attack}, so pay more"
        return Reason("pays_too_little", text)
    dearest = max(cards, key=lambda card: card.value)
    text = f"the attack of {board.attack} is covered without {dearest}, so pay fewer cards"
    return Reason("pays_too_much", text)


def _why_no_yield(options: Options) -> str:
    if options.yielding is Yielding.NEVER:
        return "this table allows no yielding"
    if options.yielding is Yielding.CONSECUTIVE and options.players == 1:
        return "a solo player may not yield twice in a row"
    reason = "a solo player may not yield" if options.players == 1 else "all other seats yielded"
    return f"{reason}, and the attack is 0" if options.yielding is Yielding.FREE else reason


def _why_no_play(options: Options, move: Move) -> Reason:
    if any(card.is_jester for card in move.cards):
        if len(move.cards) > 1:
            return Reason("jester_alone", "a Jester is played alone")
        text = f"a Jester names a seat from 1 to {options.players}"
        return Reason("bad_seat", text, f": play {move.cards[0]} next 1")
    if move.next_seat:
        return Reason("bad_seat", "only a Jester names a seat")
    if len(move.cards) == 2 and move.cards[0].rank == "A":
        text = f"an Ace's companion may be worth {options.companion_limit} at most, at this table"
        return Reason("companion_limit", text)
    text = (
        "cards go together only as an Ace and one other card, or as 2 to 4 cards of one rank "
        f"(not Aces) worth {options.combo_limit} or less"
    )
    return Reason("no_combo", text, "; put ';' between moves")
