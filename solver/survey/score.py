"""The results of self-play."""

from collections import Counter
from dataclasses import dataclass, field

from ...engine.base import Status
from ...engine.official.state import State
from ...engine.official.variant import MEDALS
from .shares import Share


@dataclass
class Score:
    """How many games of self-play were won, and with which medals."""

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
        """As the command writes it with `--json`."""
        medals = {medal: self.medals[medal] for medal in MEDALS}
        solo = {**medals, "gold_interval": self.interval(medals["gold"])} if self.solo else {}
        return {
            "games": self.games,
            "wins": self.wins,
            "interval": self.interval(self.wins),
            **solo,
        }
