from typing import final

from regicide.solver._budget import Budget
from regicide.solver.nets._turns import TurnLister
from regicide.solver.official._question import Question

BYTES_PER_WIDTH: int

@final
class Beam:
    def __init__(
        self,
        question: Question,
        lister: TurnLister,
        budget: Budget,
        width: int,
        noise: int = 0,
        seed: int = 0,
    ) -> None: ...
    def run(self, turns: int | None = None) -> bool: ...
    @property
    def line(self) -> list[int]: ...
    @property
    def fewest_enemies(self) -> int: ...
    @property
    def was_full(self) -> bool: ...
