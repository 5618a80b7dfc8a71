"""What can be proved of a position whatever its heals give: a win, or that there is none."""

from collections.abc import Sequence
from functools import cached_property

from ...engine.cards import to_mask
from ...engine.official.moves import Move, decode, encode
from ...engine.official.state import State, board_of
from ..budget import Budget
from ..nets.shipped import win_net
from ..prover.heals import HealSearch
from ..prover.problem import Problem
from ..prover.tt import TranspositionTable
from .known_order import KnownOrderRollouts

_TABLE_SHARE = 0.3  # Of the memory limit. A search of one shuffle may run beside this one.
_LAST_ENEMIES = 4  # Before these, the cards seldom last without healed ones.
_BRIEF_NODES = 5_000


class EveryShuffle:
    """A win leaves `target` enemies. Flips are counted from `state`."""

    def __init__(self, state: State, budget: Budget, target: int = 0) -> None:
        self._state, self._board = state, board_of(state)
        self._budget, self._target = budget, target

    def refutes(self, flips: int, turns: int | None = None) -> bool:
        """Whether it is proved that nothing wins, even if the player chooses what heals give."""
        return self._search(flips, chosen=True).run(turns) is False

    def sure_win(
        self, flips: int, turns: int | None = None, briefly: bool = False
    ) -> tuple[Move, ...] | None:
        """A replayed win that neither plays nor pays a healed card, if one is found."""
        is_late = self._state.enemies - self._target <= _LAST_ENEMIES
        codes = None
        if turns is None and not self._target:
            codes = self._by_beam(flips, (32 if is_late else 2) * (1 if briefly else 4))
        if codes is None and (is_late or not briefly):
            search = self._search(flips, chosen=False)
            with self._budget.at_most(_BRIEF_NODES if briefly else self._budget.nodes_left):
                codes = search.line if search.run(turns) else None
        if codes is None:
            return None
        if not wins_any_shuffle(self._state, line := tuple(map(decode, codes)), self._target):
            raise RuntimeError("a sure win does not replay; please report this bug")
        return line

    @cached_property
    def _table(self) -> TranspositionTable:
        return TranspositionTable(int(min(self._budget.memory, 1_024) * _TABLE_SHARE * 2**20))

    def _search(self, flips: int, chosen: bool) -> HealSearch:
        problem = Problem(self._board, flips, self._target)
        return HealSearch(problem, self._table, self._budget, chosen)

    def _by_beam(self, flips: int, width: int) -> list[int] | None:
        net = win_net(self._state.players)
        beam = KnownOrderRollouts(net, self._state)
        codes = beam.sure_win(self._state.flips + flips, width)
        self._budget.charge(beam.nodes)
        return codes


def wins_any_shuffle(state: State, line: Sequence[Move], target: int = 0) -> bool:
    """Whether the line is legal, gets down to `target` enemies, and uses no card that it heals."""
    board, healed = board_of(state), 0
    for move in line:
        after = board.after(encode(move))
        if after is None or to_mask(move.cards) & healed:
            return False
        board, healed = after, healed | board.discard & ~after.discard
    return board.enemies <= target
