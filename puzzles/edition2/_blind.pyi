from typing import Self, final

from ...engine.core.board import Board

@final
class BlindPlayer:
    def __new__(cls, weights: bytes, noise: int) -> Self: ...
    def play(self, deal: Board, seed: int) -> tuple[int, int, int]: ...
