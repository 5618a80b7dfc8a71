from collections.abc import Container
from typing import Any, final

from ..budget import Budget
from .memory import MemoryEstimate

@final
class SearchContext:
    def __init__(
        self,
        root: Any,
        turns: int | None,
        memory: MemoryEstimate,
        budget: Budget,
        lost: Container[Any] = (),
    ) -> None: ...
    def steps(self, state: Any, cost: int) -> list[tuple[Any, Any, int, int]]: ...
    @property
    def root(self) -> Any: ...
    @property
    def turns(self) -> int | None: ...
    @property
    def memory(self) -> MemoryEstimate: ...
    @property
    def lost(self) -> Container[Any]: ...
    @property
    def moves_made(self) -> int: ...
