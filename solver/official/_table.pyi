from typing import final

@final
class Table:
    def __init__(self, size: int) -> None: ...
