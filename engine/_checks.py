"""Checks of arguments, with one wording for all of them."""

import operator
from enum import StrEnum
from typing import SupportsIndex, TypeVar

from regicide.engine._errors import OptionError, did_you_mean, quoted

_Choice = TypeVar("_Choice", bound=StrEnum)


def whole_number(name: str, given: object, lowest: int, highest: int) -> int:
    if isinstance(given, SupportsIndex) and not isinstance(given, bool):
        number = operator.index(given)
        if lowest <= number <= highest:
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
