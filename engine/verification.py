"""Checking the record of a game, move by move."""

from collections.abc import Iterable
from dataclasses import dataclass

from .base import BaseState, Status
from .errors import IllegalMoveError, InvalidMoveError, whole_number
from .formats.fields import WrittenMove, at
from .formats.move_lists import MAX_MOVES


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

    def to_dict(self) -> dict[str, object]:
        counts = {"flips": self.flips, "turns": self.turns, "defeated": self.defeated}
        fault = {"move": self.fault.number, "reason": self.fault.reason} if self.fault else {}
        return {"valid": not self.fault, "status": self.status.value, **counts, **fault}


def verified(
    start: BaseState, moves: Iterable[WrittenMove], most_turns: int | None = None
) -> Verification:
    """Raises InvalidMoveError for text that is no move at all: that is bad input, not bad play."""
    limit = MAX_MOVES if most_turns is None else whole_number("turns", most_turns, 0, 10**9)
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
    return Verification(state.status, flips, turns, start.enemies - state.enemies, fault)
