from typing import final

from .coarse import CoarseGame
from .problem import Problem
from .tt import TranspositionTable

@final
class RelaxedSearch:
    def __init__(self, problem: Problem, table: TranspositionTable, coarse: CoarseGame) -> None: ...
    def allows(self, turns: int) -> bool | None: ...
    def propose(self, turns: int, tries: int) -> list[list[int]]: ...
