"""Every call into a game that someone else wrote. A fault there gets an error that points to it."""

import math
import operator
import os
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from ..engine.base import BaseMove, BaseState, Status
from ..engine.errors import IllegalMoveError, quoted
from .limit import MAX_COST
from .protocol import GameProtocolError

MAX_MOVES = 1_000_000  # In one position.

# A line's cost orders lines from best to worst:
#   bits 128..: flips   127..32: turns   31..0: moves that take no turn
# Every move costs something, so no best line goes round a cycle.
TURN, FLIP = 1 << 32, 1 << 128
NO_WIN = FLIP << 32

CHANGED_ITSELF = "changed its own state; it must return a new one"

_STATUSES: dict[object, Status] = {status.value: status for status in Status}
_LONGEST_REPR = 200
_OUR_FOLDER = os.path.dirname(__file__)


def turns_in(cost: int) -> int:
    return cost % FLIP // TURN


def has(state: object, member: str) -> bool:
    """The class is asked first, since that runs no property.

    `dir(state)` would make every later instance of its class some 200 bytes larger.
    """
    return hasattr(type(state), member) or hasattr(state, member)


def check_state(state: object) -> None:
    name = type(state).__name__
    if isinstance(state, type):
        raise GameProtocolError(f"{state.__name__} is a class; give a position: {state.__name__}()")
    if lacks := [key for key in ("status", "legal_moves", "apply") if not has(state, key)]:
        raise GameProtocolError(f"a {name} is not a game's state: it has no {', '.join(lacks)}")
    hash_of(state, "the search was given")


def status_of(state: Any) -> Status:
    try:
        status = state.status
    except Exception as error:
        raise raised(state, "status", error) from error
    return checked_status(state, status)


def checked_status(state: Any, status: object) -> Status:
    if isinstance(status, str) and status in _STATUSES:
        return _STATUSES[status]
    if callable(status):
        raise fault(state, "status", "is a method; make it a @property")
    raise fault(state, "status", f"is {shown(status)}, not 'playing', 'won' or 'lost'")


def legal_move(state: Any, given: Any, moves: Sequence[Any] | None = None) -> Any:
    """The move that is `given`, or is written so. Raises IllegalMoveError."""
    if isinstance(state, BaseState):
        state.apply(given)
        return state.parse_move(given)
    moves = moves_of(state) if moves is None else moves
    same = [m for m in moves if m == given] or [m for m in moves if str(m) == str(given)]
    if not same:
        raise IllegalMoveError(f"{quoted(str(given))} is not a legal move")
    return same[0]


def moves_of(state: Any) -> Sequence[Any]:
    """In the order to try them."""
    if isinstance(state, BaseState):
        return state.legal_moves()
    if status_of(state) is not Status.PLAYING:
        return []
    try:
        moves = state.legal_moves()
    except Exception as error:
        raise raised(state, "legal_moves()", error) from error
    return in_order(state, moves)


def in_order(state: Any, given: Iterable[Any]) -> list[Any]:
    """What `legal_moves` gave, in the order to try it."""
    method = "legal_moves()"
    try:
        moves = list(islice(given, MAX_MOVES + 1))
        if hasattr(state, "priority"):
            method = "priority(move)"
            moves.sort(key=state.priority)
    except Exception as error:
        raise raised(state, method, error) from error
    if len(moves) > MAX_MOVES:
        raise fault(state, "legal_moves()", f"gave over {MAX_MOVES:,} moves, which is the limit")
    return moves


def after(state: Any, move: object) -> Any:
    before = hash(state)
    child = _applied(state, move)
    try:
        if hash(state) == before and child is not state and hasattr(child, "apply"):
            hash(child)
            return child
    except Exception:
        pass  # The checks below are slower, and name the fault.
    call = f"apply({shown(move)})"
    hash_of(child, f"{type(state).__name__}.{call} returned")
    if not has(child, "apply"):
        raise fault(state, call, f"returned {shown(child)}; it must return the next state")
    if hash_of(state, f"{type(state).__name__}.{call} left") != before or _changes(state, move):
        raise fault(state, call, CHANGED_ITSELF)
    return child


def cost_of(state: Any, move: object) -> int:
    if not hasattr(state, "cost"):
        if not isinstance(move, BaseMove):
            return TURN
        return FLIP * move.is_flip + (TURN if move.is_turn else 1)
    try:
        turns = state.cost(move)
    except Exception as error:
        raise raised(state, f"cost({shown(move)})", error) from error
    if not hasattr(turns, "__index__") or not 0 <= turns <= MAX_COST:
        problem = f"returned {shown(turns)}, not a whole number from 0 to {MAX_COST:,}"
        raise fault(state, f"cost({shown(move)})", problem)
    return operator.index(turns) * TURN or 1


def bound_of(state: Any) -> int:
    """No win from here costs less. It is 0 only for a game that is won, and NO_WIN if lost."""
    status = status_of(state)
    if status is Status.LOST:
        return NO_WIN
    return 0 if status is Status.WON else bound_in_play(state)


def bound_in_play(state: Any) -> int:
    least = 1 if hasattr(state, "cost") else TURN  # The move that wins is still to come.
    if not hasattr(state, "lower_bound"):
        return least
    try:
        bound = state.lower_bound()
    except Exception as error:
        raise raised(state, "lower_bound()", error) from error
    try:
        return NO_WIN if bound == math.inf else max(least, min(math.ceil(bound), MAX_COST) * TURN)
    except (TypeError, ValueError, OverflowError):
        raise fault(state, "lower_bound()", f"returned {shown(bound)}, not a number") from None


def replay(state: Any, line: Iterable[object]) -> tuple[Any, int]:
    """Where a line ends, and its cost."""
    cost = 0
    for move in line:
        cost += cost_of(state, move)
        state = after(state, move)
    return state, cost


def checked_win(root: Any, line: Iterable[object]) -> int:
    """The cost of a line that won in a search. Playing it again shows two kinds of fault."""
    state, cost, highest = root, 0, (0, 0, root)
    for move in line:
        if (bound := cost + bound_of(state)) > highest[0]:
            highest = bound, cost, state
        cost += cost_of(state, move)
        state = after(state, move)
    if status_of(state) is not Status.WON:
        problem = "did not repeat a win; it must be deterministic, and equal states must play alike"
        raise fault(root, "apply", problem)
    if highest[0] > cost:
        problem = f"is too high: there is a win that costs {turns_in(cost - highest[1])}"
        raise fault(highest[2], "lower_bound()", problem)
    return cost


@contextmanager
def comparing(root: object) -> Iterator[None]:
    """Tables compare states in many places, so a fault there is caught around them all."""
    try:
        yield
    except GameProtocolError:
        raise
    except Exception as error:
        for call in traceback.extract_tb(error.__traceback__):
            if call.name in ("__eq__", "__hash__"):
                problem = f"{type(root).__name__}.{call.name} {exception_text(error)}"
                raise GameProtocolError(problem) from error
        raise


def _applied(state: Any, move: object) -> Any:
    try:
        return state.apply(move)
    except Exception as error:
        raise raised(state, f"apply({shown(move)})", error) from error


def _changes(state: Any, move: object) -> bool:
    """Tells a move that does nothing from one that changes a state in place."""

    def contents() -> str:
        slots = getattr(state, "__slots__", ())
        return repr([getattr(state, "__dict__", None), *(getattr(state, s, None) for s in slots)])

    if move not in (moves_of(state) if hasattr(state, "status") else state.legal_moves()):
        return True
    before = contents()
    _applied(state, move)
    return contents() != before


def hash_of(state: object, source: str) -> int:
    try:
        return hash(state)
    except Exception as error:
        raise GameProtocolError(
            f"{source} an unhashable {type(state).__name__} ({error}): {shown(state)}; "
            "use a frozen dataclass, with tuples and frozensets for lists and sets"
        ) from error


def raised(state: object, method: str, error: Exception) -> GameProtocolError:
    return fault(state, method, exception_text(error))


def exception_text(error: Exception) -> str:
    last = traceback.extract_tb(error.__traceback__)[-1]
    is_ours = last.filename.startswith(_OUR_FOLDER) or last.filename.endswith(".pyx")
    place = "" if is_ours else f" at {last.filename}, line {last.lineno}"
    return f"raised {type(error).__name__}{place}: {error}"


def fault(state: object, method: str, problem: str) -> GameProtocolError:
    name = type(state).__name__
    return GameProtocolError(f"{name}.{method} {problem} (in the state {shown(state)})")


def shown(thing: object) -> str:
    try:
        text = repr(thing)
    except Exception:
        return f"a {type(thing).__name__}"
    return text if len(text) <= _LONGEST_REPR else text[:_LONGEST_REPR] + "..."
