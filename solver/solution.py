"""What is asked of a search, and what it answers."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Generic, TypeVar

from .shares import Share

MoveT_co = TypeVar("MoveT_co", covariant=True)
Line = tuple[Any, ...]


class Goal(StrEnum):
    """Any win, a win with the fewest flips, or the optimal line: fewest flips, then turns."""

    WIN = "win"
    MEDAL = "medal"
    SHORTEST = "shortest"


class PaymentMethod(StrEnum):
    """What chooses the discards: compiled code, or the CP-SAT model."""

    NATIVE = "native"
    CP_SAT = "cp-sat"


class Verdict(StrEnum):
    """A replayed line wins; a complete search found none; or a limit was reached."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Bounds:
    """Proved lower bounds: on the flips of any win, and on the turns of any win that has no more
    flips than the solution's line."""

    flips: int
    turns: int


@dataclass(frozen=True)
class Stats:
    """What a search used."""

    nodes: int
    seconds: float


@dataclass(frozen=True)
class Tally:
    """How many deals got each verdict."""

    winnable: int = 0
    unwinnable: int = 0
    unknown: int = 0

    @property
    def share(self) -> float | None:
        """The winnable part of the deals that were decided. None if none was."""
        decided = self.winnable + self.unwinnable
        return self.winnable / decided if decided else None

    @property
    def interval(self) -> tuple[float, float]:
        """The share's 95% bounds. Undecided deals count against each end."""
        deals = self.winnable + self.unwinnable + self.unknown
        return Share(self.winnable, self.unknown, deals).interval


@dataclass(frozen=True)
class Solution(Generic[MoveT_co]):
    """The answer of `solve`. `flips`, `turns` and `defeated` count what `line` does."""

    verdict: Verdict
    line: tuple[MoveT_co, ...]
    """A win if the verdict is winnable; otherwise the line found that defeats the most enemies."""
    flips: int
    turns: int
    defeated: int
    at_least: Bounds | None
    """None unless the verdict is winnable."""
    optimal: bool
    """Whether it is proved that no line is better."""
    heal_proof: bool
    """Whether the line wins and draws no card that its own heals placed, so any shuffle will do."""
    stats: Stats
    lines: tuple[tuple[MoveT_co, ...], ...] | None = None
    """With `count`: winning lines that differ in their plays."""
    complete: bool | None = None
    """With `count`: whether it is proved that there are no others."""
    reshuffles: Tally | None = None
    """With `reshuffles`: the verdicts of the same cards under other keys."""
    heals: str = "known"
    """With `unknown`, the verdict, the line and the bounds hold for every shuffle."""

    def to_dict(self) -> dict[str, object]:
        """The solution as the command writes it with `--json`."""
        answer: dict[str, object] = {
            "verdict": self.verdict.value,
            "line": [*map(str, self.line)],
            "flips": self.flips,
            "turns": self.turns,
            "defeated": self.defeated,
            "at_least": self.at_least and dict(vars(self.at_least)),
            "optimal": self.optimal,
            "heal_proof": self.heal_proof,
            "stats": {"nodes": self.stats.nodes, "seconds": round(self.stats.seconds, 6)},
        }
        if self.lines is not None:
            answer["lines"] = [[str(move) for move in line] for line in self.lines]
            answer["complete"] = self.complete
        if self.reshuffles is not None:
            answer["reshuffles"] = asdict(self.reshuffles)
        if self.heals == "unknown":
            sure = float(self.verdict is Verdict.WINNABLE)
            tally = self.reshuffles if self.verdict is Verdict.UNKNOWN else None
            share, interval = (tally.share, tally.interval) if tally else (sure, (sure, sure))
            answer |= {"heals": self.heals, "share": share and round(share, 4)}
            answer["interval"] = [round(end, 4) for end in interval]
        return answer


def with_stats(solution: Solution[MoveT_co], nodes: int, seconds: float) -> Solution[MoveT_co]:
    """What `dataclasses.replace` gives, which would take a tenth of the time of an easy deal."""
    copy = object.__new__(type(solution))
    vars(copy).update(vars(solution), stats=Stats(nodes, seconds))
    return copy
