from typing import final

from ..budget import Budget
from .tt import TranspositionTable

@final
class CoarseGame:
    def __new__(cls, table: TranspositionTable, budget: Budget) -> CoarseGame: ...
