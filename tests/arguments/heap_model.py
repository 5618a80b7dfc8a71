"""The pool rules' easier game, plainly: the court is one heap of health. No dominance, no bound."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from tests.pool_model import VALUES, in_order


class Heap(NamedTuple):
    missing: int
    health: int
    hands: tuple
    tavern: tuple
    seat: int
    hand_size: int
    deck_out_loses: bool
    most_damage: int
    queen_from: int
    jack_from: int


def heap_of(position, missing, *limits):
    p = position
    return Heap(
        missing, p.health, p.hands, p.tavern, p.seat, p.hand_size, p.deck_out_loses, *limits
    )


def worth(cards, suit):
    return sum(VALUES[card] for card in cards if card[-1] == suit)


def damage(heap, cards):
    choices = [None, *(card for card in cards if worth(set(cards) - {card}, "S"))]
    return max(
        sum(min(VALUES[card] * (1 + (card == doubled)), heap.most_damage) for card in cards)
        for doubled in choices
    )


def after(heap, cards, mills):
    """None if the team has lost."""
    missing = heap.missing - damage(heap, cards)
    if missing <= 0:
        return heap._replace(missing=0)
    attack = 10 if missing <= heap.jack_from else 15 if missing <= heap.queen_from else 20
    health = heap.health + worth(cards, "H") - max(0, attack - worth(cards, "D"))
    hands, tavern = list(heap.hands), heap.tavern[mills:]
    kept = [card for card in hands[heap.seat] if card not in cards]
    room = heap.hand_size - len(kept)
    hands[heap.seat], tavern = in_order([*kept, *tavern[:room]]), tavern[room:]
    seat = (heap.seat + 1) % len(hands)
    if health <= 0 or not hands[seat] or (heap.deck_out_loses and not tavern):
        return None
    return heap._replace(
        missing=missing, health=health, hands=tuple(hands), tavern=tavern, seat=seat
    )


def children(heap):
    hand = heap.hands[heap.seat]
    for cards in (c for size in range(len(hand)) for c in combinations(hand, size + 1)):
        for mills in range(sum(card[-1] == "C" for card in cards) + 1):
            if child := after(heap, cards, mills):
                yield child


def fewest_turns(heap):
    """Infinite if nothing wins."""

    @cache
    def fewest(heap):
        return heap.missing and 1 + min(map(fewest, children(heap)), default=float("inf"))

    return fewest(heap)
