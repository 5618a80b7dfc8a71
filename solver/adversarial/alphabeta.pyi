from typing import Any, final

from ..budget import Budget
from ..generic.memory import MemoryEstimate
from .calls import GameCalls

UNBOUNDED: int

@final
class Entry: ...

@final
class Frame: ...

@final
class AlphaBeta:
    def __init__(self, calls: GameCalls, room: MemoryEstimate) -> None: ...
    def known(self, state: Any) -> tuple[int, int]: ...
    def test(
        self, state: Any, sign: int, target: int, depth: int, budget: Budget, ending: bool = False
    ) -> tuple[int, bool, tuple[Any, ...]]: ...
