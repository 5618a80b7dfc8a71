"""What a move of the pool rules does, in words, read off the positions before and after it."""

from collections.abc import Callable

from ..base import Status
from ..cards import Card, Suit, worth
from .state import PoolState


def pool_phrases(state: PoolState, move: str, name: Callable[[Card], str] = str) -> list[str]:
    """In the order of the rules, each starting with a verb. `name` writes a royal."""
    after = state.apply(move)
    left = dict(zip(after.court, after.court_health, strict=True))
    killed = [name(royal) for royal in state.court if royal not in left]
    said = [f"kills {', '.join(killed)}"] if killed else []
    for royal, health in zip(state.court, state.court_health, strict=True):
        if left.get(royal, health) < health:
            said.append(f"leaves {name(royal)} at {left[royal]}")
    if after.status is Status.WON:
        return said
    healed = worth(card for card in state.parse_move(move).cards if card.suit is Suit.HEARTS)
    if healed:
        said.append(f"heals {healed}")
    if milled := [card for card in state.tavern if card in after.discard]:
        said.append(f"mills {' '.join(milled)}")
    taken = state.health + healed - after.health
    said.append(f"takes {taken or 'nothing'} from {name(after.court[0])} (health {after.health})")
    if drawn := [card for card in state.tavern if card in after.hands[state.seat - 1]]:
        said.append(f"draws {' '.join(drawn)}")
    return said
