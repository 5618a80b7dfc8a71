from typing import final

from ..nets.movepick import MovePicker
from .coarse import CoarseGame
from .problem import Problem
from .tt import TranspositionTable

@final
class DepthFirstSearch:
    def __init__(
        self,
        problem: Problem,
        table: TranspositionTable,
        coarse: CoarseGame,
        picker: MovePicker,
        seed: int = 0,
        thread: int = 0,
        pruned: bool = True,
    ) -> None: ...
    def run(self, turns: int | None = None, patience: int = ...) -> bool | None: ...
    @property
    def line(self) -> list[int]: ...
    @property
    def fewest_enemies(self) -> int: ...
