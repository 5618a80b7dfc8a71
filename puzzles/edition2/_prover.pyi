from typing import final

from ...engine.core.board import Board

@final
class Prover:
    nodes: int
    def wins(
        self, board: Board, left: int, turns: int, most_lines: int, payments: int = 0
    ) -> list[list[int]] | None: ...
    def reaches(self, board: Board, left: int, spare: int, turns: int) -> bool | None: ...
