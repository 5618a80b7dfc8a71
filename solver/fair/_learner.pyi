from typing import final

from regicide.engine._board import Board
from regicide.solver.fair._net import FairNet

@final
class Learner:
    rate: float
    trace: float
    consolation: float
    def __new__(cls, start: FairNet | None = None) -> Learner: ...
    @property
    def net(self) -> FairNet: ...
    def publish(self, share: float) -> None: ...
    def play(self, board: Board) -> bool: ...
