"""Three solitaire games, written to the protocol in three styles, and the recursion to beat."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from regicide import Status


def recursion_wins(state, seen):
    """The memoised recursion that a user would write."""
    if state.status == "won":
        return True
    if state in seen:
        return False
    seen.add(state)
    for move in state.legal_moves():  # noqa: SIM110 (A generator would slow it down.)
        if recursion_wins(state.apply(move), seen):
            return True
    return False


HOLES = [(row, at) for row in range(7) for at in range(7) if 2 <= row <= 4 or 2 <= at <= 4]
_BITS = {hole: 1 << number for number, hole in enumerate(HOLES)}
_JUMPS = [
    (_BITS[row, at] | _BITS[row + down, at + across], _BITS[row + 2 * down, at + 2 * across])
    for row, at in HOLES
    for down, across in [(0, 1), (1, 0), (0, -1), (-1, 0)]
    if (row + down, at + across) in _BITS and (row + 2 * down, at + 2 * across) in _BITS
]


class PegBoard(NamedTuple):
    """Peg solitaire on the English board, as a mask. One peg left wins."""

    pegs: int

    @property
    def status(self):
        return "playing" if self.pegs & (self.pegs - 1) else "won"

    def legal_moves(self):
        pegs = self.pegs
        return [pair | to for pair, to in _JUMPS if pegs & pair == pair and not pegs & to]

    def apply(self, move):
        return PegBoard(self.pegs ^ move)


def peg_board(seed, jumps=12):
    """The usual start, after some jumps at random."""
    random, board = Random(seed), PegBoard(sum(_BITS.values()) - _BITS[3, 3])
    for _ in range(jumps):
        board = board.apply(random.choice(board.legal_moves() or [0]))
    return board


@dataclass(frozen=True)
class Golf:
    """Clear the columns onto the waste, a rank up or down. A move is a column, or `draw`."""

    columns: tuple
    stock: tuple
    waste: int

    @property
    def status(self):
        return Status.PLAYING if any(self.columns) else Status.WON

    def legal_moves(self):
        fits = (self.waste - 1, self.waste + 1)
        moves = [at for at, cards in enumerate(self.columns) if cards and cards[-1] in fits]
        return moves + ["draw"] * bool(self.stock)

    def apply(self, move):
        if move == "draw":
            return Golf(self.columns, self.stock[1:], self.stock[0])
        columns = list(self.columns)
        columns[move], waste = columns[move][:-1], columns[move][-1]
        return Golf(tuple(columns), self.stock, waste)


def golf(seed, depth=5):
    ranks = Random(seed).sample([rank for rank in range(13) for _ in range(4)], 52)
    columns = tuple(tuple(ranks[at : at + depth]) for at in range(0, 7 * depth, depth))
    return Golf(columns, tuple(ranks[36:]), ranks[35])


@dataclass(frozen=True, slots=True)
class BlackHole:
    """Like Golf, with no stock, and with the King next to the Ace."""

    fans: tuple
    heights: tuple
    top: int = 0

    @property
    def status(self):
        return Status.PLAYING if any(self.heights) else Status.WON

    def legal_moves(self):
        for at, height in enumerate(self.heights):
            if height and (self.fans[at][height - 1] - self.top) % 13 in (1, 12):
                yield at

    def apply(self, at):
        height = self.heights[at] - 1
        heights = (*self.heights[:at], height, *self.heights[at + 1 :])
        return replace(self, heights=heights, top=self.fans[at][height])


def black_hole(seed, suits=3):
    ranks = Random(seed).sample(
        [rank for rank in range(13) for _ in range(suits)][1:], 13 * suits - 1
    )
    fans = tuple(tuple(ranks[at : at + 3]) for at in range(0, len(ranks), 3))
    return BlackHole(fans, tuple(map(len, fans)))
