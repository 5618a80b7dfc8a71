"""The lengths of a survey's winning lines, and how many of them are proved the fewest turns."""

from collections import Counter

from .records import Outcome


class Lengths:
    def __init__(self) -> None:
        self.gaps = 0  # The turns above the bound, over all the lines.
        self.open_seeds: list[int] = []
        self._lines: Counter[tuple[int, bool]] = Counter()

    def add(self, win: Outcome, most_listed: int) -> None:
        self._lines[win.turns, win.optimal] += 1
        self.gaps += win.turns - win.least_turns
        if not win.optimal and len(self.open_seeds) < most_listed:
            self.open_seeds.append(win.seed)

    @property
    def counts(self) -> dict[int, tuple[int, int]]:
        lengths = sorted({turns for turns, _ in self._lines})
        return {turns: (self._lines[turns, True], self._lines[turns, False]) for turns in lengths}
