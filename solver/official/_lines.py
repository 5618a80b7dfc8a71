"""Lines that the rules have replayed. No search's line is given out in any other form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from regicide.engine._board import Board
from regicide.engine._moves import Move, decode, is_turn


@dataclass(frozen=True)
class Line:
    moves: tuple[Move, ...]
    flips: int
    turns: int
    enemies: int  # Left at its end.
    heal_proof: bool

    @property
    def wins(self) -> bool:
        return not self.enemies

    def beats(self, other: "Line") -> bool:
        return (self.enemies, self.flips, self.turns) < (other.enemies, other.flips, other.turns)


def replayed(board: Board, codes: Sequence[int], enemies: int) -> Line:
    """The line of `codes`, which a search says leaves `enemies` enemies."""
    end = board.replay(codes)
    if end is None or end.enemies != enemies:
        raise RuntimeError("the search gave a line that does not replay; please report this bug")
    moves = tuple(map(decode, codes))
    turns = sum(map(is_turn, codes))
    return Line(moves, end.flips - board.flips, turns, enemies, not end.drew_healed)


class Opening(NamedTuple):
    """The first moves of a line, what they take, and where they lead."""

    codes: list[int]
    flips: int
    turns: int
    end: Board


def opening_of(board: Board, line: Iterable[int], kills: int) -> Opening:
    """A legal line from `board`, up to where it has defeated `kills` enemies."""
    codes, end = [], board
    for code in line:
        if board.enemies - end.enemies == kills:
            break
        codes.append(code)
        end = end.after(code) or end
    return Opening(codes, end.flips - board.flips, sum(map(is_turn, codes)), end)
