from typing import final

from ...engine.core.board import Board
from ..fair.network import TeamNet

@final
class TeamLearner:
    rate: float
    trace: float
    shaping: float
    def __new__(cls, start: TeamNet | None = None) -> TeamLearner: ...
    @property
    def net(self) -> TeamNet: ...
    def publish(self, share: float) -> None: ...
    def play(self, board: Board) -> bool: ...
