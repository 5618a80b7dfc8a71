from typing import final

from ..budget import Budget
from .problem import Problem
from .tt import TranspositionTable

@final
class HealSearch:
    def __init__(
        self, problem: Problem, table: TranspositionTable, budget: Budget, chosen: bool
    ) -> None: ...
    def run(self, turns: int | None = None) -> bool | None: ...
    @property
    def line(self) -> list[int]: ...
