from typing import final

from ...engine.core.board import Board

@final
class BlindPlayer:
    def __init__(self, weights: bytes, noise: int) -> None: ...
    def play(self, deal: Board, seed: int) -> tuple[int, int, int]: ...
