"""Endgames: the frozen player reaches them, the frozen prover accepts them, and odds grade them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ...engine.core.board import Board
from ...engine.official.state import State, board_of
from ..edition1.found import Deals
from ..edition1.player import Player
from ._prover import Prover
from .plays import Line, after, boards_of, cards_of, chance_of, cost_of, is_greedy
from .themes import Point, points_of

WIDTH, NOISE = 6, 300  # Of the player that reaches the positions.
VARIATIONS, VARIATION_WIDTH = 8, 2
FINISHING_WIDTHS = (16, 128)  # Of the beams that go on to win the game.
MOST_LINES = 200  # Wins, which differ only in their payments.
# Most positions have no win or many, which searches that try only the cheapest few payments soon
# show. Each is (payments, nodes). The last tries every payment, and it alone proves.
SIEVES = ((3, 2_000), (8, 10_000), (0, 200_000))
GAME_NODES, VARIATION_NODES = 4_000, 1_000  # What playing counts for.
STAGE_NODES = 40_000_000


class Grade(NamedTuple):
    turns: tuple[int, ...]
    lowest_odds: int
    highest_odds: int
    patience: int
    """How many endgames of the grade to pass over for want of the day's theme."""


GRADES = (
    Grade((3,), 1, 40, 16),
    Grade((3,), 60, 150, 16),
    Grade((4,), 220, 700, 6),
    Grade((5,), 900, 9_000, 2),
    Grade((5,), 12_000, 10**100, 2),
)


class Brief(NamedTuple):
    """What a day asks for."""

    grade: int
    rank: int
    """Of the first enemy: 0 for Jacks, 1 for Queens, 2 for Kings."""
    themes: Sequence[str]
    """The main theme is one of these, the earlier the better."""
    resting: int
    """As a mask, the cards that may not be in the last play."""


@dataclass(frozen=True)
class Endgame:
    """The position that `lead_in` reaches from a seed's deal. Moves are in compiled form."""

    seed: int
    lead_in: Line
    defeat: int
    line: Line
    points: dict[str, Point]
    odds: int
    rest: Line
    """It wins the game from the end of `line`."""

    def theme_among(self, themes: Sequence[str]) -> str:
        return next(theme for theme in themes if theme in self.points)


class Search:
    """For one day's endgame. `seen` gathers the themes of all that it comes across."""

    def __init__(self, deals: Deals[State], brief: Brief) -> None:
        self._deals, self._brief, self._grade = deals, brief, GRADES[brief.grade - 1]
        self._prover, self._player = Prover(), Player(WIDTH, NOISE)
        self._variator = Player(VARIATION_WIDTH, NOISE)
        self._nodes = 0
        self.seen: set[str] = set()

    def best(self) -> Endgame | None:
        """The grade matters most, then the theme. A table that gives little gets the nearest."""
        brief, grade = self._brief, self._grade
        best: tuple[tuple[Fraction, int], Endgame] | None = None
        passed = 0
        stages = ((brief.rank,), grade.turns), ((0, 1, 2), grade.turns), ((0, 1, 2), (3, 4))
        for ranks, turns in stages:
            for seed, lead_in, board, defeat, lines in self._candidates(ranks, turns):
                line = min(lines, key=lambda line: (sum(map(cost_of, line)), line))
                points = points_of(board, line, lines)
                self.seen.update(points)
                wanted = [place for place, theme in enumerate(brief.themes) if theme in points]
                if not wanted or cards_of(line[-1]) & brief.resting:
                    continue
                odds = int(1 / chance_of(board, lines))
                miss = max(Fraction(grade.lowest_odds, odds), Fraction(odds, grade.highest_odds))
                flaws = max(miss, Fraction(1)), wanted[0]
                passed += miss <= 1
                is_better = not best or flaws < best[0]
                if (
                    is_better
                    and (rest := winning_line(after(board, *line), FINISHING_WIDTHS)) is not None
                ):
                    best = flaws, Endgame(seed, lead_in, defeat, line, points, odds, rest)
                if best and best[0][0] == 1 and (not best[0][1] or passed >= grade.patience):
                    return best[1]
            if best and best[0][0] == 1:
                break
        return best[1] if best else None

    def _candidates(
        self, ranks: Sequence[int], lengths: Sequence[int]
    ) -> Iterator[tuple[int, Line, Board, int, list[Line]]]:
        self._nodes = STAGE_NODES
        for seed, state in self._deals:
            fewest_cards = min(3, state.options.hand_size)
            for lead_in, board in self._positions(board_of(state), ranks):
                if board.hands[board.seat].bit_count() < fewest_cards:
                    continue
                for turns in lengths:
                    for defeat in range(2, min(board.enemies + 1, turns)):
                        if lines := self._only_wins(board, defeat, turns):
                            yield seed, lead_in, board, defeat, lines
            if self._nodes <= 0:
                return

    def _positions(self, start: Board, ranks: Sequence[int]) -> Iterator[tuple[Line, Board]]:
        """Those of one good game, and of weaker ones that leave it at the first enemy of a rank."""
        game, _ = self._player.play(start, 0)
        self._nodes -= GAME_NODES
        seen: set[object] = set()
        for fork, at_fork in enumerate(boards_of(start, game)):
            rank, place = divmod(12 - at_fork.enemies, 4)
            if place or rank not in ranks or rank in seen:
                continue
            seen.add(rank)
            for variation in range(VARIATIONS + 1):
                line = self._variator.play(at_fork, variation)[0] if variation else game[fork:]
                self._nodes -= VARIATION_NODES
                for made, board in enumerate(boards_of(at_fork, line)):
                    if board.enemies <= at_fork.enemies - 4:
                        break
                    if not board.paying and (identity := board.identity()) not in seen:
                        seen.add(identity)
                        yield game[:fork] + line[:made], board

    def _only_wins(self, board: Board, defeat: int, turns: int) -> list[Line] | None:
        """Every win, if they make a puzzle."""
        prover = self._prover
        for payments, nodes in SIEVES:
            prover.nodes = nodes
            lines = prover.wins(board, board.enemies - defeat, turns, MOST_LINES, payments)
            self._nodes -= nodes - prover.nodes
            if not lines:
                return None
            for line in lines:
                if after(board, *line).drew_healed or all(
                    map(is_greedy, boards_of(board, line), line)
                ):
                    return None
        return lines


def winning_line(board: Board, widths: Sequence[int]) -> Line | None:
    """To the end of the game. None if the beams find none."""
    for width in widths:
        line, enemies = Player(width, 0).play(board, 0)
        if not enemies:
            return line
    return None


def comes_within(board: Board, left: int, spare: int, turns: int) -> bool | None:
    """Whether `turns` turns can leave `left` enemies, but for `spare` damage. None is unknown."""
    prover = Prover()
    prover.nodes = 2_000_000
    return prover.reaches(board, left, spare, turns)
