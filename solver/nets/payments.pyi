from collections.abc import Callable, Sequence
from typing import final

from typing_extensions import disjoint_base

@disjoint_base
class Payments: ...

@final
class PaymentsFrom(Payments):
    def __init__(self, source: Callable[[int, int, bool], Sequence[int]]) -> None: ...
