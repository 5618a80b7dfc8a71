from typing import final

from ...engine.core.board import Board

@final
class Problem:
    def __init__(self, board: Board, flips: int, target: int = 0, overpay: bool = True) -> None: ...
    @property
    def target(self) -> int: ...
    @property
    def fewest_turns(self) -> int: ...
