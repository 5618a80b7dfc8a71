"""Which player `hint` and `review` ask, given `goal` and `heals`."""

from typing import Any

from ...engine.errors import OptionError, quoted
from ...engine.official.state import State


def heals_are_unknown(position: Any, is_fair: bool, goal: object, heals: object) -> bool:
    """Refuses a `goal` or `heals` that does not apply. `position` is read only if not `is_fair`."""
    if heals not in (None, "known", "unknown"):
        raise OptionError(f"heals is 'known' or 'unknown', not {quoted(heals)}")
    if heals and is_fair:
        raise OptionError(
            "--heals is for a player who knows the Tavern and the castle, so it does not go with "
            "--fair or a game at a real table; there the heals are always unknown"
        )
    if not is_fair and not isinstance(position, State) and (heals or goal is not None):
        raise OptionError(f"--{'heals' if heals else 'goal'} applies to the official rules only")
    if goal is not None and not is_fair and heals != "unknown":
        raise OptionError(
            "--goal is for advice that gives chances, as with --fair; with every card and heal "
            "known, the best medal costs no chance of a win, so it is always the goal"
        )
    return heals == "unknown"
