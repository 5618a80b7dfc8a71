"""The legal payments of one hand, under a person's wishes."""

from collections.abc import Sequence
from dataclasses import dataclass

from regicide.engine._cards import Card
from regicide.solver.discards._terms import Model


@dataclass(frozen=True)
class Wish:
    """At least `fewest` of `cards` stay in the hand. `words` finish the phrase "keeps ..."."""

    cards: tuple[Card, ...]
    fewest: int
    words: str


def legal_payments(
    hand: Sequence[Card], owed: int, overpay: bool, wishes: Sequence[Wish] = ()
) -> list[tuple[Card, ...]]:
    model = Model()
    paid = model.payment(dict.fromkeys(hand, 1), owed, overpay)
    for wish in wishes:
        model.require(sum(1 - paid[card] for card in wish.cards) >= wish.fewest)
    return model.all_payments(paid)


def clashing_wishes(
    hand: Sequence[Card], owed: int, overpay: bool, wishes: Sequence[Wish]
) -> list[Wish]:
    """Of wishes that cannot all be met, a set that cannot, from which none can be left out."""
    needed = list(wishes)
    for wish in wishes:
        others = [other for other in needed if other is not wish]
        if not legal_payments(hand, owed, overpay, others):
            needed = others
    return needed
