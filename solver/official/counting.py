"""Winning lines that differ in their plays."""

from collections import deque
from collections.abc import Iterable

from ...engine.core.board import Board
from ...engine.official.moves import Move, MoveKind, decode, encode
from ...engine.official.state import State, board_of
from ..budget import Budget
from ..solution import Verdict
from .incumbent import replayed
from .portfolio import Portfolio
from .workshop import Workshop

Moves = tuple[Move, ...]

_BYTES_PER_POSITION = 1_000
_NODES_PER_POSITION = 100  # About what the work in Python costs.
_FIRST_TRY = 20_000  # Nodes. A harder position waits, so that it does not hold up easy ones.


def distinct_wins(
    state: State,
    first: Moves,
    wanted: int,
    turns: int | None,
    workshop: Workshop,
    budget: Budget,
) -> tuple[tuple[Moves, ...], bool]:
    """Up to `wanted` wins, starting with `first`, and whether it is proved that there are no more.

    It walks every move from every position that can still win. Each such position gives a line;
    one line more than is wanted ends the walk.
    """
    root = board_of(state)
    wins = {_plays(first): first}
    waiting: deque[tuple[Moves, Board, int | None, int]] = deque([((), root, turns, _FIRST_TRY)])
    seen: set[tuple[Moves, bytes]] = set()
    while waiting and len(wins) <= wanted and budget.spend(_NODES_PER_POSITION):
        if len(seen) * _BYTES_PER_POSITION > workshop.spare_bytes:
            break
        moves, board, left, nodes = waiting.popleft()
        with budget.part(nodes) as part:
            portfolio = Portfolio(workshop, part, board, state.flips_left, left)
            verdict = portfolio.settle()
        if verdict is Verdict.UNKNOWN:
            waiting.append((moves, board, left, 4 * nodes))
        elif verdict is Verdict.WINNABLE:
            line = replayed(root, [*map(encode, moves), *portfolio.line], 0).moves
            wins.setdefault(_plays(line), line)
            for move in map(decode, board.moves()):
                child = board.after(encode(move))
                assert child is not None
                key = (_plays((*moves, move)), child.identity())
                if key not in seen:
                    seen.add(key)
                    rest = None if left is None else left - move.is_turn
                    waiting.append(((*moves, move), child, rest, _FIRST_TRY))
    return tuple(wins.values())[:wanted], not waiting and len(wins) <= wanted


def with_first(best: Moves, lines: tuple[Moves, ...]) -> tuple[Moves, ...]:
    """As many lines as before, led by `best`."""
    others = (line for line in lines if _plays(line) != _plays(best))
    return (best, *others)[: len(lines)]


def _plays(line: Iterable[Move]) -> Moves:
    return tuple(move for move in line if move.kind is not MoveKind.PAY)
