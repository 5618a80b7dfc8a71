from typing import final

from ...engine.core.board import Board
from ..nets.network import Net

@final
class Learner:
    loss_scale: float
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
