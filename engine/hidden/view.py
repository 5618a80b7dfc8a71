"""A position as one seat sees it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, final

from ..base import Status
from ..cards import Card, from_mask
from ..errors import IllegalMoveError, whole_number
from ..official.moves import Move
from ..official.options import Options
from ..official.state import State, Step
from ..seeds import seed_number
from .determinization import filling
from .encoding import (
    ACTION_COUNT,
    ARRAY_SIZE,
    action_move,
    action_number,
    as_array,
    check_actions_fit,
)
from .information_set import CASTLE, DISCARD, TAVERN, InformationSet, all_known, information_set_of
from .slots import known_card, union

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@final
@dataclass(frozen=True, repr=False)
class View:
    """What one seat knows: immutable, hashable and picklable.

    Get one from `State.view` or `Game.view`. It holds no hidden card, seed or key, and two views
    are equal when the seat cannot tell them apart. In a pile, None is a card that it cannot name.
    """

    _knowledge: InformationSet
    seat: int
    """Whose view this is, from 1."""

    ACTION_COUNT: ClassVar[int] = ACTION_COUNT
    """The length of `action_mask()`."""
    ARRAY_SIZE: ClassVar[int] = ARRAY_SIZE
    """The length of `to_array()`."""

    @property
    def options(self) -> Options:
        return self._knowledge.options

    @property
    def players(self) -> int:
        return self.options.players

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's own, in number order."""
        return from_mask(union(self._knowledge.pile(DISCARD + self.seat)))

    @property
    def hands(self) -> tuple[tuple[Card | None, ...], ...]:
        return tuple(self._cards(DISCARD + seat) for seat in range(1, self.players + 1))

    @property
    def tavern(self) -> tuple[Card | None, ...]:
        """Top card first."""
        return self._cards(TAVERN)

    @property
    def castle(self) -> tuple[Card | None, ...]:
        """Current enemy first."""
        return self._cards(CASTLE)

    @property
    def discard(self) -> tuple[Card | None, ...]:
        """All known, except at a real table."""
        return self._cards(DISCARD)

    @property
    def table(self) -> tuple[Card, ...]:
        return from_mask(self._knowledge.table)

    def tavern_candidates(self, depth: int = 0) -> tuple[Card, ...]:
        """The cards that could lie under `depth` others in the Tavern."""
        slots = self._knowledge.pile(TAVERN)
        return from_mask(slots[whole_number("depth", depth, 0, len(slots) - 1)]) if slots else ()

    @property
    def to_move(self) -> int:
        """The seat to move."""
        return self._knowledge.seat

    @property
    def step(self) -> Step:
        return self._knowledge.step

    @property
    def yielded(self) -> tuple[int, ...]:
        return self._knowledge.yielded

    @property
    def damage(self) -> int:
        return self._knowledge.damage

    @property
    def shield(self) -> int:
        return self._knowledge.shield

    @property
    def flips(self) -> int:
        """Already used."""
        return self._knowledge.flips

    @property
    def flips_left(self) -> int:
        return self.options.flips - self.flips

    @property
    def heals(self) -> int:
        return self._knowledge.heals

    @property
    def enemies(self) -> int:
        return self._knowledge.sizes[CASTLE]

    @property
    def enemy(self) -> Card | None:
        """None once the game is won."""
        return determinized(self).enemy

    @property
    def health(self) -> int:
        """The damage that the enemy can still take."""
        return determinized(self).health

    @property
    def attack(self) -> int:
        """The enemy's attack, less the shield where that counts."""
        return determinized(self).attack

    @property
    def immune(self) -> bool:
        return determinized(self).immune

    @property
    def status(self) -> Status:
        """`playing` as long as the seat to move could hold cards that let it move."""
        return self._knowledge.status()

    def legal_moves(self) -> tuple[Move, ...]:
        """This seat's moves: none while another seat is to move."""
        return determinized(self).legal_moves() if self.seat == self.to_move else ()

    def sample(self, seed: int | str) -> State:
        """A full state that looks the same from this seat. All such states are equally likely."""
        return self._knowledge.sample(seed_number(seed))

    def to_array(self) -> "NDArray[np.float32]":
        """`ARRAY_SIZE` numbers, laid out alike for every table that it takes."""
        return as_array(self._knowledge, self.seat, determinized(self))

    def action_mask(self) -> "NDArray[np.bool_]":
        """For each action number, whether it is a legal move of this seat."""
        import numpy as np

        check_actions_fit(self.options)
        mask, hand = np.zeros(ACTION_COUNT, dtype=np.bool_), self.hand
        mask[[action_number(move, hand) for move in self.legal_moves()]] = True
        return mask

    def action_of(self, move: str) -> int:
        """The action number of a legal move. Raises IllegalMoveError."""
        check_actions_fit(self.options)
        return action_number(self._legal(move), self.hand)

    def move_of(self, action: int) -> Move:
        """The move of a legal action number. Raises IllegalMoveError."""
        check_actions_fit(self.options)
        action = whole_number("action", action, 0, ACTION_COUNT - 1)
        return self._legal(action_move(action, self.hand))

    def _legal(self, move: str) -> Move:
        if self.seat != self.to_move:
            raise IllegalMoveError(f"seat {self.to_move} is to move, not seat {self.seat}")
        determinized(self).apply(move)
        return determinized(self).parse_move(move)

    def _cards(self, pile: int) -> tuple[Card | None, ...]:
        cards = list(map(known_card, self._knowledge.pile(pile)))
        return tuple(sorted(cards, key=lambda card: card is None) if pile >= DISCARD else cards)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {self.enemies} enemies, holding {' '.join(self.hand)}>"


def information_set_in(view: View) -> InformationSet:
    return view._knowledge


def after_quiet_move(view: View, move: Move) -> View:
    """The view after a move of its own seat that draws nothing, heals nothing and kills nobody."""
    knowledge, could_be = view._knowledge, all_known()
    tokens = filling(knowledge.slots, 0)
    for token, mask in zip(tokens, knowledge.slots, strict=True):
        could_be[token] = mask
    return View(information_set_of(knowledge.state_of(tokens).apply(move), could_be), view.seat)


@lru_cache(maxsize=64)
def determinized(view: View) -> State:
    """A made-up state, on which the rules answer for what the seat can see."""
    return view.sample(0)
