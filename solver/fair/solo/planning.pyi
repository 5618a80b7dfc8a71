from collections.abc import Sequence
from typing import final

from ....engine.hidden.view import View
from ..deals import Deals
from .value_net import SoloNet

@final
class SoloRollouts(Deals):
    def __init__(
        self, net: SoloNet, view: View, weights: Sequence[int], looks_ahead: bool = ...
    ) -> None: ...
    def plans(self, moves: list[int]) -> list[tuple[tuple[int, ...], tuple[int, ...]]]: ...
    def trials(self, plans: list[tuple[int, ...]], deals: int) -> list[list[tuple[int, ...]]]: ...
