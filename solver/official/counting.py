"""Winning lines that differ in their plays, by a breadth-first walk over winnable positions."""

from collections import deque
from collections.abc import Iterable

from ...engine.core.board import Board
from ...engine.official.moves import Move, MoveKind, decode, encode
from ...engine.official.state import State, board_of
from ..solution import Verdict
from .incumbent import replayed
from .portfolio import Portfolio
from .worker import Worker

Moves = tuple[Move, ...]

_BYTES_PER_POSITION = 1_000
_NODES_PER_POSITION = 100  # About what the work in Python costs.
_FIRST_TRY = 20_000  # Nodes. A harder position waits, so that it does not hold up easy ones.


def distinct_wins(
    worker: Worker, state: State, target: int, first: Moves, turns: int | None, wanted: int
) -> tuple[list[Moves], bool]:
    """Up to `wanted` wins, starting with `first`, and whether it is proved that there are no more.

    It walks every move from every position that can still win. Each such position gives a line;
    one line more than is wanted ends the walk.
    """
    root, budget = board_of(state), worker.budget
    wins = {plays_in(first): first}
    waiting: deque[tuple[Moves, Board, int | None, int]] = deque([((), root, turns, _FIRST_TRY)])
    seen: set[tuple[Moves, bytes]] = set()
    while waiting and len(wins) <= wanted and budget.charge(_NODES_PER_POSITION):
        if len(seen) * _BYTES_PER_POSITION > worker.shared.spare_bytes:
            break
        moves, board, left, nodes = waiting.popleft()
        portfolio = Portfolio(worker, board, state.flips_left, left, target)
        with budget.at_most(nodes):
            portfolio.settle()
        if portfolio.verdict is Verdict.UNKNOWN:
            waiting.append((moves, board, left, 4 * nodes))
        elif portfolio.verdict is Verdict.WINNABLE:
            codes = replayed(root, [*map(encode, moves), *portfolio.line], target).codes
            line = tuple(map(decode, codes))
            wins.setdefault(plays_in(line), line)
            for move in map(decode, board.moves() if board.enemies > target else ()):
                child = board.after(encode(move))
                assert child is not None
                key = (plays_in((*moves, move)), child.identity())
                if key not in seen:
                    seen.add(key)
                    rest = None if left is None else left - move.is_turn
                    waiting.append(((*moves, move), child, rest, _FIRST_TRY))
    return list(wins.values())[:wanted], not waiting and len(wins) <= wanted


def plays_in(line: Iterable[Move]) -> Moves:
    return tuple(move for move in line if move.kind is not MoveKind.PAY)
