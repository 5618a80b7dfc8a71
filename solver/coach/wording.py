"""The coach's terms, for whoever prints a hint or a review."""

from ...engine.text import points

NOUNS = {"gold": "gold", "silver": "silver", "win": "a win"}
"""What each measure is the chance of."""
_SOURCES = {"draws": "the draw", "heals": "the heal", "enemies": "the next enemy"}


def stake(measure: str) -> str:
    """What points of a measure are points of."""
    return "winning" if measure == "win" else measure


def points_of(change: float, measure: str) -> str:
    """Such as `3 points of gold`."""
    return f"{points(change)} of {stake(measure)}"


def gave_or_took(change: float) -> str:
    return f"{'gave' if change > 0 else 'took'} {points(change)}"


def swing_text(source: str, change: float) -> str:
    """Such as `the draw gave 3 points`."""
    return f"{_SOURCES[source]} {gave_or_took(change)}"
