from typing import final

from regicide.engine._board import Board

@final
class Player:
    def __init__(self, width: int, noise: int) -> None: ...
    def play(self, board: Board, seed: int) -> tuple[list[int], int]: ...
