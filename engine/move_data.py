"""A move as plain data, for pages and for other programs."""

from typing import NotRequired, TypedDict

from .official.moves import MoveKind


class ActionData(TypedDict):
    card: str
    target: str | None
    double: bool
    mill: bool


class MoveData(TypedDict):
    move: str
    """Its notation."""
    kind: MoveKind
    cards: list[str]
    seat: int | None
    """The one that a Jester names."""
    actions: NotRequired[list[ActionData]]
    """What each card does, in a move of the pool rules that has a target or a power."""


def move_data(move: str) -> MoveData:
    """Of a move of any rules, or of the text that they write for it. Typed text will not do."""
    made, _, seat = move.partition(" draw ")[0].partition(" reveal ")[0].partition(" next ")
    kind, *cards = made.split()
    data: MoveData = {
        "move": str(move),
        "kind": MoveKind(kind),
        "cards": cards,
        "seat": int(seat) if seat else None,
    }
    if "@" in made or "+double" in made or "+mill" in made:
        data["actions"] = list(map(_action_data, cards))
        data["cards"] = [action["card"] for action in data["actions"]]
    return data


def _action_data(word: str) -> ActionData:
    aimed, *powers = word.split("+")
    card, _, target = aimed.partition("@")
    double, mill = "double" in powers, "mill" in powers
    return {"card": card, "target": target or None, "double": double, "mill": mill}
