"""Endgames: the frozen player reaches them, the frozen prover accepts them, and odds grade them."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, repeat

from ...engine.cards import to_mask, worth
from ...engine.core.board import Board
from ...engine.official.moves import decode
from ...engine.official.state import State, board_of
from ._deals import find_win
from ._field import SMALLEST_FIELD
from ._prover import Prover
from .found import Deals, Found
from .player import Player

ENDINGS = 12  # Played from each deal, from the point where it has BRANCH enemies left.
BRANCH = 6
NOISE = 600
FEWEST_TURNS, MOST_TURNS = 3, 8
NODES = 20_000  # For all the proofs about one position.
MAX_LINES = 120  # Winning lines, which differ only in their payments.
# The lowest and highest odds of each grade. The gaps keep neighbouring grades apart.
ODDS = ((1, 35), (50, 120), (180, 450), (650, 2_500), (4_000, 10**100))

Line = list[int]


def find_endgame(deals: Deals[State], grade: int) -> Found | None:
    """The first endgame with the odds of `grade`. At a table that gives none, the nearest."""
    lowest, highest = ODDS[grade - 1]
    field: list[tuple[Fraction, Found]] = []
    for seed, state in deals:
        for lead_in, board, lines in _endgames(state):
            line = min(lines, key=lambda line: (_worth_spent(line), line))
            found = Found(seed, tuple(map(decode, line)), tuple(map(decode, lead_in)))
            against = odds(board, lines)
            miss = max(Fraction(lowest, against), Fraction(against, highest))
            if miss <= 1:
                return found
            field.append((miss, found))
    return min(field, key=lambda entry: entry[0])[1] if len(field) >= SMALLEST_FIELD else None


def winning_lines(state: State, turns: int) -> list[tuple[str, ...]]:
    """Every win of an endgame that this edition has accepted."""
    lines = Prover(NODES, MAX_LINES).wins(board_of(state), turns)
    return [tuple(map(decode, line)) for line in lines or ()]


def odds(board: Board, lines: list[Line]) -> int:
    """A player takes the greediest move with weight 1, the next with 1/2, then 1/3, and so on.

    It follows one of `lines` once in this many tries.
    """
    return int(1 / _chance(board, lines))


def _endgames(state: State) -> Iterator[tuple[Line, Board, list[Line]]]:
    """The endgames that play of one deal reaches, each with its way there and all of its wins."""
    start = board_of(state)
    if not (win := find_win(start)):
        return
    fork = next(made for made, at in enumerate(_boards(start, win)) if at.enemies == BRANCH)
    board_at_fork, seen = _replayed(start, win[:fork]), set()
    for ending in chain([win[fork:]], _other_endings(board_at_fork)):
        for made, board in reversed(list(enumerate(_boards(board_at_fork, ending)))):
            if board.paying or board.enemies < 2 or board.identity() in seen:
                continue
            if board.flips < state.options.flips:
                break
            seen.add(board.identity())
            prover = Prover(NODES, MAX_LINES)
            if lines := _accepted(board, prover):
                yield win[:fork] + ending[:made], board, lines
            if prover.nodes < 0:
                break  # Earlier positions have larger trees still.


def _other_endings(board: Board) -> Iterator[Line]:
    games = map(Player(2, NOISE).play, repeat(board), range(ENDINGS))
    return (line for line, enemies in games if not enemies)


def _accepted(board: Board, prover: Prover) -> list[Line] | None:
    """The fastest wins, if they make a puzzle."""
    for turns in range(FEWEST_TURNS - 1, MOST_TURNS + 1):
        lines = prover.wins(board, turns)
        if lines != []:
            break
    if not lines or turns < FEWEST_TURNS:
        return None
    for line in lines:
        boards = _boards(board, line)
        if _replayed(board, line).drew_healed or all(map(_is_greedy, boards, line)):
            return None
    return lines


def _is_greedy(board: Board, move: int) -> bool:
    """Whether any greedy player might make `move`: a payment, a kill, or the hardest hit."""
    if board.paying:
        return True
    return _damage(board, move) >= min(
        board.health - board.damage, max(_damage(board, other) for other in board.moves())
    )


def _chance(board: Board, lines: list[Line]) -> Fraction:
    if not board.enemies:
        return Fraction(1)
    moves = sorted(board.moves(), key=lambda move: (_greed(board, move), decode(move)))
    chance = Fraction(0)
    for place, move in enumerate(moves, 1):
        if rest := [line[1:] for line in lines if line[0] == move]:
            chance += _chance(_replayed(board, [move]), rest) / place
    return chance / sum(Fraction(1, place) for place in range(1, len(moves) + 1))


def _greed(board: Board, move: int) -> tuple[int, int]:
    """Sorts the hardest hit first, and then what spends least."""
    damage = 0 if board.paying else min(_damage(board, move), board.health - board.damage)
    return -damage, worth(decode(move).cards)


def _damage(board: Board, move: int) -> int:
    return board.damage_of(to_mask(decode(move).cards))


def _worth_spent(line: Line) -> int:
    return sum(worth(decode(move).cards) for move in line)


def _boards(board: Board, line: Line) -> Iterator[Board]:
    """The position before each move."""
    for move in line:
        yield board
        board = _replayed(board, [move])


def _replayed(board: Board, line: Line) -> Board:
    after = board.replay(line)
    assert after is not None
    return after
