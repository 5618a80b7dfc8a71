"""Verdicts for many positions of one game, with one table."""

from ...engine.official.moves import Move
from ...engine.official.state import State, board_of
from ..budget import Budget
from ..limit import DEFAULT_MEMORY
from ..solution import Verdict
from .incumbent import replayed
from .portfolio import Portfolio
from .workshop import Workshop


class Analyst:
    """Answers for `state` and for positions that play from it leads to, and for no others.

    What one problem proves lost is kept for the next. The same questions in the same order get
    the same answers.
    """

    def __init__(self, state: State, memory: int | None = None) -> None:
        self._workshop = Workshop(state.players, memory or DEFAULT_MEMORY)

    def find(
        self,
        state: State,
        budget: Budget,
        *,
        flips: int | None = None,
        turns: int | None = None,
        nodes: int | None = None,
    ) -> tuple[Verdict, tuple[Move, ...]]:
        """Look for a win with at most `flips` further flips and `turns` turns.

        WINNABLE comes with a replayed line. UNWINNABLE is a proof. UNKNOWN means that `budget`,
        or this problem's `nodes` of it, ran out. With either of those the line is the best seen.
        """
        board = board_of(state)
        with budget.part(nodes) as part:
            allowed = state.flips_left if flips is None else flips
            portfolio = Portfolio(self._workshop, part, board, allowed, turns)
            verdict = portfolio.settle()
        return verdict, replayed(board, portfolio.line, portfolio.enemies).moves
