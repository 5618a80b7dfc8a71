from typing import final

from regicide.solver._budget import Budget
from regicide.solver.nets._turns import TurnLister
from regicide.solver.official._question import Question
from regicide.solver.official._table import Table

@final
class Search:
    def __init__(
        self,
        question: Question,
        table: Table,
        lister: TurnLister,
        budget: Budget,
        seed: int = 0,
        pruned: bool = True,
    ) -> None: ...
    def run(self, turns: int | None = None) -> bool | None: ...
    @property
    def line(self) -> list[int]: ...
    @property
    def fewest_enemies(self) -> int: ...
