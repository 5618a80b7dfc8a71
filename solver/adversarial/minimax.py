"""Minimax values by iterative deepening over null-window tests (MTD), and the principal line."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..budget import Budget, OutOfBudget
from .alphabeta import AlphaBeta
from .calls import UNBOUNDED, GameCalls, contradiction

if TYPE_CHECKING:
    from ..generic.memory import MemoryEstimate

_LONGEST_DRAW = 10_000  # Moves. A line that never ends need not repeat either.


@dataclass
class Node:
    """A position, and what is proved of it so far. Each dictionary goes by the side's sign."""

    state: Any
    sure: dict[int, int]
    """What each side is sure of, in its own terms: the other sides' score is the negated one."""
    moves: dict[int, tuple[Any, ...]] = field(default_factory=dict)
    """The move that makes sure of it, for the side to move."""

    @property
    def is_settled(self) -> bool:
        return self.sure[1] == -self.sure[-1]

    @property
    def bounds(self) -> tuple[int | None, int | None]:
        low, high = self.sure[1], -self.sure[-1]
        return None if low == -UNBOUNDED else low, None if high == UNBOUNDED else high

    def secure(self, sign: int, value: int, moves: tuple[Any, ...] = ()) -> None:
        if value > self.sure[sign] or (value == self.sure[sign] and moves):
            self.sure[sign], self.moves[sign] = value, moves
        if self.sure[1] > -self.sure[-1]:
            raise contradiction(self.state)


class Minimax:
    """Searches the positions that follow from `root`, with one table. Work raises OutOfBudget."""

    def __init__(
        self, root: Any, budget: Budget, room: "MemoryEstimate", horizon: int | None = None
    ) -> None:
        self.calls = GameCalls(root)
        self.budget = budget
        self._room, self._horizon = room, horizon
        self._search = AlphaBeta(self.calls, room)

    def sign_of(self, state: Any) -> int:
        return 1 if self.calls.is_maximizing(state) else -1

    def node(self, state: Any) -> Node:
        """What is known of a position without a search."""
        low, high = self._search.known(state)
        node = Node(state, {1: low, -1: -high})
        if not self.calls.moves(state):
            score = self.calls.score(state)
            node.secure(1, score)
            node.secure(-1, -score)
        return node

    def narrow(self, node: Node) -> Iterator[None]:
        """Close in on the value, and yield after each test."""
        for depth in self._depths(node.state):
            for sign in (1, -1):
                ceiling = -node.sure[-sign]
                while node.sure[sign] < ceiling:
                    target = _next_target(node.sure[sign], ceiling)
                    value, exact, moves = self._test(node.state, sign, target, depth)
                    if value >= target:
                        node.secure(sign, value, moves)
                    else:
                        ceiling = value
                        if exact:
                            node.secure(-sign, -value, moves)
                    yield
            if node.is_settled:
                return

    def settle(self, node: Node) -> None:
        for _ in self.narrow(node):
            pass

    def keeping_move(self, state: Any, value: int) -> tuple[Any, ...]:
        """A move with which the side to move stays sure of `value`, in its own terms, if any."""
        for depth in self._depths(state):
            proved, exact, moves = self._test(state, self.sign_of(state), value, depth)
            if proved >= value:
                return moves
            if exact:
                raise contradiction(state)
        return ()

    def line(self, node: Node) -> list[Any]:
        """As much of the principal line as the budget allows."""
        if not self.calls.moves(node.state):
            return []
        known = list(node.moves.get(self.sign_of(node.state), ()))
        if not node.is_settled:
            return known
        line: list[Any] = []
        if node.sure[1] and not self.calls.is_finite:
            # Moves that merely keep a win could go round for ever.
            with self.budget.share(0.9):
                line = self._quickest_line(node.state, node.sure[1])
        if not line:
            with suppress(OutOfBudget):
                for move in self._any_line(node.state, node.sure[1]):
                    line.append(move)
        return line or known

    def _any_line(self, state: Any, value: int) -> Iterator[Any]:
        seen = set()
        while state not in seen and self.calls.moves(state):
            seen.add(state)
            moves = self.keeping_move(state, self.sign_of(state) * value)
            if not moves or (len(seen) > _LONGEST_DRAW and not self.calls.is_finite):
                return
            yield moves[0]
            state = self.calls.after(state, moves[0])

    def _quickest_line(self, state: Any, value: int) -> list[Any]:
        """The side that is ahead ends the game soonest, and the other holds out longest."""
        sign = 1 if value > 0 else -1

        def ends(state: Any, depth: int) -> bool:
            return depth >= 0 and self._test(state, sign, abs(value), depth, True)[0] >= abs(value)

        def fewest_moves(state: Any, enough: int) -> int:
            too_few, step = -1, 1
            while too_few + 1 < enough:
                depth = max(enough - step, (too_few + enough) // 2)
                too_few, enough = (too_few, depth) if ends(state, depth) else (depth, enough)
                step *= 2
            return enough

        enough = next((depth for depth in self._depths(state) if ends(state, depth)), 0)
        line: list[Any] = []
        left = fewest_moves(state, enough)
        while left and (moves := self.calls.distinct_moves(state)):
            children = ((move, self.calls.after(state, move)) for move in moves)
            if self.sign_of(state) == sign:
                move, state = next((m, child) for m, child in children if ends(child, left - 1))
            else:
                # The longest defence may give points away, and then it is not the best.
                longest = (m for m, child in children if not ends(child, left - 2))
                move = next(longest)
                if not self._holds(self.calls.after(state, move), -sign, -abs(value), left):
                    move = (*self.keeping_move(state, -abs(value)), move)[0]
                state = self.calls.after(state, move)
            line.append(move)
            left = fewest_moves(state, left - 1)
        return line

    def _holds(self, state: Any, sign: int, value: int, depth: int) -> bool:
        return self._test(state, sign, value, depth)[0] >= value

    def _test(
        self, state: Any, sign: int, target: int, depth: int, ending: bool = False
    ) -> tuple[int, bool, tuple[Any, ...]]:
        return self._search.test(state, sign, target, depth, self.budget, ending)

    def _depths(self, state: Any) -> Iterator[int]:
        """Each is half as deep again. The last is the horizon, or what memory allows the stack."""
        depth = max(1, self.calls.moves_left(state))
        while depth < (deepest := self._deepest()):
            yield depth
            depth += (depth + 1) // 2
        yield deepest

    def _deepest(self) -> int:
        room = max(self._room.states // 2, 1_000)
        return room if self._horizon is None else min(room, self._horizon)


def _next_target(sure: int, ceiling: int) -> int:
    """Above `sure`, and at most `ceiling`: bisection that works outwards from 0."""
    middle = (sure + ceiling + 1) // 2
    if sure >= 0:
        return min(middle, 2 * sure + 1)
    return 0 if ceiling >= 0 else max(middle, 2 * ceiling + 1)
