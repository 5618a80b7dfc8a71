from typing import final

from ..budget import Budget
from .problem import Problem
from .tt import TranspositionTable

@final
class RelaxedSearch:
    def __init__(self, problem: Problem, table: TranspositionTable, budget: Budget) -> None: ...
    def propose(self, turns: int, wanted: int) -> list[list[int]]: ...
