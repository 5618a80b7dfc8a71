"""`solve`, `hint` and `review` for a game with an opponent."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from ...engine.errors import OptionError
from ..budget import OutOfBudget
from ..solution import Stats
from .calls import UNBOUNDED
from .minimax import Minimax, Node
from .results import GameValue, MoveValue, ValueHint, ValueReview, ValueStep, bounds_text

MAX_MOVES_RATED = 100_000


def solve_value(
    search: Minimax, state: Any, progress: Callable[[Any], object] | None = None
) -> GameValue[Any]:
    node = search.node(state)

    def answer(line: Iterable[Any]) -> GameValue[Any]:
        stats = Stats(search.budget.nodes, search.budget.seconds)
        return GameValue(*node.bounds, tuple(line), stats)

    bounds = node.bounds
    with suppress(OutOfBudget):
        for _ in search.narrow(node):
            if progress and bounds != (bounds := node.bounds):
                progress(answer(node.moves.get(search.sign_of(state), ())))
    return answer(search.line(node))


def hint_values(search: Minimax, state: Any) -> ValueHint[Any]:
    calls, root = search.calls, search.node(state)
    moves = calls.moves(state)
    if not moves:
        return ValueHint(
            *root.bounds, None, f"The game is over, with a score of {root.sure[1]}.", ()
        )
    if len(moves) > MAX_MOVES_RATED:
        raise OptionError(
            f"there are {len(moves):,} legal moves; at most {MAX_MOVES_RATED:,} are rated, "
            "so ask solve for the best"
        )
    sign, after_best = search.sign_of(state), []
    with search.budget.share(0.6):
        search.settle(root)
    with search.budget.share(0.5):
        after_best = [calls.after(state, move) for move in search.line(root)[:1]]
    classes = calls.classes(state, moves)
    children = [search.node(calls.after(state, alike[0])) for alike in classes]
    is_best = [child.state in after_best for child in children]
    for child, keeps in zip(children, is_best, strict=True):
        child.secure(-sign, root.sure[-sign])
        if keeps:
            child.secure(sign, root.sure[sign])
    _settle_all(search, children)
    root.secure(sign, max(child.sure[sign] for child in children))
    root.secure(-sign, min(child.sure[-sign] for child in children))
    ranking = _ranking(search, children, is_best, sign)
    rated = tuple(MoveValue(*children[n].bounds, move) for n in ranking for move in classes[n])
    return ValueHint(*root.bounds, rated[0].move, _why(root, rated, sign), rated)


def review_values(
    search: Minimax, states: Sequence[Any], played: Sequence[Any]
) -> ValueReview[Any]:
    nodes = [search.node(state) for state in states]
    signs = [search.sign_of(state) for state in states[:-1]]
    with search.budget.share(0.9):
        _settle_all(search, nodes[::-1])  # The later positions fill the table for the earlier.
    links = list(zip(signs, pairwise(nodes), played, strict=True))
    for sign, (before, after), move in reversed(links):
        if after.sure[sign] > before.sure[sign]:
            before.secure(sign, after.sure[sign], (move,))
    steps = []
    for sign, (before, after), move in links:
        after.secure(-sign, before.sure[-sign])
        loss, better = before.sure[sign] + after.sure[-sign], before.moves.get(sign, ())
        if loss <= 0 or -UNBOUNDED in (before.sure[sign], after.sure[-sign]):
            loss, better = 0, ()
        elif not better:
            with suppress(OutOfBudget):
                better = search.keeping_move(before.state, before.sure[sign])
        steps.append(ValueStep(*after.bounds, move, sign > 0, loss, *(better or (None,))))
    return ValueReview(*nodes[0].bounds, tuple(steps))


def _ranking(
    search: Minimax, children: Sequence[Node], is_best: Sequence[bool], sign: int
) -> list[int]:
    """By what each move makes sure of, and then by what it may still give.

    A proved loss is a floor too, but a move with no floor yet is the better try.
    """
    loses = [child.sure[-sign] > 0 for child in children]
    has_hope = any(child.sure[sign] == -UNBOUNDED and child.sure[-sign] <= 0 for child in children)

    def rank(n: int) -> tuple[int, ...]:
        sure, gives_up = children[n].sure, loses[n] and not search.calls.moves(children[n].state)
        return loses[n] and has_hope, -sure[sign], sure[-sign], gives_up, not is_best[n]

    return sorted(range(len(children)), key=rank)


def _settle_all(search: Minimax, nodes: Sequence[Node]) -> None:
    search.budget.settle([partial(search.settle, node) for node in nodes if not node.is_settled])


def _why(root: Node, rated: Sequence[MoveValue[Any]], sign: int) -> str:
    best = rated[0]
    if not (best.optimal and root.is_settled):
        return (
            "The search reached its limits before it proved which move is best. "
            f"After this one the value is {bounds_text(best)}."
        )
    said = f"This move {'makes sure of' if sign > 0 else 'holds the first side to'} {best.value}"
    if len(rated) == 1:
        return f"{said}, and it is the only one."
    limits = [other.at_most if sign > 0 else other.at_least for other in rated[1:]]
    if all(limit is not None and limit != best.value for limit in limits):
        return f"{said}, and every other move is worse."
    return f"{said}, and none is better."
