"""What a comparison of tables found: shares, and paired differences from the first table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...engine.text import counted
from ...engine.variants import table_text
from ..shares import Difference, Share
from .seed_ranges import range_text

TITLES = {
    "winnable": "Winnable",
    "gold": "Winnable with gold",
    "won": "Won by the fair player",
    "won_gold": "Won with gold by the fair player",
}
MEASURES = tuple(TITLES)


class Results(NamedTuple):
    """One seed at every table."""

    seed: int
    tables: list[dict[str, Any]]


class Comparison:
    """What `compare` returns. Tables are counted from 0, and each is set beside table 0.

    A measure is `winnable` or `gold` for the solver, and `won` or `won_gold` for the fair player.
    """

    def __init__(self, settings: dict[str, Any], varied: Sequence[Mapping[str, object]]) -> None:
        self.settings = settings
        self.varied = varied
        """For each table, the options that set it apart."""
        self.deals = 0
        """At each table."""
        self._pairs = [{measure: Counter[Any]() for measure in MEASURES} for _ in varied]

    def add(self, results: Results) -> None:
        self.deals += 1
        first = _measured(results.tables[0])
        for pairs, table in zip(self._pairs, results.tables, strict=True):
            for measure, found in _measured(table).items():
                pairs[measure][first.get(measure, "absent"), found] += 1

    @property
    def seeds(self) -> range:
        first = int(self.settings["first_seed"])
        return range(first, first + self.deals)

    @property
    def heading(self) -> str:
        """Such as `1,000 deals at each table (seeds 0..999), 2 players`."""
        changing, first = (
            {key for table in self.varied for key in table},
            self.settings["tables"][0],
        )
        shared = {key: value for key, value in first.items() if key not in changing}
        deals = f"{counted(self.deals, 'deal')} at each table (seeds {range_text(self.seeds)})"
        return ", ".join(filter(None, [deals, table_text(self.settings["rules"], shared)]))

    @property
    def names(self) -> list[str]:
        """Of the tables, such as `hand size 7`."""
        return [
            ", ".join(f"{key.replace('_', ' ')} {_word(value)}" for key, value in table.items())
            or "unchanged"
            for table in self.varied
        ]

    @property
    def measures(self) -> list[str]:
        """Those that some table has."""
        return [measure for measure in MEASURES if any(pairs[measure] for pairs in self._pairs)]

    def share(self, table: int, measure: str) -> Share | None:
        """None if the table lacks the measure, as a team lacks gold."""
        pairs = self._pairs[table][measure].items()
        sure, unsure = (sum(n for (_, ours), n in pairs if ours is kind) for kind in (True, None))
        return Share(sure, unsure, self.deals) if pairs else None

    def difference(self, table: int, measure: str) -> Difference | None:
        """The table's share less that of table 0, deal by deal."""
        pairs = self._pairs[table][measure]
        return Difference.of(pairs) if table and pairs and self._pairs[0][measure] else None

    def to_dict(self) -> dict[str, object]:
        """As the command writes it with `--json`."""
        tables = [
            {"name": name, "options": options}
            | {measure: found for measure in MEASURES if (found := self._entry(table, measure))}
            for table, (name, options) in enumerate(
                zip(self.names, self.settings["tables"], strict=True)
            )
        ]
        seeds = [range_text(self.seeds)] if self.deals else []
        asked = {key: self.settings[key] for key in ("rules", "by")}
        return {"deals": self.deals, "seeds": seeds, **asked, "tables": tables}

    def _entry(self, table: int, measure: str) -> dict[str, object]:
        if (share := self.share(table, measure)) is None:
            return {}
        difference = self.difference(table, measure)
        return {
            "deals": share.sure,
            "undecided": share.unsure,
            "share": share.sure / share.deals,
            "interval": [*share.interval],
            "difference": difference
            and {**difference._asdict(), "interval": [*difference.interval]},
        }


def _measured(table: Mapping[str, Any]) -> dict[str, bool | None]:
    """None is undecided."""
    found = {measure: table[measure] for measure in MEASURES if measure in table}
    if "verdict" in table:
        found["winnable"] = {"winnable": True, "unwinnable": False}.get(table["verdict"])
    return found


def _word(value: object) -> object:
    return ("no", "yes")[value] if isinstance(value, bool) else value
