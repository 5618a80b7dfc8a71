"""What a move does, and what a greedy player makes of it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from ...engine.cards import to_mask, worth
from ...engine.core.board import Board
from ...engine.official.moves import decode

Line = list[int]
CLUBS, DIAMONDS, HEARTS, SPADES = (0x1111111111111 << suit for suit in range(4))
ACES = 0xF


@lru_cache(maxsize=4_096)
def cards_of(move: int) -> int:
    return to_mask(decode(move).cards)


@lru_cache(maxsize=4_096)
def cost_of(move: int) -> int:
    return worth(decode(move).cards)


def health_of(board: Board) -> int:
    return board.health - board.damage


def hit_of(board: Board, move: int) -> int:
    """The damage that counts: no more than the enemy has health."""
    return 0 if board.paying else min(board.damage_of(cards_of(move)), health_of(board))


def by_greed(board: Board) -> list[int]:
    """The hardest hit first, and then what spends least."""
    return sorted(
        board.moves(), key=lambda move: (-hit_of(board, move), cost_of(move), decode(move))
    )


def is_greedy(board: Board, move: int) -> bool:
    """Whether any greedy player might make `move`: a payment, a kill, or the hardest hit."""
    return board.paying or hit_of(board, move) == max(hit_of(board, m) for m in board.moves())


def after(board: Board, *moves: int) -> Board:
    found = board.replay(moves)
    assert found is not None
    return found


def boards_of(board: Board, line: Iterable[int]) -> Iterator[Board]:
    """The position before each move, and the one at the end."""
    yield board
    for move in line:
        yield (board := after(board, move))


def chance_of(board: Board, lines: list[Line]) -> Fraction:
    """That a player follows one of `lines`, if it weights moves by greed: 1, 1/2, 1/3 and so on."""
    if not lines[0]:
        return Fraction(1)
    moves, chance = by_greed(board), Fraction(0)
    for place, move in enumerate(moves, 1):
        if rest := [line[1:] for line in lines if line[0] == move]:
            chance += chance_of(after(board, move), rest) / place
    return chance / _total_weight(len(moves))


@lru_cache(maxsize=1_024)
def _total_weight(moves: int) -> Fraction:
    return sum((Fraction(1, place) for place in range(1, moves + 1)), Fraction(0))
