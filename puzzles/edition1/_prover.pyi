from typing import final

from ...engine.core.board import Board

@final
class Prover:
    def __init__(self, nodes: int, max_lines: int) -> None: ...
    @property
    def nodes(self) -> int: ...
    def wins(self, board: Board, turns: int) -> list[list[int]] | None: ...
