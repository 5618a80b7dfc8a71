from typing import final

from ...engine.hidden.view import View
from .deals import Deals
from .network import FairNet

SURE: int

@final
class TeamRollouts(Deals):
    def __init__(self, net: FairNet, view: View) -> None: ...
    def plans(self, moves: list[int]) -> list[tuple[tuple[int, ...], tuple[int, ...]]]: ...
    def trials(self, plans: list[tuple[int, ...]], deals: int) -> list[list[tuple[int, ...]]]: ...
