from typing import final

from ..budget import Budget
from ..nets.small_net import SmallNet
from ..prover.problem import Problem

BYTES_PER_POSITION: int

@final
class GreedySearch:
    def __init__(
        self,
        problem: Problem,
        net: SmallNet,
        budget: Budget,
        positions: int,
        noise: int = 0,
        seed: int = 0,
        wall: int = 0,
    ) -> None: ...
    def run(self) -> bool: ...
    @property
    def line(self) -> list[int]: ...
    @property
    def fewest_enemies(self) -> int: ...
