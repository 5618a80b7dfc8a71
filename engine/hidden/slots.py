"""What is known of face-down cards.

Each card's place is a slot, and all that is known of a slot is the set of cards that it could
be, as a mask. Two such sets are always nested or disjoint, which keeps deduction, counting and
sampling exact and simple.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..cards import DECK, Card


def is_known(could_be: int) -> bool:
    return not could_be & (could_be - 1)


def known_card(could_be: int) -> Card | None:
    return DECK[could_be.bit_length() - 1] if is_known(could_be) else None


def numbers_in(mask: int) -> list[int]:
    numbers = []
    while mask:
        numbers.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return numbers


def union(masks: Iterable[int]) -> int:
    total = 0
    for mask in masks:
        total |= mask
    return total


def settled(slots: Sequence[int]) -> list[int]:
    """Without the cards that narrower slots use up. Each card that remains is really possible."""
    known = union(mask for mask in slots if not mask & (mask - 1))
    counts = Counter(mask & ~known for mask in slots if mask & (mask - 1))
    full = [
        mask
        for mask in counts
        if sum(count for inner, count in counts.items() if not inner & ~mask) == mask.bit_count()
    ]
    narrowed = {
        mask: mask & ~union(inner for inner in full if inner != mask and not inner & ~mask)
        for mask in counts
    }
    return [narrowed.get(mask & ~known, mask) for mask in slots]


def as_set(pile: Sequence[int]) -> list[int]:
    """The settled slots of a pile with no order. If it holds all of a set, those are known."""
    slots = []
    for mask, count in Counter(pile).items():
        whole = count > 1 and count == mask.bit_count()
        slots += [1 << number for number in numbers_in(mask)] if whole else [mask] * count
    return sorted(slots)


def mix(slots: list[int], places: Sequence[int]) -> None:
    """Note that the cards in `places` were shuffled together."""
    mixed = union(slots[place] for place in places)
    for place in places:
        slots[place] = mixed


def identify(slots: list[int], places: Iterable[int], card: Card) -> int | None:
    """Note that one of `places` holds `card`. Returns which, or None if none can.

    The narrowest slot is taken, since that rules out nothing that another choice would allow.
    """
    fitting = [place for place in places if slots[place] >> card.number & 1]
    if not fitting:
        return None
    place = min(fitting, key=lambda place: slots[place].bit_count())
    slots[place] = 1 << card.number
    slots[:] = settled(slots)
    return place


def chances(slots: Sequence[int]) -> dict[int, dict[int, float]]:
    """For each set among the slots, the chance that one such slot holds each card number."""
    unplaced = [1.0] * len(DECK)
    found = {}
    for mask, count in sorted(Counter(slots).items(), key=lambda item: item[0].bit_count()):
        numbers = numbers_in(mask)
        left = round(sum(unplaced[number] for number in numbers))
        found[mask] = {number: unplaced[number] / left for number in numbers}
        for number in numbers:
            unplaced[number] *= 1 - count / left
    return found
