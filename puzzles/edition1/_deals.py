"""Whole deals of the official rules: a beam finds the win, and a fallible player sets the grade."""

from ...engine.core.board import Board
from ...engine.official.moves import decode
from ...engine.official.state import State, board_of
from ._field import pick
from .found import Deals, Found
from .player import Player

WIDTHS = (8, 64)
GAMES = 64
NOISE = 150


def find_deal(deals: Deals[State], grade: int) -> Found | None:
    return pick(deals, grade, _written_win, _ease)


def find_win(board: Board) -> list[int]:
    """A winning line; empty if the beams find none."""
    for width in WIDTHS:
        line, enemies = Player(width, 0).play(board, 0)
        if not enemies:
            return line
    return []


def _written_win(state: State) -> tuple[str, ...]:
    return tuple(map(decode, find_win(board_of(state))))


def _ease(state: State) -> int:
    """Wins and enemies defeated; then, for tables where every game is won, short wins."""
    player = Player(1, NOISE)
    games = [player.play(board_of(state), seed) for seed in range(GAMES)]
    return sum(-100 * enemies if enemies else 400 - len(line) for line, enemies in games)
