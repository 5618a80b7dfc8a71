"""What the searches of one game share: the table, the nets, and the memory limit."""

from collections.abc import Callable, Sequence
from functools import cached_property

from ...engine.errors import OptionError
from ..nets.movepick import MovePicker
from ..nets.payments import Payments
from ..nets.shipped import load_net
from ..prover.tt import TranspositionTable
from .beam import BYTES_PER_WIDTH

PlanCompleter = Callable[[Sequence[int]], list[int] | None]
"""Chooses the payments for a sequence of plays. Both are move codes."""

_MEGABYTE = 1 << 20
_WIDEST_BEAM = 1 << 24  # A beam counts its pointers in 32 bits.
# Of the memory limit. The rest is for move lists.
_TABLE_SHARE, _BEAM_SHARE = 0.65, 0.3
# In a net's score, where 1 is 16,384: how far a play's payments are taken to differ.
_WIN_MARGIN, _LENGTH_MARGIN = 300, 300


class Workshop:
    """For positions of one game only, and for one thread at a time."""

    def __init__(
        self,
        players: int,
        memory: int,
        payments: Payments | None = None,
        complete_plan: PlanCompleter | None = None,
    ) -> None:
        self.complete_plan = complete_plan
        self._seating = "solo" if players == 1 else "team"
        self._memory = memory
        self._payments = payments or Payments()
        self.spare_bytes = int(memory * _MEGABYTE * _BEAM_SHARE)
        self.widest_beam = min(self.spare_bytes // BYTES_PER_WIDTH, _WIDEST_BEAM)

    @cached_property
    def table(self) -> TranspositionTable:
        try:
            return TranspositionTable(int(self._memory * _MEGABYTE * _TABLE_SHARE))
        except MemoryError:
            raise OptionError(f"memory of {self._memory:,} MB is more than is free") from None

    @cached_property
    def win_picker(self) -> MovePicker:
        """Ranks turns by how likely they are to lead to a win."""
        return MovePicker(load_net(f"win-{self._seating}"), self._payments, _WIN_MARGIN)

    @cached_property
    def length_picker(self) -> MovePicker:
        """Ranks turns by how soon they are likely to lead to a win."""
        return MovePicker(load_net(f"length-{self._seating}"), self._payments, _LENGTH_MARGIN)
