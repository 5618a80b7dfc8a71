"""Checks of arguments, with one wording for all of them."""

import operator
from enum import StrEnum
from typing import Any, TypeVar

from regicide.engine._errors import OptionError, did_you_mean, quoted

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


def one_of(name: str, given: object, choices: type[_Choice]) -> _Choice:
    if isinstance(given, choices):
        return given
    names = [choice.value for choice in choices]
    if isinstance(given, str) and given.lower() in names:
        return choices(given.lower())
    suggestion = did_you_mean(given, names) if isinstance(given, str) else ""
    raise OptionError(f"{name} must be one of {', '.join(names)}, not {quoted(given)}{suggestion}")
