"""Checks that the cards of a position are where cards can be, under any rules."""

from collections import Counter
from collections.abc import Mapping, Sequence

from .cards import Card
from .errors import PositionError


def check_hands(hands: Sequence[Sequence[Card]], seats: int, hand_size: int) -> None:
    if len(hands) != seats:
        message = f"players is {seats}, but hands lists {len(hands)}; give one a seat"
        raise PositionError(message, "hands")
    for seat, hand in enumerate(hands, 1):
        if len(hand) > hand_size:
            raise PositionError(
                f"hand {seat} holds {len(hand)} cards, and the hand size is {hand_size}; "
                "move a card elsewhere, or set hand_size",
                f"hand {seat}",
            )


def check_each_once(piles: Mapping[str, Sequence[Card]], wanted: Sequence[Card]) -> None:
    named = Counter(card for pile in piles.values() for card in pile)

    def places(card: Card) -> list[str]:
        return [key for key, pile in piles.items() if card in pile]

    doubled = [card for card in wanted if named[card] > 1]
    missing = [card for card in wanted if not named[card]]
    faults = [f"{card} is named more than once ({', '.join(places(card))})" for card in doubled]
    if missing:
        faults.append(f"{' '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    if faults:
        if doubled and missing:
            advice = f"one {doubled[0]} may be meant as {missing[0]}"
        else:
            advice = "remove a copy" if doubled else "add to a pile, or write 'discard: rest'"
        raise PositionError(
            f"{' and '.join(faults)}; {advice}", places(doubled[0])[-1] if doubled else "discard"
        )
