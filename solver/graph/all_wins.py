"""Finding every position and move of the wins within some number of turns."""

from collections import deque
from threading import Event
from typing import Any

from ...engine.base import Status
from ...engine.errors import whole_number
from ...engine.game import Game
from ..budget import OutOfBudget
from ..dispatch import DefaultNodes, position_of, solver_for
from ..guards import (
    FLIP,
    after,
    cost_of,
    moves_of,
    status_of,
    turns_in,
)
from ..interface import Solver
from ..limit import MAX_COST, Limit
from ..protocol import GameState, MoveT
from ..solution import Goal, Verdict
from .win_graph import GraphLimitError, WinGraph

MAX_GRAPH_MOVES = 100_000
GRAPH_NODES = DefaultNodes(official=50_000_000, other=10_000_000)

Edge = tuple[int, int, Any]


def win_graph(
    state: GameState[MoveT] | Game[Any],
    limit: Limit | None = None,
    *,
    turns: int | None = None,
    stop: Event | None = None,
) -> WinGraph[MoveT]:
    """The graph of the optimal lines of any game, or of all its wins within `turns`.

    It is never a part of the graph: GraphLimitError says that it has over 100,000 moves, or
    that `limit` or `stop` ended the search. Where nothing wins it is empty.
    """
    turns = None if turns is None else whole_number("turns", turns, 0, MAX_COST)
    state = position_of(state)
    with solver_for(state, limit, stop, GRAPH_NODES) as solver:
        best = solver.solve(state, Goal.SHORTEST if turns is None else Goal.WIN, turns)
        if best.verdict is Verdict.UNWINNABLE:
            return WinGraph([], [], turns)
        if best.verdict is Verdict.UNKNOWN or (turns is None and not best.optimal):
            raise _out_of_limits("prove the fewest turns" if turns is None else "find a win")
        flips = None
        if turns is None:
            flips, turns = best.flips, best.turns
        try:
            solver.precompute(state, turns, best.line)
            return WinGraph(*_explore(solver, state, flips, turns), turns)
        except OutOfBudget:
            raise _out_of_limits(f"find every win within {turns:,} turns") from None


def _explore(
    solver: Solver, root: Any, flips: int | None, turns: int
) -> tuple[list[tuple[Any, int]], list[Edge]]:
    """Each position of a win with the turns taken to reach it, and the moves between them."""
    numbers = {(root, 0): 0}
    edges: list[Edge] = []
    waiting = deque([(root, 0, flips)])
    while waiting:
        state, taken, flips = waiting.popleft()
        for move in moves_of(state):
            solver.budget.spend(solver.nodes_a_move)
            cost = cost_of(state, move)
            child, later = after(state, move), taken + turns_in(cost)
            flips_left = None if flips is None else flips - cost // FLIP
            if (child, later) not in numbers:
                if not _wins(solver, child, flips_left, turns - later):
                    continue
                numbers[child, later] = len(numbers)
                waiting.append((child, later, flips_left))
            edges.append((numbers[state, taken], numbers[child, later], move))
            if len(edges) > MAX_GRAPH_MOVES:
                raise GraphLimitError(
                    f"the graph of wins within {turns:,} turns has over {MAX_GRAPH_MOVES:,} moves, "
                    "which is the limit; allow fewer turns, or start nearer the end"
                )
    return list(numbers), edges


def _wins(solver: Solver, state: Any, flips: int | None, turns: int) -> bool:
    if turns < 0 or (flips or 0) < 0 or (status := status_of(state)) is Status.LOST:
        return False
    return status is Status.WON or solver.can_win(state, flips, turns)


def _out_of_limits(task: str) -> GraphLimitError:
    return GraphLimitError(
        f"there is no graph: the search reached its limits before it could {task}; "
        "start nearer the end, or raise the limits"
    )
