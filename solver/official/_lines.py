"""Lines that the rules have replayed. No search's line is given out in any other form."""

from collections.abc import Sequence
from dataclasses import dataclass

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
