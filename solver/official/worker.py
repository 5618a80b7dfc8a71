"""What the searches of one game share, and what each thread that runs them must own."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from ...engine.errors import OptionError
from ..budget import Budget
from ..nets.movepick import MovePicker
from ..nets.payments import Payments
from ..nets.shipped import load_net
from ..prover.tt import TranspositionTable
from .beam import BYTES_PER_WIDTH

_WIDEST_BEAM = 1 << 24  # A beam counts its back pointers in 32 bits.
_TABLE_SHARE, _BEAM_SHARE = 0.65, 0.3  # Of the memory limit. The rest is for move lists.
_MARGIN = 300  # How far the payments of one play may differ in score, where 1 is 16,384.


class PaymentModel(Protocol):
    """Chooses payments in place of the compiled rules. Moves are codes."""

    def payments(self) -> Payments: ...

    def complete(self, plays: Sequence[int]) -> list[int] | None: ...


class Shared:
    """The transposition table and the choice of nets, for the positions of one game."""

    def __init__(self, players: int, megabytes: int) -> None:
        self.seating, self._megabytes = "solo" if players == 1 else "team", megabytes
        self.spare_bytes = int((megabytes << 20) * _BEAM_SHARE)

    @cached_property
    def table(self) -> TranspositionTable:
        try:
            return TranspositionTable(int((self._megabytes << 20) * _TABLE_SHARE))
        except MemoryError:
            raise OptionError(f"memory of {self._megabytes:,} MB is more than is free") from None


class Worker:
    """One thread's count of nodes and its move buffers."""

    def __init__(self, shared: Shared, budget: Budget, model: PaymentModel | None = None) -> None:
        self.shared, self.budget, self.model = shared, budget, model
        self.widest_beam = min(shared.spare_bytes // BYTES_PER_WIDTH, _WIDEST_BEAM)

    @cached_property
    def win_picker(self) -> MovePicker:
        """Ranks turns by how likely they are to lead to a win."""
        return self._picker("win")

    @cached_property
    def length_picker(self) -> MovePicker:
        """Ranks turns by how soon they are likely to lead to a win."""
        return self._picker("length")

    def _picker(self, net: str) -> MovePicker:
        payments = self.model.payments() if self.model else Payments()
        return MovePicker(load_net(f"{net}-{self.shared.seating}"), payments, _MARGIN)
