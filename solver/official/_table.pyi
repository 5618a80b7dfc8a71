from typing import final

@final
class Table:
    def __new__(cls, size: int) -> Table: ...
