"""The results of self-play."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ...engine.base import Status
from ...engine.game import Game
from ...engine.official.state import State
from ...engine.official.variant import MEDALS, OFFICIAL
from ...engine.text import counted
from ...engine.variants import table_text
from ..shares import Share
from .rows import Row
from .seed_ranges import cover, range_text, ranges_text


@dataclass
class Score:
    """How many games of self-play were won, and with which medals."""

    solo: bool
    games: int = 0
    medals: Counter[str] = field(default_factory=Counter)
    table: dict[str, Any] = field(default_factory=dict)
    """This and the rest are known only of games that were read from files."""
    seeds: list[range] = field(default_factory=list)
    torn: list[str] = field(default_factory=list)

    @property
    def wins(self) -> int:
        return self.medals.total()

    def add(self, end: State, seed: str | None = None) -> None:
        if seed and seed.isascii() and seed.isdigit():
            cover(self.seeds, int(seed))
        self.games += 1
        self.medals[MEDALS[end.flips]] += end.status is Status.WON

    @property
    def heading(self) -> str:
        games = counted(self.games, "game") + ranges_text(self.seeds)
        return f"{games}, {table_text(OFFICIAL.name, self.table)}"

    @property
    def shares(self) -> dict[str, Share]:
        medals = {medal: self.medals[medal] for medal in MEDALS} if self.solo else {}
        return {name: Share(n, 0, self.games) for name, n in {"won": self.wins, **medals}.items()}

    def row(self, game: Game[State]) -> Row:
        end, is_won = game.state, game.state.status is Status.WON
        return {
            "seed": game.seed,
            "rules": game.rules,
            **self.table,
            "status": end.status.value,
            "medal": MEDALS[end.flips] if is_won and self.solo else None,
            "flips": end.flips,
            "turns": sum(move.is_turn for move in game.moves),
            "defeated": game.start.enemies - end.enemies,
        }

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
            **(
                {"seeds": [*map(range_text, self.seeds)], "settings": self.table}
                if self.table
                else {}
            ),
        }
