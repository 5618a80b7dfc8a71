"""Fixing a mistyped card in a game at a real table, with the later moves kept."""

from dataclasses import dataclass
from typing import Any

from ..cards import Card
from ..errors import OptionError, RegicideError, quoted
from ..formats.game_text import write_text
from ..game import Game
from ..notation import read_cards
from .table_moves import TableMove


@dataclass(frozen=True)
class Correction:
    """The answer of `fix_card`."""

    game: Game[Any]
    move: int
    """The number of the move that uncovered the card, or 0 for the starting position."""

    def to_dict(self) -> dict[str, object]:
        return {"game": self.game.to_dict(), "move": self.move}


def fix_card(game: Game[Any], typed: str, meant: str) -> Correction:
    """Put `meant` where `typed` was last drawn, turned up or dealt.

    Later moves name `meant` too, until the card leaves the hand. If one of them no longer fits
    the rules, the error says which.
    """
    if not isinstance(game, Game) or not game.is_real_table:
        raise OptionError("only a game at a real table, with unseen cards ('?'), has cards to fix")
    wrong, right = _card(typed), _card(meant)
    moves = [move for move in game.moves if isinstance(move, TableMove)]
    places = [n for n, move in enumerate(moves, 1) if wrong in (*move.drawn, move.revealed)][::-1]
    start: dict[str, Any] = game.undo(len(moves)).to_dict()
    places += [0] if any(wrong in pile for pile in (*start["hands"], start["castle"])) else []
    if not places:
        raise OptionError(f"{wrong} was never drawn, turned up or dealt in this game")
    try:
        return _corrected(game, start, moves, places[0], wrong, right)
    except RegicideError as error:
        raise OptionError(f"{wrong} cannot be changed to {right}: {error}") from None


def _corrected(
    game: Game[Any],
    start: dict[str, Any],
    moves: list[TableMove],
    number: int,
    wrong: Card,
    right: Card,
) -> Correction:
    def renamed(cards: Any) -> list[Any]:
        return [right if card == wrong else card for card in cards]

    texts = list(map(str, moves))
    if number:
        move, base = moves[number - 1], game.undo(len(moves))
        texts[number - 1] = TableMove(move.move, renamed(move.drawn), *renamed([move.revealed]))
    else:
        changed = {"hands": list(map(renamed, start["hands"])), "castle": renamed(start["castle"])}
        base = Game.parse(write_text(start | changed, game.title))
    for place in range(number, len(moves)):
        if wrong in moves[place].move.cards:
            texts[place] = " ".join(renamed(moves[place].split()))
            break
    return Correction(base.play(*texts), number)


def _card(text: str) -> Card:
    cards = read_cards(text) if isinstance(text, str) else []
    if len(cards) != 1:
        raise OptionError(f"{quoted(text)} is not one card")
    return cards[0]
