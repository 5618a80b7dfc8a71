"""What the JSON of a command adds to its result's `to_dict()`: each move once more, as data."""

from collections.abc import Mapping
from typing import Any

from ..engine.move_data import move_data

_COMMANDS = ("show", "hint", "discard", "review")
_MOVES, _LINES, _LISTS = ("move", "better"), ("line", "legal"), ("moves", "options", "mistakes")
MAX_AS_DATA = 2_000  # Only the pool rules have more legal moves, and those would take megabytes.


def with_move_data(
    command: str, flags: Mapping[str, object], answer: Mapping[str, Any]
) -> Mapping[str, Any]:
    """With `move_data` beside each `move`, and likewise for `better`, `line` and `legal`."""
    # Unasked, a solution stays what a survey's record is.
    if command not in _COMMANDS and not flags.get("line_data"):
        return answer
    grown = dict(answer)
    for key, value in answer.items():
        if key in _MOVES:
            grown[f"{key}_data"] = value and move_data(value)
        elif key in _LINES and len(value) <= MAX_AS_DATA:
            grown[f"{key}_data"] = list(map(move_data, value))
        elif key == "versus":
            grown[key] = with_move_data(command, flags, value)
        elif key in _LISTS:
            grown[key] = [with_move_data(command, flags, item) for item in value]
    return grown
