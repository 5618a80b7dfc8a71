"""A game as a page holds it: the game file of its start, and moves that may not all fit."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..engine.errors import IllegalMoveError, OptionError, quoted, warnings_to
from ..engine.game import Game, positions_of
from ..engine.hidden.jesters import readings_after
from ..engine.official.variant import OFFICIAL
from ..engine.refusals import Reason, reason_of


class Record(NamedTuple):
    """The moves before the first that does not fit."""

    readings: tuple[Game[Any], ...]
    """There are several only while it is unclear which Jester was which."""
    misfit: Reason | None = None

    @property
    def game(self) -> Game[Any]:
        return self.readings[0]

    @property
    def position(self) -> Any:
        return positions_of(self.game)[-1]


def record_of(start: str, moves: Sequence[str]) -> Record:
    readings = _readings(start, ())
    for count, move in enumerate(moves, 1):
        try:
            readings = _readings(start, tuple(moves[:count]))
        except IllegalMoveError as error:
            return Record(readings, reason_against(move, error))
    return Record(readings)


def reason_against(move: str, error: IllegalMoveError) -> Reason:
    return reason_of(error) or Reason("no_move", f"{quoted(move)} is no move")


def check_official(rules: object) -> None:
    if rules != OFFICIAL.name:
        raise OptionError("the site plays the official rules only")


@lru_cache(maxsize=512)  # Each job of a page goes through the same moves.
def _readings(start: str, moves: tuple[str, ...]) -> tuple[Game[Any], ...]:
    if not moves:
        with warnings_to(lambda _: None):  # The visitor was told when the game was opened.
            game = Game.parse(start)
        check_official(game.rules)
        return (game,)
    before = _readings(start, moves[:-1])
    if before[0].is_real_table:
        return readings_after(before, moves[-1])
    return (before[0].play(moves[-1]),)
