"""Wording that every layer shares."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names of cards as they are."""
    return text[:1].upper() + text[1:]


def percent(chance: float, *, about: bool = False) -> str:
    """An estimated chance. It never reads as a certainty, even if every trial ended one way."""
    if 0.005 < chance < 0.995:
        return f"{'about ' * about}{chance:.0%}"
    return "over 99%" if chance > 0.5 else "under 1%"


def points(change: float) -> str:
    """The size of a change in a chance, in percentage points."""
    rounded = round(100 * abs(change))
    return counted(rounded, "point") if rounded else "under 1 point"


def with_medal(outcome: str, medal: str | None) -> str:
    """Such as `winnable with gold`."""
    return f"{outcome} with {medal}" if medal else str(outcome)


def listed(phrases: Sequence[str]) -> str:
    """Such as `a, b and c`."""
    return " and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))


def printable(text: str) -> str:
    """Users' text, with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
