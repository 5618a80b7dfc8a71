from typing import final

from regicide.solver._budget import Budget
from regicide.solver.official._question import Question
from regicide.solver.official._table import Table

@final
class RelaxedSearch:
    def __init__(self, question: Question, table: Table, budget: Budget) -> None: ...
    def propose(self, turns: int, wanted: int) -> list[list[int]]: ...
