from typing import final

from ...engine.core.board import Board
from ..fair.solo.value_net import SoloNet

@final
class SoloLearner:
    rate: float
    shaping: float
    searched: int
    @property
    def net(self) -> SoloNet: ...
    def publish(self, share: float) -> None: ...
    def play(
        self, board: Board, gold_weight: int, unseen_heals: bool, careless: bool
    ) -> int | None: ...
