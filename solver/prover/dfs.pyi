from typing import final

from ..budget import Budget
from ..nets.movepick import MovePicker
from .problem import Problem
from .tt import TranspositionTable

def is_out_of_reach(problem: Problem) -> bool: ...

@final
class DepthFirstSearch:
    def __init__(
        self,
        problem: Problem,
        table: TranspositionTable,
        budget: Budget,
        picker: MovePicker,
        seed: int = 0,
        thread: int = 0,
        pruned: bool = True,
    ) -> None: ...
    def run(self, turns: int | None = None) -> bool | None: ...
    @property
    def line(self) -> list[int]: ...
    @property
    def fewest_enemies(self) -> int: ...
