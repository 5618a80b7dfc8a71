from typing import final

from ..budget import Budget
from ..nets.movepick import MovePicker
from ..prover.lazy import LazySearch
from ..prover.problem import Problem

BYTES_PER_WIDTH: int

@final
class BeamSearch:
    def __init__(
        self,
        problem: Problem,
        picker: MovePicker,
        budget: Budget,
        width: int,
        noise: int = 0,
        seed: int = 0,
        finisher: LazySearch | None = None,
    ) -> None: ...
    def run(self, turns: int | None = None) -> bool: ...
    @property
    def line(self) -> list[int]: ...
    @property
    def fewest_enemies(self) -> int: ...
    @property
    def was_full(self) -> bool: ...
