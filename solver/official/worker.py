"""What the searches of one game share, and what each thread that runs them must own."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from ...engine.cards import DECK, Card, to_mask
from ...engine.core.board import Board
from ...engine.errors import OptionError
from ..budget import Budget
from ..nets.movepick import MovePicker
from ..nets.payments import Payments
from ..nets.shipped import load_net, load_small_net
from ..prover.coarse import CoarseGame
from ..prover.dfs import DepthFirstSearch
from ..prover.drought import DroughtSearch
from ..prover.lazy import MOST_TURNS, LazySearch
from ..prover.problem import Problem
from ..prover.tt import TranspositionTable
from .beam import BYTES_PER_WIDTH
from .greedy import BYTES_PER_POSITION, GreedySearch

Search = DepthFirstSearch | LazySearch

_WIDEST_BEAM = 1 << 24  # Beams and the greedy search count their places in 32 bits.
# Of the memory limit. The rest is for move lists.
_TABLE_SHARE, _COARSE_SHARE, _BEAM_SHARE = 0.65, 0.04, 0.28
_MARGIN = 300  # How far the payments of one play may differ in score, where 1 is 16,384.


class PaymentModel(Protocol):
    """Chooses payments in place of the compiled rules. Moves are codes."""

    def payments(self) -> Payments: ...

    def complete(self, moves: Sequence[int]) -> list[int] | None: ...


class Shared:
    """The tables and the choice of nets, for the positions of one game."""

    def __init__(self, players: int, megabytes: int, threads: int = 1) -> None:
        self.seating, self._megabytes = "solo" if players == 1 else "team", megabytes
        self.threads = threads
        self.spare_bytes = int((megabytes << 20) * _BEAM_SHARE)

    @cached_property
    def table(self) -> TranspositionTable:
        """What the complete searches have proved."""
        return self._new_table(_TABLE_SHARE)

    @cached_property
    def coarse_table(self) -> TranspositionTable:
        return self._new_table(_COARSE_SHARE)

    @property
    def untouched_bytes(self) -> int:
        """Of the table's share."""
        return int((self._megabytes << 20) * _TABLE_SHARE) - self.table.size_in_use

    def _new_table(self, share: float) -> TranspositionTable:
        try:
            table = TranspositionTable(int((self._megabytes << 20) * share))
        except MemoryError:
            raise OptionError(f"memory of {self._megabytes:,} MB is more than is free") from None
        if self.threads > 1:
            table.share()
        return table


class Worker:
    """One thread's count of nodes and its move buffers. See `OfficialSolver` for `is_greedy`."""

    def __init__(
        self,
        shared: Shared,
        budget: Budget,
        model: PaymentModel | None = None,
        thread: int = 0,
        is_greedy: bool = False,
    ) -> None:
        self.shared, self.budget, self.model, self.thread = shared, budget, model, thread
        self._drought: tuple[Board, DroughtSearch, int] | None = None
        width = shared.spare_bytes // shared.threads // BYTES_PER_WIDTH
        self.is_greedy = is_greedy and not model
        self.widest_beam = max(1, min(width, _WIDEST_BEAM))

    @cached_property
    def win_picker(self) -> MovePicker:
        """Ranks turns by how likely they are to lead to a win."""
        return self._picker("win", DECK)

    @cached_property
    def length_picker(self) -> MovePicker:
        """Ranks turns by how soon they are likely to lead to a win."""
        # A team's beam would fill up with lines that differ only in which low cards were paid.
        telling = DECK if self.shared.seating == "solo" else (*DECK[:4], *DECK[36:])
        return self._picker("length", telling)

    @cached_property
    def coarse(self) -> CoarseGame:
        return CoarseGame(self.shared.coarse_table, self.budget)

    def greedy_search(
        self, problem: Problem, positions: int, noise: int, seed: int, wall: int
    ) -> GreedySearch:
        net = load_small_net(f"small-{self.shared.seating}")
        positions = min(positions, self.shared.spare_bytes // BYTES_PER_POSITION, _WIDEST_BEAM)
        return GreedySearch(problem, net, self.budget, positions, noise, seed, wall)

    def drought_search(self, board: Board, to_the_end: bool) -> DroughtSearch:
        """The same as before, for the same `board`: one search answers for every target.

        One that goes on `to_the_end` may need more than its share of the memory. It then starts
        again with what the table has not touched, and gives that back before the table can.
        """
        memory = self.shared.spare_bytes
        if self._drought and self._drought[0] is board:
            _, search, had = self._drought
            memory = self.shared.untouched_bytes
            if not (search.lacks_memory and to_the_end and had < memory):
                return search
        self._drought = None  # Its memory is needed.
        self._drought = board, DroughtSearch(Problem(board, 0), self.budget, memory), memory
        return self._drought[1]

    def lazy_search(self, problem: Problem) -> LazySearch:
        return LazySearch(problem, self.shared.table, self.coarse, self.thread)

    def new_search(self, problem: Problem, turns: int | None, seed: int = 0) -> Search:
        """The complete search that suits a question about `turns`."""
        if turns is not None and turns <= MOST_TURNS:
            return self.lazy_search(problem)
        picker = self.win_picker if turns is None else self.length_picker
        return DepthFirstSearch(problem, self.shared.table, self.budget, picker, seed, self.thread)

    def _picker(self, net: str, telling: Sequence[Card]) -> MovePicker:
        payments = self.model.payments() if self.model else Payments()
        weights = load_net(f"{net}-{self.shared.seating}")
        return MovePicker(weights, payments, _MARGIN, to_mask(telling))
