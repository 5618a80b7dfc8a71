from typing import final

from .coarse import CoarseGame
from .problem import Problem
from .tt import TranspositionTable

MOST_TURNS: int

@final
class LazySearch:
    def __init__(
        self, problem: Problem, table: TranspositionTable, coarse: CoarseGame, thread: int = 0
    ) -> None: ...
    def run(self, turns: int | None) -> bool | None: ...
    @property
    def line(self) -> list[int]: ...
    @property
    def fewest_enemies(self) -> int: ...
