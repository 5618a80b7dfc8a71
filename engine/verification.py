"""Checking the record of a game, move by move."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from .base import BaseState, Scored, Status
from .errors import IllegalMoveError, InvalidMoveError, whole_number
from .formats.fields import WrittenMove, at
from .formats.move_lists import MAX_MOVES, within_limit
from .game import Game, positions_of, unplayed, written_moves
from .variants import rule_set


@dataclass(frozen=True)
class Fault:
    """The first move that is illegal or past the limit on turns."""

    number: int
    reason: str
    place: str


@dataclass(frozen=True)
class Verification:
    """What the moves before any fault did."""

    status: Status
    flips: int
    turns: int
    defeated: int
    fault: Fault | None
    medal: str | None = None
    """Of a solo win."""
    score: int | None = None
    """Of a game that is over with one."""

    @property
    def valid(self) -> bool:
        return self.fault is None

    def to_dict(self) -> dict[str, object]:
        """As the command writes it with `--json`."""
        counts = {"flips": self.flips, "turns": self.turns, "defeated": self.defeated}
        fault = {"move": self.fault.number, "reason": self.fault.reason} if self.fault else {}
        counts |= {} if self.score is None else {"score": self.score}
        return {"valid": self.valid, "status": self.status.value, **counts, **fault}


def verify(
    game: Game[Any] | Mapping[str, object] | str | bytes | os.PathLike[str],
    *moves: str,
    turns: int | None = None,
    defeat: int | None = None,
) -> Verification:
    """Check that each move of a game, and then each of `moves`, is legal and within `turns`.

    `game` is a Game, the path of a game file, or a file's content: parsed JSON, bytes, or text
    with a line end. An illegal move is the answer's `fault`; bad input raises a RegicideError.
    With `defeat`, the status is `won` once that many enemies are defeated.
    """
    start, written = unplayed(game)
    every_move = within_limit([*written, *written_moves(moves)])
    return verified(positions_of(start)[-1], every_move, turns, defeat)


def verified(
    start: BaseState,
    moves: Iterable[WrittenMove],
    most_turns: int | None = None,
    defeat: int | None = None,
) -> Verification:
    """Raises InvalidMoveError for text that is no move at all: that is bad input, not bad play."""
    limit = MAX_MOVES if most_turns is None else whole_number("turns", most_turns, 0, 10**9)
    rules = rule_set(start.rules)
    if defeat is not None:
        rules.require("--defeat")
        defeat = whole_number("defeat", defeat, 1, start.enemies)
    state, flips, turns, fault = start, 0, 0, None
    for number, written in enumerate(moves, 1):
        try:
            move = written.read(state)
            after = state.apply(move)
        except InvalidMoveError as error:
            raise InvalidMoveError(at(written.place, f"move {number}: {error}")) from None
        except IllegalMoveError as error:
            fault = Fault(number, str(error), written.place)
            break
        if turns + move.is_turn > limit:
            reason = f"'{move}' is turn {turns + 1}, and the limit on turns is {limit}"
            fault = Fault(number, reason, written.place)
            break
        state, flips, turns = after, flips + move.is_flip, turns + move.is_turn
    medal = rules.medal(start, flips) if state.status is Status.WON else None
    defeated = start.enemies - state.enemies
    status: Any = Status.WON if defeat and defeated >= defeat else state.status
    score = getattr(state, "score", None) if isinstance(status, Scored) else None
    return Verification(status, flips, turns, defeated, fault, medal, score)
