"""Dealing and validating pool positions, since the compiled rules check nothing."""

from collections.abc import Mapping, Sequence

from ..cards import NUMBER_CARDS, ROYALS, Card, Suit, worth
from ..core.board import Generator
from ..errors import PositionError, whole_number
from ..placement import check_each_once, check_hands
from ..seeds import seed_number
from .options import MAX_START_HEALTH, START_HEALTH, PoolOptions
from .state import PoolState, unchecked_state

_LOWEST_HEALTH = 1 - max(royal.value for royal in ROYALS)


def dealt_pool(seed: object, options: PoolOptions, health: int = START_HEALTH) -> PoolState:
    generator = Generator(seed_number(seed))
    court = generator.shuffled(ROYALS) if options.shuffled_court else ROYALS
    cards, size = generator.shuffled(NUMBER_CARDS), options.hand_size
    hands = [cards[seat * size : (seat + 1) * size] for seat in range(options.seats)]
    tavern = cards[options.seats * size :]
    return arranged_pool(options, court=court, hands=hands, tavern=tavern, health=health)


def arranged_pool(
    options: PoolOptions,
    *,
    court: Sequence[Card],
    hands: Sequence[Sequence[Card]],
    tavern: Sequence[Card],
    discard: Sequence[Card] = (),
    wounds: Mapping[Card, int] | None = None,
    health: int = START_HEALTH,
    seat: int = 1,
) -> PoolState:
    """Dead royals may be in `discard`, or nowhere. Raises a RegicideError that names the key."""
    if len(hands) > 1 and not options.individual_hands:
        message = f"hands lists {len(hands)}, but the team shares one; set individual_hands"
        raise PositionError(message, "hands")
    check_hands(hands, options.seats, options.hand_size)
    held = [card for hand in hands for card in hand]
    piles = {"court": court, "hands": held, "tavern": tavern, "discard": discard}
    for key, pile in piles.items():
        allowed = {"court": ROYALS, "discard": NUMBER_CARDS + ROYALS}.get(key, NUMBER_CARDS)
        if strays := [card for card in pile if card not in allowed]:
            raise PositionError(f"{strays[0]} cannot be in {key}: {_proper_place(strays[0])}", key)
    check_each_once(piles, [*NUMBER_CARDS, *(r for r in ROYALS if r in court or r in discard)])
    # Only play can take the team's health out of the range that it starts in.
    healing = worth(card for card in discard if card.suit is Suit.HEARTS and card not in ROYALS)
    lowest = _LOWEST_HEALTH if discard else 1
    health = whole_number("health", health, lowest, MAX_START_HEALTH + healing)
    seat = whole_number("seat", seat, 1, options.seats)
    healths = _healths(options, court, wounds or {})
    return unchecked_state(options, court, healths, hands, tavern, seat, health)


def _proper_place(card: Card) -> str:
    if card.is_jester:
        return "the pool rules have no Jesters"
    return "a royal is in the court, or dead" if card in ROYALS else "it is not a royal"


def _healths(options: PoolOptions, court: Sequence[Card], wounds: Mapping[Card, int]) -> list[int]:
    for royal, wound in wounds.items():
        if royal not in court:
            raise PositionError(f"wounds names {royal}, which is not in the court", "wounds")
        whole_number(f"wounds of {royal}", wound, 0, royal.value + options.health_bonus - 1)
    return [royal.value + options.health_bonus - wounds.get(royal, 0) for royal in court]
