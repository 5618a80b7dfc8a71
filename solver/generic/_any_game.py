"""The judge of a game that is known only by `GameState`."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from regicide.solver._solution import Bounds, Goal, Verdict
from regicide.solver.generic._allowance import Allowance, Exhausted
from regicide.solver.generic._atlas import Atlas
from regicide.solver.generic._calls import (
    FLIP,
    NO_WIN,
    after,
    bound_of,
    checked_win,
    replay,
    turns_in,
)
from regicide.solver.generic._judge import Claim, Finder, Judge, Line
from regicide.solver.generic._room import Room
from regicide.solver.generic._searches import BestFirst, DepthFirst, Question

_POSITIONS_A_TURN = 16
# Of the room: for answers kept from one question to the next, for searches, and for the
# depth-first search while the other runs too.
_SHARE_REMEMBERED, _SHARE_SEARCHING, _SHARE_DIVING = 0.15, 0.85, 0.15


class AnyGameJudge(Judge):
    def __init__(self, root: Any, allowance: Allowance) -> None:
        super().__init__(allowance)
        self._room = Room(allowance.memory, root)
        self._lost: set[Any] = set()
        self._winning_moves: dict[Any, Any] = {}

    def find(self, state: Any, flips: int | None = None, turns: int | None = None) -> Line | None:
        for claim in self.claims(state, Goal.WIN, turns):
            return claim.line if claim.verdict is Verdict.WINNABLE else None
        raise Exhausted

    def for_all_lines(self, root: Any, turns: int | None, known: Line) -> Finder:
        return Atlas(self._question(root, turns), known, self.allowance)

    def claims(self, state: Any, goal: Goal, turns: int | None = None) -> Iterator[Claim]:
        bound = bound_of(state)
        if bound == NO_WIN or (turns is not None and turns_in(bound) > turns):
            yield Claim(Verdict.UNWINNABLE, optimal=True)
            return
        question = self._question(state, turns)
        best_first = BestFirst(question, _SHARE_SEARCHING - _SHARE_DIVING)
        sweep = best_first.run()
        line = self._first_win(question, goal, best_first, sweep)
        if line is None:
            yield Claim(Verdict.UNWINNABLE, optimal=True)
            return
        weight = checked_win(state, line)
        self._remember_win(state, line)
        claim = _winnable(line, weight, best_first.at_least)
        yield claim
        better = self._better(question, best_first, sweep, line, weight)
        while not _meets(goal, claim, weight) and (found := next(better, None)):
            if found[1] < weight:
                checked_win(state, found[0])
            line, weight, at_least = found
            if (improved := _winnable(line, weight, at_least)) != claim:
                yield (claim := improved)

    def _question(self, root: Any, turns: int | None) -> Question:
        return Question(root, turns, self._room, self.allowance.spend, self._lost)

    def _first_win(
        self, question: Question, goal: Goal, best_first: BestFirst, sweep: Iterator[None]
    ) -> Line | None:
        """The searches take turns: one can sink into an endless branch, the other drown in a wide
        game. The one that suits the goal gets most."""
        any_length = question.turns is None
        dives, sweeps = (3, 1) if any_length and goal is not Goal.SHORTEST else (1, 3)
        won = self._winning_moves if any_length else ()
        for share in (_SHARE_DIVING, _SHARE_SEARCHING):
            depth_first = DepthFirst(question, share, won=won)
            dive = depth_first.run()
            diving = sweeping = True
            while diving or sweeping:
                if not (sweeping := _advance(sweep, sweeps)):
                    depth_first.share = _SHARE_SEARCHING if diving else depth_first.share
                if best_first.line is not None:
                    return best_first.line
                if best_first.complete:
                    self._remember_loss(question, best_first.seen)
                    return None
                if not (diving := _advance(dive, dives)):
                    best_first.share = _SHARE_SEARCHING
                if depth_first.line is not None:
                    return self._continued(question.root, depth_first.line)
                if depth_first.complete:
                    self._remember_loss(question, depth_first.seen)
                    return None
            if depth_first.share == _SHARE_SEARCHING:
                break
        raise Exhausted

    def _better(
        self,
        question: Question,
        best_first: BestFirst,
        sweep: Iterator[None],
        line: Line,
        weight: int,
    ) -> Iterator[tuple[Line, int, int]]:
        """The best line so far, its weight, and a bound, as the search goes on."""
        best_first.below, best_first.line, best_first.share = weight, line, _SHARE_SEARCHING
        at_least = best_first.at_least
        sweeping = True
        while sweeping:
            sweeping = _advance(sweep, 1)
            line, weight, at_least = best_first.line, best_first.below, best_first.at_least
            yield line, weight, at_least
        # Out of room: deepen step by step instead, which needs no table.
        while at_least < weight:
            depth_first = DepthFirst(question, _SHARE_SEARCHING, below=at_least + 1)
            for _ in depth_first.run():
                pass
            if depth_first.line is not None:
                line, weight = depth_first.line, at_least
            elif depth_first.complete:
                at_least = depth_first.least_cut
            else:
                raise Exhausted
            yield line, weight, at_least

    def _spare_room(self) -> int:
        kept = len(self._lost) + len(self._winning_moves)
        return max(0, int(self._room.states * _SHARE_REMEMBERED) - kept)

    def _remember_loss(self, question: Question, seen: dict[Any, Any]) -> None:
        if question.turns is None:
            self._lost.update(islice(seen, self._spare_room()))

    def _remember_win(self, state: Any, line: Line) -> None:
        """Each move leads to a state that was entered earlier, so following them ends."""
        if len(line) <= self._spare_room():
            steps = []
            for move in line:
                steps.append((state, move))
                state = after(state, move)
            for state, move in reversed(steps):
                self._winning_moves.setdefault(state, move)

    def _continued(self, root: Any, start: Line) -> Line:
        line, state = list(start), replay(root, start)[0]
        while state in self._winning_moves:
            line.append(self._winning_moves[state])
            state = after(state, line[-1])
        return tuple(line)


def _advance(search: Iterator[None], turns: int) -> bool:
    """Whether the search has more to do."""
    wanted = turns * _POSITIONS_A_TURN
    return sum(1 for _ in islice(search, wanted)) == wanted


def _meets(goal: Goal, claim: Claim, weight: int) -> bool:
    """The shortest line is not reached until the search ends: it has the fewest free moves too."""
    fewest_flips = claim.at_least is not None and claim.at_least.flips == weight // FLIP
    return goal is Goal.WIN or (goal is Goal.MEDAL and fewest_flips)


def _winnable(line: Line, weight: int, at_least: int) -> Claim:
    at_least = min(at_least, weight)
    same_flips = at_least // FLIP == weight // FLIP
    bounds = Bounds(at_least // FLIP, turns_in(at_least) if same_flips else 0)
    return Claim(Verdict.WINNABLE, line, bounds, same_flips and bounds.turns == turns_in(weight))
