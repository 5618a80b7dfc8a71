from typing import final

from regicide.engine._view import View
from regicide.solver.fair._net import FairNet

SURE: int

@final
class Simulator:
    def __new__(cls, net: FairNet, view: View) -> Simulator: ...
    @property
    def nodes(self) -> int: ...
    def impressions(self, moves: list[int], deals: int) -> list[int]: ...
    def trials(self, moves: list[int], deals: int, horizon: int) -> list[list[int]]: ...
