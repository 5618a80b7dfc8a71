"""The table of a round of Origin Story: its seats, and its options."""

import re
from enum import StrEnum
from typing import NamedTuple

from ...engine.errors import OptionError, one_of, quoted, whole_number

MAX_HAND_SIZE = 8
VILLAIN_POINTS = 4
_BONUS = re.compile(r"(replace|move love|add love) ?([0-9]{1,9})")


class Alignment(StrEnum):
    """A hero scores a point for each trick. A villain scores 4 for taking none."""

    HERO = "hero"
    VILLAIN = "villain"


class Bonus(NamedTuple):
    """What each Vancardian does before the first trick."""

    kind: str
    amount: int

    def __str__(self) -> str:
        return f"{self.kind} {self.amount}"


class Table(NamedTuple):
    """Seats count from 0 here, and from 1 wherever people see them."""

    players: int
    seats: int
    hand_size: int
    villain: bool

    @property
    def alignment(self) -> Alignment:
        return Alignment.VILLAIN if self.villain else Alignment.HERO

    def is_sidekick(self, seat: int) -> bool:
        return self.players == 2 and seat % 2 == 1

    def checked_leader(self, leader: object) -> int:
        seat = whole_number("leader", leader, 1, self.seats) - 1
        if self.is_sidekick(seat):
            raise OptionError(f"leader must be 1 or 3: seat {seat + 1} is a sidekick")
        return seat


def checked_table(players: object, hand_size: object, alignment: object) -> Table:
    count = whole_number("players", players, 1, 5)
    return Table(
        count,
        {1: 3, 2: 4}.get(count, count),
        whole_number("hand_size", hand_size, 1, MAX_HAND_SIZE),
        one_of("alignment", alignment, Alignment) is Alignment.VILLAIN,
    )


def checked_bonus(given: object, table: Table) -> Bonus | None:
    text = " ".join(re.split(r"[\s_-]+", given.strip().lower())) if isinstance(given, str) else ""
    if given is None or text == "none":
        return None
    if not (match := _BONUS.fullmatch(text)):
        raise OptionError(
            f"bonus must be 'replace X', 'move love X' or 'add love X', not {quoted(given)}"
        )
    if table.players != 1:
        raise OptionError("bonus is for the Vancardians, so it needs a solo game")
    most = 13 if match[1] == "add love" else MAX_HAND_SIZE
    return Bonus(match[1], whole_number(f"bonus '{match[1]}'", int(match[2]), 1, most))
