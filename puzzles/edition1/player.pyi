from typing import final

from ...engine.core.board import Board

@final
class Player:
    def __new__(cls, width: int, noise: int) -> Player: ...
    def play(self, board: Board, seed: int) -> tuple[list[int], int]: ...
