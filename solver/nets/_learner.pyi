from typing import final

from regicide.engine._board import Board
from regicide.solver.nets._net import Net

@final
class Learner:
    fear: float
    def __new__(
        cls,
        *,
        turn_cost: float,
        loss_cost: float,
        castle_cost: float,
        trace: float,
        noise: float,
        margin: float,
        optimism: float,
    ) -> Learner: ...
    @property
    def net(self) -> Net: ...
    def play(self, board: Board, rate: float) -> int: ...
