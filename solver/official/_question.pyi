from typing import final

from regicide.engine._board import Board

@final
class Question:
    def __init__(self, board: Board, flips: int, target: int = 0) -> None: ...
    @property
    def target(self) -> int: ...
    @property
    def fewest_turns(self) -> int: ...
