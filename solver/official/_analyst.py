"""Verdicts for many positions of one game, with one table."""

from regicide.engine._moves import Move
from regicide.engine._state import State, board_of
from regicide.solver._budget import Budget
from regicide.solver._limit import DEFAULT_MEMORY
from regicide.solver._solution import Verdict
from regicide.solver.official._inquiry import Inquiry
from regicide.solver.official._lines import replayed
from regicide.solver.official._workshop import Workshop


class Analyst:
    """Answers for `state` and for positions that play from it leads to, and for no others.

    What one question proves lost is kept for the next. The same questions in the same order get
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
        or this question's `nodes` of it, ran out. With either of those the line is the best seen.
        """
        board = board_of(state)
        with budget.part(nodes) as part:
            allowed = state.flips_left if flips is None else flips
            inquiry = Inquiry(self._workshop, part, board, allowed, turns)
            verdict = inquiry.settle()
        return verdict, replayed(board, inquiry.line, inquiry.enemies).moves
