"""Fixing a wrong move or a mistyped card in the record of a game, with the later moves kept."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ..cards import Card
from ..errors import (
    IllegalMoveError,
    OptionError,
    RegicideError,
    quoted,
    true_or_false,
    whole_number,
)
from ..formats.fields import WrittenMove, at
from ..formats.game_text import write_text
from ..formats.move_lists import within_limit
from ..game import Game, played, positions_of, unplayed, written_moves
from ..notation import read_cards
from .real_table import RealTable
from .table_moves import TableMove


@dataclass(frozen=True)
class Correction:
    """The answer of `fix_move` and `fix_card`."""

    game: Game[Any]
    move: int
    """The number of the first move that was changed, or 0 for the starting position."""

    def to_dict(self) -> dict[str, object]:
        return {"game": self.game.to_dict(), "move": self.move}


def fix_move(
    game: Game[Any] | Mapping[str, object] | str | bytes | os.PathLike[str],
    move: int,
    meant: str | None,
    *,
    insert: bool = False,
    through: int | None = None,
) -> Correction:
    """Put `meant`, which may be several moves, in place of the move numbered `move`, from 1.

    None removes the move. `through` is the last of several to replace, and with `insert` none is
    replaced. If a later move no longer fits, the error names the first. `game` is as for `verify`,
    so it may be a file that the slip has made illegal.
    """
    return with_move_fixed(*unplayed(game), move, meant, insert, through)


def with_move_fixed(
    start: Game[Any],
    written: Sequence[WrittenMove],
    move: int,
    meant: str | None,
    insert: bool,
    through: int | None,
) -> Correction:
    if true_or_false("insert", insert) and (meant is None or through is not None):
        raise OptionError("insert takes the move that was meant, and neither remove nor through")
    if not written and not insert:
        raise OptionError("the game has no move to fix")
    first = whole_number("move", move, 1, len(written) + insert)
    last = whole_number("through", through, first, len(written)) if through is not None else first
    last -= insert
    moves = list(_spelt_out(positions_of(start)[0], written))
    game = played(start, moves[: first - 1])
    new = within_limit(written_moves([] if meant is None else [meant]))
    if len(new) == 1 and isinstance(table := positions_of(game)[-1], RealTable):
        replaced = [it.text for it in moves[first - 1 : last]]
        with suppress(IllegalMoveError):  # It is raised again below, with the move's number.
            new = (replace(new[0], text=uncovering_alike(table, new[0].text, replaced)),)
    game = played(game, new)
    for number, later in enumerate(moves[last:], last + 1):
        try:
            position = positions_of(game)[-1]
            position.apply(later.read(position))
        except IllegalMoveError as error:
            message = f"after that fix, move {number} no longer fits: {error}"
            raise OptionError(at(later.place, message)) from None
        game = played(game, [later])
    return Correction(game, first)


def uncovering_alike(table: RealTable, meant: str, replaced: Sequence[str]) -> TableMove:
    """`meant`, with what the one move that it replaces drew and turned up, as far as that fits."""
    move = table.parse_move(meant)
    with suppress(IllegalMoveError):
        old = table.parse_move(replaced[0]) if len(replaced) == 1 else move
        for drawn in (move.drawn, move.drawn or old.drawn):
            for revealed in (move.revealed, move.revealed or old.revealed):
                with suppress(IllegalMoveError):
                    table.apply(alike := TableMove(move.move, drawn, revealed))
                    return alike
    return move


def fix_card(game: Game[Any], typed: str, meant: str) -> Correction:
    """Put `meant` where `typed` was last drawn, turned up or dealt.

    Later moves name `meant` too, until the card leaves the hand. If one of them no longer fits
    the rules, the error says which.
    """
    if not isinstance(game, Game) or not game.is_real_table:
        raise OptionError("only a game at a real table, with unseen cards ('?'), has cards to fix")
    wrong, right = _card(typed), _card(meant)
    moves = [move for move in game.moves if isinstance(move, TableMove)]
    places = [n for n, move in enumerate(moves, 1) if wrong in move.uncovered][::-1]
    base = game.undo(len(moves))
    start: dict[str, Any] = base.to_dict()
    places += [0] if any(wrong in pile for pile in (*start["hands"], start["castle"])) else []
    if not places:
        raise OptionError(f"{wrong} was never drawn, turned up or dealt in this game")
    try:
        if not places[0]:
            start["hands"] = [renamed(hand, wrong, right) for hand in start["hands"]]
            start["castle"] = renamed(start["castle"], wrong, right)
            base = Game.parse(write_text(start, game.title))
        return Correction(base.play(*with_card_fixed(moves, places[0], wrong, right)), places[0])
    except RegicideError as error:
        raise OptionError(f"{wrong} cannot be changed to {right}: {error}") from None


def with_card_fixed(moves: Sequence[TableMove], number: int, wrong: str, right: str) -> list[str]:
    """Move `number`, or the start if that is 0, uncovered `right`, and it was later spent so."""
    texts = list(map(str, moves))
    if number:
        move = moves[number - 1]
        drawn, revealed = renamed(move.drawn, wrong, right), renamed([move.revealed], wrong, right)
        texts[number - 1] = str(TableMove(move.move, drawn, *revealed))
    for place, move in enumerate(moves[number:], number):
        if wrong in move.move.cards:
            texts[place] = " ".join([*renamed(move.move.split(), wrong, right), *move.clauses])
        if wrong in (*move.move.cards, *move.uncovered):
            break
    return texts


def renamed(cards: Sequence[Any], wrong: str, right: str) -> list[Any]:
    return [right if card == wrong else card for card in cards]


def _spelt_out(position: Any, written: Sequence[WrittenMove]) -> Iterator[WrittenMove]:
    """With their verbs, as far as they are legal, so that a fix turns no payment into a play."""
    done = 0
    with suppress(IllegalMoveError):
        for move in written:
            position = position.apply(read := move.read(position))
            yield replace(move, text=str(read))
            done += 1
    yield from written[done:]


def _card(text: str) -> Card:
    cards = read_cards(text) if isinstance(text, str) else []
    if len(cards) != 1:
        raise OptionError(f"{quoted(text)} is not one card")
    return cards[0]
