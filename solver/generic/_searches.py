"""Two searches of any game. Each is a generator that pauses after every position, so that they can
take turns, and neither recurses, so that a line may be as long as memory allows."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Any

from regicide.solver.generic._calls import (
    NO_WIN,
    after,
    bound_of,
    moves_of,
    turns_in,
    weight_of,
)
from regicide.solver.generic._judge import Line
from regicide.solver.generic._room import Room

# A move, the state after it, the weight of the line so far, and a bound on the whole line's.
# The two are equal just when the state is won.
Step = tuple[Any, Any, int, int]
_MOST_FOR_A_LINE = 0.8  # Of a search's room. Past this, forgetting would free too little.


@dataclass(frozen=True)
class Question:
    """Is there a win from `root` within `turns`?"""

    root: Any
    turns: int | None
    room: Room
    spend: Callable[[int], object]
    lost: Container[Any] = ()

    def steps(self, state: Any, weight: int) -> Iterator[Step]:
        """The moves that are not known to lead nowhere."""
        for move in moves_of(state):
            self.spend(1)
            child = after(state, move)
            self.room.note(state, child)
            bound = bound_of(child)
            if bound < NO_WIN and not (self.lost and child in self.lost):
                longer = weight + weight_of(state, move)
                if self.turns is None or turns_in(longer + bound) <= self.turns:
                    yield move, child, longer, longer + bound


class DepthFirst:
    """Finds some win, or proves that there is none, in as little memory as one line takes.

    A state that is met again with no more to spare is skipped: it is either on the present line,
    or leads to no win except through that line. Forgetting the latter only costs time.
    """

    def __init__(
        self, question: Question, share: float, below: int = NO_WIN, won: Container[Any] = ()
    ) -> None:
        self._question, self._below, self._won = question, below, won
        self.share = share
        """Of the room."""
        self.seen: dict[Any, int] = {question.root: 0}
        self.line: Line | None = None
        """A line to a win, or to one of `won`."""
        self.complete = False
        """With no line, this proves that every win weighs at least `least_cut`."""
        self.least_cut = NO_WIN

    def run(self) -> Iterator[None]:
        question = self._question
        weighs = question.turns is not None or self._below < NO_WIN
        path: list[tuple[Step, list[Step]]] = []
        step: Step = (None, question.root, 0, 0)
        held = 0
        while True:
            steps = []
            for onward in question.steps(step[1], step[2]):
                move, child, weight, bound = onward
                if bound >= self._below:
                    self.least_cut = min(self.least_cut, bound)
                elif bound == weight or (self._won and child in self._won):
                    self.line = (*(taken[0] for taken, _ in path), step[0], move)[1:]
                    return
                else:
                    steps.append(onward)
            if not hasattr(step[1], "priority"):
                steps.sort(key=lambda onward: onward[3])
            path.append((step, steps[::-1]))
            held += 1 + len(steps)
            if len(self.seen) + held > (room := question.room.states * self.share):
                self.seen = {taken[1]: taken[2] * weighs for taken, _ in path}
                if len(self.seen) + held > room * _MOST_FOR_A_LINE:
                    self.seen.clear()
                    return
            yield
            while path:
                held -= 1
                if not path[-1][1]:
                    path.pop()
                    continue
                step = path[-1][1].pop()
                if step[2] * weighs < self.seen.get(step[1], NO_WIN):
                    self.seen[step[1]] = step[2] * weighs
                    break
            else:
                self.complete = True
                return


class BestFirst:
    """A*: finds the best win, or proves that there is none, unless it runs out of room."""

    def __init__(self, question: Question, share: float) -> None:
        self._question = question
        self.share = share
        self.seen: dict[Any, tuple[int, Any, Any]] = {question.root: (0, None, None)}
        """The weight of the best line known to each state, and that line's last state and move."""
        self.line: Line | None = None
        self.below = NO_WIN
        """The weight of the best win known. Only better ones are looked for."""
        self.at_least = bound_of(question.root)
        """No win that is better than `below` weighs less."""
        self.complete = False

    def run(self) -> Iterator[None]:
        question, seen, order = self._question, self.seen, count()
        queue = [(self.at_least, 0, next(order), question.root)]
        while queue and queue[0][0] < self.below:
            least, minus_weight, _, state = heappop(queue)
            if seen[state][0] < -minus_weight:
                continue
            self.at_least = max(self.at_least, least)
            for move, child, weight, bound in question.steps(state, -minus_weight):
                if bound < self.below and weight < seen.get(child, (NO_WIN,))[0]:
                    seen[child] = weight, state, move
                    if bound == weight:
                        self.below, self.line = weight, self._line_to(child)
                    else:
                        heappush(queue, (bound, -weight, next(order), child))
            if max(len(seen), len(queue)) > question.room.states * self.share:
                seen.clear()
                return
            yield
        self.at_least, self.complete = self.below, True

    def _line_to(self, state: Any) -> Line:
        line = []
        weight, state, move = self.seen[state]
        while weight:
            line.append(move)
            weight, state, move = self.seen[state]
        return tuple(reversed(line))
