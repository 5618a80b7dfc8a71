from typing import final

from ...engine.core.board import Board
from ..fair.network import FairNet

@final
class Learner:
    rate: float
    trace: float
    shaping: float
    def __new__(cls, start: FairNet | None = None) -> Learner: ...
    @property
    def net(self) -> FairNet: ...
    def publish(self, share: float) -> None: ...
    def play(self, board: Board) -> bool: ...
