"""A person's constraints on a payment: reading them, meeting them, or saying which cannot be."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from ...engine.cards import Card, Suit, worth
from ...engine.errors import OptionError, quoted
from ...engine.formats.move_lists import split_moves
from ...engine.notation import read_cards, read_suit, split_words
from ...engine.official.moves import Move, MoveKind, make_move
from ...engine.official.state import State
from ...engine.text import listed
from ..budget import Budget, OutOfBudget
from ..cpsat.model import KeepConstraint, clashing_constraints, legal_payments
from ..cpsat.plan import Moves, Plan

MAX_PLAYS = 60
_LONGEST_TEXT = 10_000


def read_constraints(
    hand: Sequence[Card], keep: object, suits: object, one_of: object
) -> list[KeepConstraint]:
    constraints = []
    for card in read_cards(_joined("keep", keep), hand):
        if card not in hand:
            raise OptionError(f"{card} cannot be kept: it is not in the hand ({' '.join(hand)})")
        constraints.append(KeepConstraint((card,), 1, card))
    for suit, cards in _suits("keep_suits", suits, hand):
        constraints.append(KeepConstraint(cards, len(cards), f"all {suit.name.title()}"))
    for suit, cards in _suits("keep_one_of", one_of, hand):
        constraints.append(KeepConstraint(cards, 1, f"a {suit.name.title()[:-1]}"))
    return list(dict.fromkeys(constraints))


def read_plays(then: object) -> list[Move]:
    plays = [Move(written.text) for written in split_moves(_joined("then", then))]
    if len(plays) > MAX_PLAYS:
        raise OptionError(f"then lists {len(plays)} plays, and the limit is {MAX_PLAYS}")
    if payments := [move for move in plays if move.kind is MoveKind.PAY]:
        raise OptionError(f"then takes plays alone, not '{payments[0]}'; the payments are chosen")
    return plays


def payments_for(
    state: State,
    constraints: Sequence[KeepConstraint],
    plays: Sequence[Move],
    enemies_seen: int | None,
    budget: Budget,
) -> tuple[list[Moves], str, bool]:
    """A line for each payment that meets the constraints; if none, why; and whether that is all."""
    payments = _payments(state, constraints)
    if not payments:
        return [], _why_no_payment(state, constraints), True
    if not plays:
        return [(move,) for move in payments], "", True
    lines: list[Moves] = []
    why, complete = "No payment was found within the limits; there may be one.", False
    with suppress(OutOfBudget):
        for line in Plan(state, plays, budget, enemies_seen).lines(payments):
            lines.append(line)
        why, complete = "No choice of payments allows these plays.", True
        if not lines:
            why = _why_no_plan(state, constraints, plays, enemies_seen, budget)
    return sorted(lines, key=lambda line: payments.index(line[0])), why, complete


def _joined(name: str, given: object) -> str:
    parts = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    for part in parts:
        if not isinstance(part, str):
            raise OptionError(f"{name} must be text, not {quoted(part)}")
    text = "\n".join(map(str, parts))
    if len(text) > _LONGEST_TEXT:
        raise OptionError(f"{name} is longer than {_LONGEST_TEXT:,} characters")
    return text


def _suits(
    name: str, given: object, hand: Sequence[Card]
) -> Iterator[tuple[Suit, tuple[Card, ...]]]:
    for suit in map(read_suit, split_words(_joined(name, given))):
        yield suit, tuple(card for card in hand if card.suit is suit)


def _payments(state: State, constraints: Sequence[KeepConstraint]) -> list[Move]:
    found = legal_payments(state.hand, state.attack, state.options.overpay, constraints)
    return [make_move(MoveKind.PAY, cards) for cards in found]


def _listed(constraints: Sequence[KeepConstraint]) -> str:
    return listed([constraint.words for constraint in constraints])


def _why_no_payment(state: State, constraints: Sequence[KeepConstraint]) -> str:
    clash = clashing_constraints(state.hand, state.attack, state.options.overpay, constraints)
    if clash:
        return f"No payment of {state.attack} keeps {_listed(clash)}."
    flip = "; only a flip can help" if state.flips_left else ""
    return f"The whole hand is worth {worth(state.hand)}, and the attack is {state.attack}{flip}."


def _why_no_plan(
    state: State,
    constraints: Sequence[KeepConstraint],
    plays: Sequence[Move],
    enemies_seen: int | None,
    budget: Budget,
) -> str:
    def allows(count: int, kept: Sequence[KeepConstraint]) -> bool:
        return any(Plan(state, plays[:count], budget, enemies_seen).lines(_payments(state, kept)))

    count = next(count for count in range(1, len(plays) + 1) if not allows(count, constraints))
    play = f"'{plays[count - 1]}'" + (f" (play {count})" if len(plays) > 1 else "")
    if fault := Plan(state, plays[:count], budget, enemies_seen).fault:
        return f"{play} cannot be made: {fault}."
    needed = list(constraints)
    for constraint in constraints:
        if not allows(count, others := [other for other in needed if other is not constraint]):
            needed = others
    keeping = f" that keeps {_listed(needed)}" if needed else ""
    seen = " with the cards that can be seen" if enemies_seen else ""
    return f"No choice of payments{keeping} allows {play}{seen}."
