"""The errors that bad input raises, and the wording that they share."""

import operator
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar, cast

from .text import printable

_LONGEST_QUOTE = 60


class RegicideError(ValueError):
    """The base of every error of input."""


class OptionError(RegicideError):
    """A seed, table option, limit or other argument is out of range or of the wrong kind."""


class GameFileError(RegicideError):
    """A game file, or the position that it describes, is not valid."""


class PositionError(GameFileError):
    """A position is not possible. `key` is the game file's key at fault."""

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key


class GameFileWarning(UserWarning):
    """A game file was read, but probably not as its writer meant it."""


class InvalidCardError(RegicideError):
    """Text that should name a card does not."""


class IllegalMoveError(RegicideError):
    """A move may not be made in this position."""


class InvalidMoveError(IllegalMoveError):
    """Text that should be a move cannot be read as one."""


_listener: ContextVar[Callable[[str], object] | None] = ContextVar("listener", default=None)


@contextmanager
def warnings_to(listener: Callable[[str], object]) -> Iterator[None]:
    """Give the warnings about input to `listener`, in place of `warnings.warn`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def warn(message: str) -> None:
    if listener := _listener.get():
        listener(message)
    else:
        warnings.warn(message, GameFileWarning, stacklevel=5)  # The caller of `Game.load`.


def quoted(typed: object) -> str:
    """Input as it was typed, made short and safe for a terminal."""
    if isinstance(typed, int) and abs(typed) >= 10**_LONGEST_QUOTE:
        return "a number that large"  # Python refuses to print the very largest.
    if not isinstance(typed, str | int | float | None):
        return f"a {type(typed).__name__}"
    text = str(typed)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f"'{printable(text)}'" if isinstance(typed, str) else text


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A suggestion to end a message with, or nothing if no choice is close."""
    from difflib import get_close_matches

    close = get_close_matches(typed[:_LONGEST_QUOTE].lower(), list(choices), n=1)
    return f"; did you mean '{close[0]}'?" if close else ""


_Choice = TypeVar("_Choice", bound=StrEnum)


def as_integer(given: Any) -> int | None:
    """The value of an int, or of a NumPy integer; None for anything else, a bool included."""
    try:
        return None if isinstance(given, bool) else operator.index(given)
    except TypeError:
        return None


def whole_number(name: str, given: object, lowest: int, highest: int) -> int:
    number = as_integer(given)
    if number is not None and lowest <= number <= highest:
        return number
    raise OptionError(
        f"{name} must be a whole number from {lowest} to {highest:,}, not {quoted(given)}"
    )


def true_or_false(name: str, given: object) -> bool:
    if not isinstance(given, bool):
        raise OptionError(f"{name} must be true or false, not {quoted(given)}")
    return given


@cache
def _by_name(choices: type[StrEnum]) -> dict[str, StrEnum]:
    return {choice.value: choice for choice in choices}


def one_of(name: str, given: object, choices: type[_Choice]) -> _Choice:
    if isinstance(given, choices):
        return given
    names = _by_name(choices)
    if isinstance(given, str) and given.lower() in names:
        return cast(_Choice, names[given.lower()])
    suggestion = did_you_mean(given, names) if isinstance(given, str) else ""
    raise OptionError(f"{name} must be one of {', '.join(names)}, not {quoted(given)}{suggestion}")
