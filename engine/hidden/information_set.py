"""An information set: a position of which only some cards are known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain

from ..base import Status
from ..cards import DECK, Card, from_mask
from ..core.board import Board, Generator
from ..official.options import Options
from ..official.state import State, Step, arranged_state, board_of
from .determinization import filling
from .slots import as_set, identify, is_known, numbers_in, settled, union

TAVERN, CASTLE, DISCARD = 0, 1, 2  # Then the hands: that of seat `s` is pile DISCARD + s.


@dataclass(frozen=True)
class InformationSet:
    """The counters of a position, and a slot for each card that is not on the table."""

    options: Options
    slots: tuple[int, ...]
    sizes: tuple[int, ...]
    """How the slots divide into piles."""
    table: int
    damage: int
    shield: int
    flips: int
    heals: int
    seat: int
    step: Step
    yielded: tuple[int, ...]

    def places(self, pile: int) -> range:
        start = sum(self.sizes[:pile])
        return range(start, start + self.sizes[pile])

    def pile(self, pile: int) -> tuple[int, ...]:
        places = self.places(pile)
        return self.slots[places.start : places.stop]

    def knows_hand(self, seat: int) -> bool:
        return all(map(is_known, self.pile(DISCARD + seat)))

    def whereabouts(self, card: Card, names: Mapping[int, str]) -> str:
        """Such as `in the Tavern or in hand 2`. `names` replace the usual ones, by pile."""
        if self.table >> card.number & 1:
            return "on the table"
        usual = {TAVERN: "the Tavern", CASTLE: "the castle", DISCARD: "the discard pile"}
        places = [
            f"in {names.get(pile) or usual.get(pile) or f'hand {pile - DISCARD}'}"
            for pile in range(len(self.sizes))
            if union(self.pile(pile)) >> card.number & 1
        ]
        return " or ".join(places) or "not in this game"

    def with_slots(self, slots: Sequence[int]) -> "InformationSet":
        return replace(self, slots=tuple(slots))

    def sample(self, seed: int) -> State:
        """One of the states that fit, each as likely as another, with a new key."""
        generator = Generator(seed)
        return self.state_of(filling(self.slots, generator.next()), generator.next())

    def state_of(self, numbers: Sequence[int], key: int = 0) -> State:
        """The state with these card numbers in the slots."""
        cards = [DECK[number] for number in numbers]
        ends = list(accumulate(self.sizes))
        tavern, castle, discard, *hands = map(cards.__getitem__, map(slice, [0, *ends], ends))
        return arranged_state(
            self.options,
            hands=hands,
            tavern=tavern,
            castle=castle,
            discard=discard,
            table=from_mask(self.table),
            damage=self.damage,
            shield=self.shield,
            flips=self.flips,
            heals=self.heals,
            seat=self.seat,
            step=self.step,
            yielded=self.yielded,
            key=key,
        )

    def richest_determinization(self) -> list[int]:
        """A filling that gives the seat to move the dearest cards that it could hold."""
        slots = list(self.slots)
        unseen = {place for place in self.places(DISCARD + self.seat) if not is_known(slots[place])}
        possible = from_mask(union(slots[place] for place in unseen))
        for card in sorted(possible, key=lambda card: -card.value):
            unseen -= {identify(slots, sorted(unseen), card)}
        return filling(slots, 0)

    def status(self) -> Status:
        """Lost only if the seat to move is stuck whatever it holds."""
        return self.state_of(self.richest_determinization()).status


def information_set_of(
    state: State, could_be: Sequence[int], ranked_castle: bool = False
) -> InformationSet:
    """`could_be` gives the slot of each card of `state`, by card number.

    The order of a hand, and with `ranked_castle` of the castle, is forgotten: it would tell
    which card is in which slot.
    """
    board, could_be = board_of(state), settled(could_be)
    piles = [[could_be[number] for number in pile] for pile in _piles(board)]
    piles[DISCARD:] = map(as_set, piles[DISCARD:])
    if ranked_castle:
        piles[CASTLE][1:] = sorted(piles[CASTLE][1:])
    return InformationSet(
        options=state.options,
        slots=tuple(chain(*piles)),
        sizes=tuple(map(len, piles)),
        table=board.table,
        damage=board.damage,
        shield=board.shield,
        flips=board.flips,
        heals=board.heals,
        seat=state.seat,
        step=state.step,
        yielded=state.yielded,
    )


def all_known() -> list[int]:
    """A slot for each card number that holds just that card."""
    return [1 << number for number in range(len(DECK))]


def _piles(board: Board) -> list[list[int]]:
    return [board.tavern, board.castle, numbers_in(board.discard), *map(numbers_in, board.hands)]
