from typing import final

from ...engine.hidden.view import View
from .deals import Deals
from .network import TeamNet

SURE: int

@final
class TeamRollouts(Deals):
    def __init__(self, net: TeamNet, view: View) -> None: ...
    def plans(self, moves: list[int]) -> list[tuple[tuple[int, ...], tuple[int, ...]]]: ...
    def trials(self, plans: list[tuple[int, ...]], deals: int) -> list[list[tuple[int, ...]]]: ...
