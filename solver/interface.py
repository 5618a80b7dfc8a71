"""What hints, reviews, counts and graphs ask of a search, whatever the game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .allowance import Allowance
from .solution import Bounds, Goal, Verdict

Line = tuple[Any, ...]


@dataclass(frozen=True)
class Claim:
    """What a search knows so far. The fields mean what they do in a `Solution`."""

    verdict: Verdict = Verdict.UNKNOWN
    line: Line = ()
    at_least: Bounds | None = None
    optimal: bool = False


class Finder(ABC):
    """A search with one table for many positions of one game, none of them over.

    Every method raises Exhausted when the allowance runs out, and the table stays valid.
    """

    def __init__(self, allowance: Allowance) -> None:
        self.allowance = allowance

    @abstractmethod
    def find(self, state: Any, flips: int | None = None, turns: int | None = None) -> Line | None:
        """A win with at most so many more flips and turns. None is a proof that there is none."""

    def can_win(self, state: Any, flips: int | None = None, turns: int | None = None) -> bool:
        return self.find(state, flips, turns) is not None


class Judge(Finder):
    """A finder that also looks for the best line."""

    hint_goal = Goal.SHORTEST
    """In a game with cycles, only hints from shortest lines are sure to arrive."""

    @abstractmethod
    def claims(self, state: Any, goal: Goal, turns: int | None = None) -> Iterator[Claim]:
        """Ever better answers, until the goal is reached."""

    def flips_left(self, state: Any) -> int:
        return 0

    def for_all_lines(self, root: Any, turns: int | None, known: Line) -> Finder:
        """For a great many questions about the lines from `root`, of which `known` wins."""
        return self
