"""The legal moves of the pool rules. A hand can have millions, so they are made on demand."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, groupby, product
from math import prod
from typing import overload

from ..cards import Card, Suit, from_mask, to_mask
from .moves import Action, PoolMove, make_pool_move
from .team import doublable_cards

Cards = tuple[Card, ...]
# For each card of a play, what it may do. Every combination is a legal move.
Family = tuple[tuple[Action, ...], ...]


@lru_cache(maxsize=1 << 10)
def _choices(card: Card, court: Cards, double: bool) -> tuple[Action, ...]:
    mills = (False, True) if card.suit is Suit.CLUBS else (False,)
    aimed = tuple(Action(card, royal, double, mill) for royal in court for mill in mills)
    return aimed if double else (*aimed, Action(card, mill=mills[-1]))


def _doublable(cards: Cards) -> Cards:
    return from_mask(doublable_cards(to_mask(cards)))


def families(hand: Cards, court: Cards) -> Iterator[Family]:
    for size in range(len(hand), 0, -1):
        for cards in combinations(hand, size):
            for doubled in (*_doublable(cards), None):
                yield tuple(_choices(card, court, card == doubled) for card in cards)


def why_illegal(hand: Cards, court: Cards, move: PoolMove) -> str | None:
    """None if the move is legal in a game that goes on."""
    doubled = [action.card for action in move.actions if action.double]
    if len(doubled) > 1:
        return "only one card may be doubled"
    for action in move.actions:
        if action.card not in hand:
            return f"{action.card} is not in the hand ({' '.join(hand)})"
        if action not in _choices(action.card, court, action.double):
            return _why_no_choice(action, court)
    if doubled and doubled[0] not in _doublable(move.cards):
        return f"doubling {doubled[0]} takes a Spade other than it in the play"
    return None


def _why_no_choice(action: Action, court: Cards) -> str:
    card = action.card
    if action.target and action.target not in court:
        return f"{action.target} is not in the court ({' '.join(court)})"
    if action.mill and card.suit is not Suit.CLUBS:
        return f"only a Club mills, and {card} is not one"
    if action.double:
        return f"a doubled card needs a target, such as {card}@{court[0]}+double"
    return f"a Club needs a target or a mill: {card}@{court[0]} or {card}+mill"


class LegalMoves(Sequence[PoolMove]):
    """Every legal move, in a fixed order. Length, indexing and `in` list nothing."""

    def __init__(self, hand: Cards, court: Cards) -> None:
        self._hand, self._court = hand, court
        self._families = [(family, prod(map(len, family))) for family in families(hand, court)]

    def __len__(self) -> int:
        return sum(size for _, size in self._families)

    def __iter__(self) -> Iterator[PoolMove]:
        for family, _ in self._families:
            yield from map(make_pool_move, product(*family))

    @overload
    def __getitem__(self, index: int) -> PoolMove: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[PoolMove, ...]: ...
    def __getitem__(self, index: int | slice) -> PoolMove | tuple[PoolMove, ...]:
        places = range(len(self))[index]
        return self._at(places) if isinstance(places, int) else tuple(map(self._at, places))

    def _at(self, place: int) -> PoolMove:
        for family, size in self._families:
            if place < size:
                actions = []
                for choices in reversed(family):
                    place, choice = divmod(place, len(choices))
                    actions.append(choices[choice])
                return make_pool_move(reversed(actions))
            place -= size
        raise IndexError(place)

    def __contains__(self, move: object) -> bool:
        try:
            parsed = move if isinstance(move, PoolMove) else PoolMove(str(move))
        except ValueError:
            return False
        return parsed == move and not why_illegal(self._hand, self._court, parsed)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __repr__(self) -> str:
        return f"<{len(self):,} legal moves>"


def court_kind(court: Cards, healths: Sequence[int]) -> Hashable:
    runs = groupby(zip(court, healths, strict=True), lambda pair: pair[0].value)
    return tuple((attack, *sorted(health for _, health in run)) for attack, run in runs)


def move_kinds(hand: Cards, court: Cards, healths: Sequence[int]) -> Iterator[tuple[PoolMove, int]]:
    """Legal moves, each with the number of legal moves that it stands for."""
    runs = [list(run) for _, run in groupby(court, lambda royal: royal.value)]
    run_of = {royal: number for number, run in enumerate(runs) for royal in run}
    for family in families(hand, court):
        yield from _spread(family, run_of, dict(zip(court, healths, strict=True)), (), 1)


def _spread(
    family: Family,
    run_of: dict[Card, int],
    healths: dict[Card, int],
    chosen: tuple[Action, ...],
    times: int,
) -> Iterator[tuple[PoolMove, int]]:
    if len(chosen) == len(family):
        yield make_pool_move(chosen), times
        return
    alike: dict[Hashable, list[Action]] = {}
    for action in family[len(chosen)]:
        royal = action.target and (run_of[action.target], healths[action.target])
        alike.setdefault((royal, action.mill), []).append(action)
    for action, *others in alike.values():
        left = healths
        if action.target:
            left = {**healths, action.target: max(0, healths[action.target] - action.damage)}
        yield from _spread(family, run_of, left, (*chosen, action), times * (1 + len(others)))
