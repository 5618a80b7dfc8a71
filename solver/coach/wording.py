"""The coach's terms, for whoever prints a hint or a review."""

from typing import TYPE_CHECKING

from ...engine.base import Status
from ...engine.cards import Suit, worth
from ...engine.official.state import State, Step
from ...engine.official.variant import OFFICIAL
from ...engine.text import counted, listed, points, with_medal

if TYPE_CHECKING:
    from ...engine.hidden.real_table import RealTable

IN_REACH = 0.005
"""A medal with less of a chance has gone, and is not spoken of."""
NOUNS = {"gold": "gold", "silver": "silver", "win": "a win"}
"""What each measure is the chance of."""
SOURCES = {"draws": "the draw", "heals": "the heal", "enemies": "the next enemy"}
"""Of luck."""


def stake(measure: str) -> str:
    """What points of a measure are points of."""
    return "winning" if measure == "win" else measure


def points_of(change: float, measure: str) -> str:
    """Such as `3 points of gold`."""
    return f"{points(change)} of {stake(measure)}"


def swing_text(source: str, change: float, measure: str) -> str:
    """Such as `the draw gave 3 points of gold`."""
    return f"{SOURCES[source]} {'gave' if change > 0 else 'took'} {points_of(change, measure)}"


def ending(end: "State | RealTable") -> str:
    """Of a game that is over: its medal, or why it is lost."""
    if not isinstance(end, State):
        state = end.knowledge.state_of(end.knowledge.richest_determinization())
        if state.status is Status.LOST and not end.knowledge.knows_hand(end.seat):
            held = f"the {counted(len(state.hand), 'card')} of seat {end.seat}"
            return f"The game is lost: {held} cannot cover the attack of {state.attack}."
        return ending(state)
    if end.status is Status.WON:
        return f"The game is {with_medal('won', OFFICIAL.medal(end, 0))}."
    return f"The game is lost: {dead_end(end)}."


def dead_end(state: State) -> str:
    """A clause, of a position that is lost or calls for a flip."""
    assert state.enemy is not None
    solo = state.players == 1
    hand = "your hand" if solo else f"the hand of seat {state.seat}"
    if not state.hand:
        return f"{hand} is empty, against the {state.enemy.name}"
    if state.step is Step.PAY and worth(state.hand) < state.attack:
        attacks = f"the {state.enemy.name} attacks for {state.attack}"
        return f"{attacks}, and {hand} is worth only {worth(state.hand)}"
    said = f"{hand} is {listed(state.hand)}, against the {state.enemy.name}"
    if not any(card.suit is Suit.DIAMONDS for card in state.hand):
        return f"{said}, with no Diamond to draw with"
    return said if state.tavern else f"{said}, and the Tavern is empty"
