from typing import final

from ...engine.hidden.view import View
from .network import FairNet

SURE: int

@final
class Rollouts:
    def __new__(cls, net: FairNet, view: View) -> Rollouts: ...
    @property
    def nodes(self) -> int: ...
    def priors(self, moves: list[int], deals: int) -> list[int]: ...
    def trials(self, moves: list[int], deals: int, horizon: int) -> list[list[int]]: ...
