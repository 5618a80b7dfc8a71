"""What a survey found: counts, shares and their intervals, in memory that does not grow."""

from collections import Counter
from functools import cached_property

from ...engine.official.variant import MEDALS, OFFICIAL
from ...engine.text import counted, printable
from ...engine.variants import table_text
from ..limit import Limit
from ..shares import Share
from ..solution import Goal, Verdict
from .lengths import Lengths
from .records import (
    Outcome,
    Settings,
)
from .rows import Row
from .seed_ranges import cover, range_text, ranges_text

MAX_LISTED_SEEDS = 10_000

NOT_OF_THE_QUESTION = ("version", "first_seed", "with_line")
_NOT_OF_THE_TABLE = ("survey", "rules", "goal", "prove", *vars(Limit()))


class Summary:
    """What `summarise` and `run_survey` return: counts of deals, and shares with intervals."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings
        self.verdicts: Counter[Verdict] = Counter()
        self.seeds: list[range] = []
        """In order, with gaps between them."""
        self.listed: dict[Verdict, list[int]] = {Verdict.UNWINNABLE: [], Verdict.UNKNOWN: []}
        self.efforts: Counter[int] = Counter()
        """Deals, by the number of bits in their count of nodes."""
        self.torn: list[str] = []
        """The files whose last line was skipped."""
        self.latest: Outcome | None = None
        self._flips: Counter[tuple[int, int]] = Counter()
        self._turns = 0

    def add(self, outcome: Outcome) -> None:
        cover(self.seeds, outcome.seed)
        self.latest = outcome
        self.verdicts[outcome.verdict] += 1
        self.efforts[outcome.nodes.bit_length()] += 1
        if outcome.verdict is Verdict.WINNABLE:
            self._flips[min(outcome.least_flips, 3), min(outcome.flips, 3)] += 1
            self._turns += outcome.turns
            if (self.settings or {}).get("goal") == Goal.SHORTEST:
                self._lengths.add(outcome, MAX_LISTED_SEEDS)
        elif len(self.listed[outcome.verdict]) < MAX_LISTED_SEEDS:
            self.listed[outcome.verdict].append(outcome.seed)

    @cached_property
    def _lengths(self) -> Lengths:
        """Made when first used, since a summary that was pickled may have none."""
        return Lengths()

    @property
    def fewest_turns(self) -> dict[int, tuple[int, int]]:
        """For each length, the wins that are proved optimal and those left open.

        It is empty unless the goal is `shortest`.
        """
        return self._lengths.counts

    @property
    def mean_gap(self) -> float | None:
        """How far the winning lines are above their bounds, if the goal is `shortest`."""
        return self._lengths.gaps / self.winnable.sure if self.fewest_turns else None

    @property
    def open_seeds(self) -> list[int]:
        """Those whose winning line is not proved optimal, if the goal is `shortest`."""
        return sorted(self._lengths.open_seeds)

    @property
    def deals(self) -> int:
        return self.verdicts.total()

    @property
    def winnable(self) -> Share:
        return Share(self.verdicts[Verdict.WINNABLE], self.verdicts[Verdict.UNKNOWN], self.deals)

    @property
    def mean_turns(self) -> float | None:
        """Of the winning lines found."""
        return self._turns / self.winnable.sure if self.winnable.sure else None

    @property
    def medals(self) -> dict[str, Share]:
        """Deals by their best medal, if the survey looked for it."""
        settings = self.settings or {}
        if not self._has_medals or settings.get("goal") == Goal.WIN:
            return {}
        shares: dict[str, Share] = {}
        for flips, medal in enumerate(MEDALS):
            sure = self._flips[flips, flips]
            spanning = sum(n for (low, high), n in self._flips.items() if low <= flips <= high)
            allowed = settings.get("jesters") not in range(flips)
            unsure = spanning - sure + self.verdicts[Verdict.UNKNOWN]
            shares |= {medal: Share(sure, unsure, self.deals)} if allowed else {}
        return shares

    @property
    def heading(self) -> str:
        parts = [counted(self.deals, "deal") + ranges_text(self.seeds)]
        if settings := self.settings:
            parts += [
                table_text(str(settings.get("rules")), self._table),
                f"goal {settings.get('goal')}",
            ]
        return printable(", ".join(parts))

    @property
    def _table(self) -> Settings:
        asked = question_settings(self.settings or {})
        return {"players": 1, **{key: asked[key] for key in asked if key not in _NOT_OF_THE_TABLE}}

    def row(self, outcome: Outcome) -> Row:
        settings, is_won = self.settings or {}, outcome.verdict is Verdict.WINNABLE
        is_proved = is_won and outcome.least_flips == outcome.flips < len(MEDALS)
        found = {
            "goal": settings.get("goal"),
            "verdict": outcome.verdict.value,
            "medal": MEDALS[outcome.flips] if is_proved and self._has_medals else None,
            "flips": outcome.flips if is_won else None,
            "turns": outcome.turns if is_won else None,
            "defeated": outcome.defeated,
            "optimal": outcome.optimal,
            "nodes": outcome.nodes,
        }
        if settings.get("goal") == Goal.SHORTEST:
            found["at_least"] = outcome.least_turns if is_won else None
        table = self._table if self.settings else {"players": None}
        return {"seed": str(outcome.seed), "rules": settings.get("rules"), **table, **found}

    @property
    def _has_medals(self) -> bool:
        settings = self.settings or {}
        return settings.get("rules") == OFFICIAL.name and settings.get("players") == 1

    def to_dict(self) -> dict[str, object]:
        """As the command writes it with `--json`."""
        medals = {
            medal: {"deals": share.sure, "undecided": share.unsure, "interval": [*share.interval]}
            for medal, share in self.medals.items()
        }
        lengths = {
            "fewest_turns": [
                {"turns": turns, "optimal": optimal, "open": left_open}
                for turns, (optimal, left_open) in self.fewest_turns.items()
            ],
            "mean_gap": self.mean_gap,
            "open_seeds": [*map(str, self.open_seeds)],
        }
        return {
            "deals": self.deals,
            **{verdict.value: self.verdicts[verdict] for verdict in Verdict},
            "interval": [*self.winnable.interval],
            **({"medals": medals} if medals else {}),
            "mean_turns": self.mean_turns,
            **(lengths if self.fewest_turns else {}),
            "seeds": [range_text(seeds) for seeds in self.seeds],
            **{f"{name}_seeds": [*map(str, sorted(seeds))] for name, seeds in self.listed.items()},
            "settings": self.settings and question_settings(self.settings),
        }


def question_settings(settings: Settings) -> Settings:
    """The settings that files must share to be summarised together."""
    return {key: value for key, value in settings.items() if key not in NOT_OF_THE_QUESTION}
