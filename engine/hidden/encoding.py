"""A view's observation array and action numbers. Agents rely on both, so neither may change."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import TYPE_CHECKING

from ..cards import DECK, JESTERS, Card, worth
from ..errors import IllegalMoveError, OptionError
from ..official.moves import Move, MoveKind, make_move
from ..official.options import Options, Yielding
from ..official.state import State, Step
from .information_set import CASTLE, DISCARD, TAVERN, InformationSet
from .slots import chances, numbers_in

FIRST_PAYMENT = 293
ACTION_COUNT = FIRST_PAYMENT + 2**10 - 1  # A payment is any set of the ten places in a hand.

_RANKS_IN_SETS = {2: 4, 3: 3, 4: 2, 5: 2}  # How many of a rank are numbered as one play.
_LARGEST_COMBO_LIMIT = 11  # The least that a set with no number is worth is 12.


def check_actions_fit(options: Options) -> None:
    if options.combo_limit > _LARGEST_COMBO_LIMIT:
        raise OptionError(
            f"combo_limit {options.combo_limit} allows sets that have no action number; "
            f"the numbers are fixed, and fit a combo_limit of up to {_LARGEST_COMBO_LIMIT}"
        )


def check_array_fits(options: Options) -> None:
    """An array that left an option out would show two different games as one."""
    table = options.to_dict()
    for name in ("combo_limit", "companion_limit", "yielding"):
        if name in table and (name != "yielding" or options.yielding is Yielding.CONSECUTIVE):
            raise OptionError(f"a view's array is fixed, and has no place for {name} {table[name]}")


def action_number(move: Move, hand: Sequence[Card]) -> int:
    if move.kind is MoveKind.PAY:
        return FIRST_PAYMENT - 1 + sum(1 << hand.index(card) for card in move.cards)
    return action_numbers()[move]


def action_move(action: int, hand: Sequence[Card]) -> Move:
    if action < FIRST_PAYMENT:
        return _named_moves()[action]
    places = action - FIRST_PAYMENT + 1
    if places >> len(hand):
        raise IllegalMoveError(
            f"action {action} pays card {places.bit_length()} of a hand of {len(hand)}"
        )
    return make_move(MoveKind.PAY, [card for at, card in enumerate(hand) if places >> at & 1])


@cache
def _named_moves() -> tuple[Move, ...]:
    plain = DECK[: -len(JESTERS)]
    plays: list[tuple[Card, ...]] = [(card,) for card in plain]
    plays += [pair for pair in combinations(plain, 2) if pair[0].rank == "A"]
    for rank, most in _RANKS_IN_SETS.items():
        cards = [card for card in plain if card.rank == str(rank)]
        plays += [group for size in range(2, most + 1) for group in combinations(cards, size)]
    return (
        *(make_move(MoveKind.PLAY, cards) for cards in plays),
        *(make_move(MoveKind.PLAY, [jester], seat) for jester in JESTERS for seat in (1, 2, 3, 4)),
        make_move(MoveKind.YIELD),
        make_move(MoveKind.FLIP),
    )


@cache
def action_numbers() -> dict[Move, int]:
    return {move: number for number, move in enumerate(_named_moves())}


def larger_sets(combo_limit: int) -> list[Move]:
    """The sets of a table that have no action number, the least worth first.

    An environment numbers them from ACTION_COUNT on, so a set has one number at every table.
    """
    ranks = (DECK[first : first + 4] for first in range(4, len(DECK) - len(JESTERS), 4))
    sets = [group for cards in ranks for size in (2, 3, 4) for group in combinations(cards, size)]
    allowed = [cards for cards in sets if _LARGEST_COMBO_LIMIT < worth(cards) <= combo_limit]
    return [make_move(MoveKind.PLAY, cards) for cards in sorted(allowed, key=worth)]


if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SEATS, _PLANES, _COUNTERS = 4, 10, 32
ARRAY_SIZE = _PLANES * len(DECK) + _COUNTERS


def as_array(knowledge: InformationSet, seat: int, stand_in: State) -> "NDArray[np.float32]":
    """Ten planes that give each card's chance of being in a place, then the counters."""
    import numpy as np

    options = knowledge.options
    check_array_fits(options)
    # From this seat round the table; 0 stands for a chair that nobody sits on.
    seats = [(seat - 1 + turn) % options.players + 1 for turn in range(options.players)]
    seats += [0] * (_SEATS - options.players)
    hands = [knowledge.pile(DISCARD + who) if who else () for who in seats]
    tavern, castle, discard = map(knowledge.pile, (TAVERN, CASTLE, DISCARD))

    planes = np.zeros((_PLANES, len(DECK)))
    by_slot = chances(knowledge.slots)
    piles = (*hands, tavern[:1], tavern[1:], castle[:1], castle[1:], discard)
    for plane, pile in zip(planes, piles, strict=False):
        for mask in set(pile):
            for number, chance in by_slot[mask].items():
                plane[number] += pile.count(mask) * chance
    planes[-1, numbers_in(knowledge.table)] = 1

    counters = [
        *map(len, hands),
        *(who == knowledge.seat for who in seats),
        *(who in knowledge.yielded for who in seats),
        *(len(tavern), len(castle), len(discard)),
        *(stand_in.health, stand_in.attack, knowledge.damage, knowledge.shield, stand_in.immune),
        *(knowledge.step is Step.PAY, stand_in.flips_left, knowledge.heals, seat),
        *(options.players, options.jesters, options.hand_size),
        *(options.health_bonus, options.attack_bonus, options.overpay),
        *(options.yielding is Yielding.NEVER, options.yielding is Yielding.FREE),
    ]
    return np.concatenate([planes.ravel().clip(0, 1), counters], dtype=np.float32)
