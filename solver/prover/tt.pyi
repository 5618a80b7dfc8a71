from typing import final

@final
class TranspositionTable:
    def __new__(cls, size: int) -> TranspositionTable: ...
