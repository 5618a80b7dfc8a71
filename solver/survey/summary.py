"""What a survey found: counts, shares and their intervals, in memory that does not grow."""

import io
import json
import os
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from typing import Any, BinaryIO

from ...engine.errors import OptionError, quoted
from ...engine.formats.fields import at, place_of
from ...engine.official.variant import MEDALS, OFFICIAL
from ...engine.text import printable
from ..solution import Goal, Verdict
from .records import (
    FileName,
    Outcome,
    Settings,
    SurveyFileError,
    difference,
    read_lines,
    survey_line,
)
from .seed_ranges import range_text
from .shares import Share

MAX_LISTED_SEEDS = 10_000

_NOT_OF_THE_QUESTION = ("version", "first_seed", "with_line")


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
        self._cover(outcome.seed)
        self.latest = outcome
        self.verdicts[outcome.verdict] += 1
        self.efforts[outcome.nodes.bit_length()] += 1
        if outcome.verdict is Verdict.WINNABLE:
            self._flips[min(outcome.least_flips, 3), min(outcome.flips, 3)] += 1
            self._turns += outcome.turns
        elif len(self.listed[outcome.verdict]) < MAX_LISTED_SEEDS:
            self.listed[outcome.verdict].append(outcome.seed)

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
        solo = settings.get("rules") == OFFICIAL.name and settings.get("players") == 1
        if not solo or settings.get("goal") == Goal.WIN:
            return {}
        shares: dict[str, Share] = {}
        for flips, medal in enumerate(MEDALS):
            sure = self._flips[flips, flips]
            spanning = sum(n for (low, high), n in self._flips.items() if low <= flips <= high)
            allowed = settings.get("jesters") not in range(flips)
            unsure = spanning - sure + self.verdicts[Verdict.UNKNOWN]
            shares |= {medal: Share(sure, unsure, self.deals)} if allowed else {}
        return shares

    def to_dict(self) -> dict[str, object]:
        """As the command writes it with `--json`."""
        medals = {
            medal: {"deals": share.sure, "undecided": share.unsure, "interval": [*share.interval]}
            for medal, share in self.medals.items()
        }
        return {
            "deals": self.deals,
            **{verdict.value: self.verdicts[verdict] for verdict in Verdict},
            "interval": [*self.winnable.interval],
            **({"medals": medals} if medals else {}),
            "mean_turns": self.mean_turns,
            "seeds": [range_text(seeds) for seeds in self.seeds],
            **{f"{name}_seeds": [*map(str, sorted(seeds))] for name, seeds in self.listed.items()},
            "settings": self.settings and question_settings(self.settings),
        }

    def _cover(self, seed: int) -> None:
        place = bisect_right(self.seeds, seed, key=lambda seeds: seeds.start)
        first, last, joined = place, place, range(seed, seed + 1)
        if place and (before := self.seeds[place - 1]).stop >= seed:
            if before.stop > seed:
                raise SurveyFileError(f"seed {seed} is given twice; surveys must not overlap")
            first, joined = place - 1, range(before.start, seed + 1)
        if place < len(self.seeds) and self.seeds[place].start == seed + 1:
            last, joined = place + 1, range(joined.start, self.seeds[place].stop)
        self.seeds[first:last] = [joined]


def question_settings(settings: Settings) -> Settings:
    """The settings that files must share to be summarised together."""
    return {key: value for key, value in settings.items() if key not in _NOT_OF_THE_QUESTION}


def summarise(*files: FileName | BinaryIO) -> Summary:
    """The summary of survey files, given by name or open for reading bytes.

    They must have the same settings, and no seed in common.
    """
    summary = Summary()
    origin: str | None = None
    for name, readline in _opened(files):
        lines = 0
        for lines, line in enumerate(
            read_lines(readline, name, survey_line, summary.torn.append), 1
        ):
            try:
                if not isinstance(line.content, Outcome):
                    _adopt(summary, line.content, origin)
                else:
                    if lines == 1:
                        _adopt(summary, None, origin)
                    summary.add(line.content)
            except SurveyFileError as error:
                raise SurveyFileError(at(place_of(name, line.number), str(error))) from None
            origin = origin or name
        if not lines:
            raise SurveyFileError(f"{name} is empty, so it is not a survey file")
    return summary


def _opened(files: Iterable[Any]) -> Iterator[tuple[str, Callable[[int], str]]]:
    for given in files:
        is_named = isinstance(given, str | os.PathLike)
        if not is_named and not isinstance(given, io.BufferedIOBase):
            raise OptionError(
                f"a file is a name, or is open for reading bytes, not {quoted(given)}"
            )
        with open(given, "rb") if is_named else nullcontext(given) as file:
            reader = io.BufferedReader(file)
            text = io.TextIOWrapper(reader, json.detect_encoding(reader.peek(4)), errors="replace")
            name = str(getattr(file, "name", "the input")).replace("<stdin>", "standard input")
            try:
                yield printable(name), text.readline
            finally:
                text.detach().detach()  # The caller's file stays open.


def _adopt(summary: Summary, settings: Settings | None, origin: str | None) -> None:
    if origin is None:
        summary.settings = settings
    elif settings is None or summary.settings is None:
        raise SurveyFileError(
            f"this cannot be compared with {origin}, since one has no line of settings; "
            "write surveys with --out"
        )
    elif found := difference(summary.settings, settings, _NOT_OF_THE_QUESTION):
        raise SurveyFileError(f"these settings differ from those of {origin}: {found}")
