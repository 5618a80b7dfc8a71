from typing import final

from ...engine.core.board import Board
from ..nets.small_net import SmallNet

@final
class SmallLearner:
    def __new__(cls, turn_discount: float) -> SmallLearner: ...
    @property
    def net(self) -> SmallNet: ...
    def play(self, board: Board, rate: float, consolation: float) -> int: ...
