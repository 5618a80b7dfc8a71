"""CP-SAT in the place of the compiled payments, for `solve(payments="cp-sat")`."""

from collections.abc import Sequence

from ...engine.cards import from_mask
from ...engine.official.moves import MoveKind, decode, encode, make_move
from ...engine.official.state import State
from ..budget import Budget
from ..nets.payments import PaymentsFrom
from .model import legal_payments
from .plan import Plan

# The nodes charged for a model. They understate its time, so that the usual limits still suffice.
_NODES_A_HAND = 2_000
_NODES_A_PLAN = 20_000
_MOST_REMEMBERED = 200_000  # Payments.


class CpSatPayments:
    """Its methods raise OutOfBudget, since a search cannot go on without their answers."""

    def __init__(self, state: State, budget: Budget) -> None:
        self._state, self._budget = state, budget
        # Suits do not matter to a payment, so hands with the same values share a model.
        self._known: dict[tuple[int, ...], list[bytes]] = {}
        self._remembered = 0

    def payments(self) -> PaymentsFrom:
        return PaymentsFrom(self._payments_of)

    def complete(self, moves: Sequence[int]) -> list[int] | None:
        """A line with the plays of `moves`, or None if no choice of payments allows them.

        Every flip is taken to follow its turn's payment.
        """
        plays = [move for move in map(decode, moves) if move.kind is not MoveKind.PAY]
        self._budget.spend(_NODES_A_PLAN)
        line = Plan(self._state, plays, self._budget).line()
        return None if line is None else list(map(encode, line))

    def _payments_of(self, mask: int, owed: int, overpay: bool) -> list[int]:
        hand = from_mask(mask)
        key = (owed, overpay, *(card.value for card in hand))
        self._budget.spend(1 if key in self._known else _NODES_A_HAND)
        if key not in self._known:
            if self._remembered > _MOST_REMEMBERED:
                self._known, self._remembered = {}, 0
            payments = legal_payments(hand, owed, overpay)
            self._known[key] = [bytes(map(hand.index, cards)) for cards in payments]
            self._remembered += len(payments) + 1
        return [
            encode(make_move(MoveKind.PAY, (hand[place] for place in places)))
            for places in self._known[key]
        ]
