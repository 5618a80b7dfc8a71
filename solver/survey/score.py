"""The results of self-play."""

import os
from collections import Counter
from dataclasses import dataclass, field
from typing import TextIO

from ...engine.base import Status
from ...engine.errors import OptionError
from ...engine.official.state import State
from ...engine.official.variant import MEDALS
from .shares import Share


@dataclass
class Score:
    solo: bool
    games: int = 0
    medals: Counter[str] = field(default_factory=Counter)

    @property
    def wins(self) -> int:
        return self.medals.total()

    def add(self, end: State) -> None:
        self.games += 1
        self.medals[MEDALS[end.flips]] += end.status is Status.WON

    def interval(self, count: int) -> tuple[float, float]:
        """95% bounds on the share that `count` of the games stands for."""
        return Share(count, 0, self.games).interval

    def to_dict(self) -> dict[str, object]:
        medals = {medal: self.medals[medal] for medal in MEDALS}
        solo = {**medals, "gold_interval": self.interval(medals["gold"])} if self.solo else {}
        return {
            "games": self.games,
            "wins": self.wins,
            "interval": self.interval(self.wins),
            **solo,
        }


def open_game_log(path: str) -> TextIO:
    """Replaces the games of an earlier run, but no other file."""
    if os.path.isfile(path):
        with open(path, "rb") as file:
            line = file.readline(1 << 16)
        if line and not (
            line.startswith(b'{"format"') and b'"seed"' in line and b'"moves"' in line
        ):
            raise OptionError(f"{path} holds something other than self-play; give another name")
    return open(path, "w", encoding="utf-8", newline="\n")
