"""Enumerating the legal payments of one hand with CP-SAT, under a person's constraints."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.cards import Card
from .model import Model


@dataclass(frozen=True)
class KeepConstraint:
    """At least `fewest` of `cards` stay in the hand. `words` finish the phrase "keeps ..."."""

    cards: tuple[Card, ...]
    fewest: int
    words: str


def legal_payments(
    hand: Sequence[Card], owed: int, overpay: bool, constraints: Sequence[KeepConstraint] = ()
) -> list[tuple[Card, ...]]:
    model = Model()
    paid = model.payment(dict.fromkeys(hand, 1), owed, overpay)
    for constraint in constraints:
        model.require(sum(1 - paid[card] for card in constraint.cards) >= constraint.fewest)
    return model.all_payments(paid)


def clashing_constraints(
    hand: Sequence[Card], owed: int, overpay: bool, constraints: Sequence[KeepConstraint]
) -> list[KeepConstraint]:
    """A minimal subset of constraints that cannot all be met."""
    needed = list(constraints)
    for constraint in constraints:
        others = [other for other in needed if other is not constraint]
        if not legal_payments(hand, owed, overpay, others):
            needed = others
    return needed
