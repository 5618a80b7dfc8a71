"""Calls into a game with an opponent. A fault there gets an error that points to it."""

import math
from itertools import islice
from typing import Any

from ...engine.base import BaseState, Status
from ..guards import MAX_MOVES, after, fault, has, hash_of, raised, shown, status_of
from ..protocol import GameProtocolError
from .protocol import MAX_SCORE

UNBOUNDED = MAX_SCORE + 1
_CHECKED_MOVES = 50  # An `apply` that changes its own position shows that at once.


class GameCalls:
    """Looks up once which optional members the game has."""

    def __init__(self, root: Any) -> None:
        if isinstance(root, type):
            raise GameProtocolError(f"{root.__name__} is a class; give a position")
        if lacks := [key for key in ("score", "legal_moves", "apply") if not has(root, key)]:
            raise GameProtocolError(
                f"a {type(root).__name__} has `maximizing`, but no {', '.join(lacks)}"
            )
        hash_of(root, "the search was given")
        self.has_bounds = has(root, "value_bounds")
        self.has_key = has(root, "position_key")
        self.has_classes = has(root, "move_class")
        self.has_priority = has(root, "priority")
        self.is_finite = has(root, "moves_left")
        self._has_status = has(root, "status") and not isinstance(root, BaseState)
        self._unchecked_from = _CHECKED_MOVES

    def is_maximizing(self, state: Any) -> bool:
        try:
            answer = state.maximizing
        except Exception as error:
            raise raised(state, "maximizing", error) from error
        if answer is True or answer is False:
            return answer
        if callable(answer):
            raise fault(state, "maximizing", "is a method; make it a @property")
        if repr(answer) not in ("np.True_", "np.False_", "True", "False"):
            raise fault(state, "maximizing", f"is {shown(answer)}, not True or False")
        return bool(answer)

    def score(self, state: Any) -> int:
        try:
            score = state.score
        except Exception as error:
            raise raised(state, "score", error) from error
        if callable(score):
            raise fault(state, "score", "is a method; make it a @property")
        try:
            if score == int(score) and abs(score) <= MAX_SCORE:
                return int(score)
        except (TypeError, ValueError, OverflowError):
            pass
        problem = f"is {shown(score)}, not a whole number within {MAX_SCORE:,} of 0"
        raise fault(state, "score", problem)

    def moves(self, state: Any) -> list[Any]:
        """Every legal move, in the order to try them."""
        if self._has_status and status_of(state) is not Status.PLAYING:
            return []
        method = "legal_moves()"
        try:
            moves = list(islice(state.legal_moves(), MAX_MOVES + 1))
            if self.has_priority and len(moves) > 1:
                method = "priority(move)"
                moves.sort(key=state.priority)
        except Exception as error:
            raise raised(state, method, error) from error
        if len(moves) > MAX_MOVES:
            raise fault(
                state, "legal_moves()", f"gave over {MAX_MOVES:,} moves, which is the limit"
            )
        return moves

    def classes(self, state: Any, moves: list[Any]) -> list[list[Any]]:
        """`moves`, with those that are alike together."""
        if not self.has_classes:
            return [[move] for move in moves]
        classes: dict[object, list[Any]] = {}
        try:
            for move in moves:
                classes.setdefault(state.move_class(move), []).append(move)
        except Exception as error:
            raise raised(state, "move_class(move)", error) from error
        return list(classes.values())

    def distinct_moves(self, state: Any) -> list[Any]:
        """The first move of each class."""
        moves = self.moves(state)
        if not self.has_classes or len(moves) < 2:
            return moves
        return [alike[0] for alike in self.classes(state, moves)]

    def after(self, state: Any, move: object) -> Any:
        if self._unchecked_from:
            self._unchecked_from -= 1
            return after(state, move)
        try:
            return state.apply(move)
        except Exception as error:
            raise raised(state, f"apply({shown(move)})", error) from error

    def bounds(self, state: Any) -> tuple[int, int]:
        if not self.has_bounds:
            return -UNBOUNDED, UNBOUNDED
        try:
            given = state.value_bounds()
        except Exception as error:
            raise raised(state, "value_bounds()", error) from error
        try:
            low, high = given
            if type(low) is not int or type(high) is not int or not -MAX_SCORE < low < MAX_SCORE:
                low = math.ceil(max(low, -UNBOUNDED))
                high = math.floor(min(high, UNBOUNDED))
            if low <= high and low <= MAX_SCORE and high >= -MAX_SCORE:
                return low, high if high < UNBOUNDED else UNBOUNDED
        except (TypeError, ValueError, OverflowError):
            pass
        problem = f"returned {shown(given)}, not the least and the most of a score"
        raise fault(state, "value_bounds()", problem)

    def key(self, state: Any) -> object:
        if not self.has_key:
            return state
        try:
            return state.position_key()
        except Exception as error:
            raise raised(state, "position_key()", error) from error

    def moves_left(self, state: Any) -> int:
        """0 for a game that does not say."""
        if not self.is_finite:
            return 0
        try:
            return max(0, math.ceil(state.moves_left()))
        except Exception as error:
            raise raised(state, "moves_left()", error) from error


def contradiction(state: Any) -> GameProtocolError:
    return fault(
        state,
        "value_bounds(), move_class() or position_key()",
        "is wrong, or equal positions do not play alike: the search proved two different values",
    )
