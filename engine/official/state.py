"""A position of the official rules, with every card known."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NoReturn, final

from ..base import FORMAT, MAX_PERFT_DEPTH, BaseState, Status
from ..cards import DECK, Card, from_mask
from ..core.board import Board
from ..errors import whole_number
from ..refusals import refusal
from ..seeds import seed_number
from .illegal import why_illegal
from .moves import Move, MoveKind, decode, encode, read_move
from .options import Options
from .validation import HealOrders, arrange

if TYPE_CHECKING:
    from ..hidden.view import View

POSITION_KEYS = (
    *("hands", "tavern", "castle", "discard", "table", "damage", "shield", "flips", "heals"),
    *("seat", "step", "yielded", "key", "heal_orders"),
)


class Step(StrEnum):
    """What the seat to move must do."""

    PLAY = "play"
    PAY = "pay"


@final
class State(BaseState):
    """A position of the official rules: immutable, hashable and picklable.

    Get one from a `Game`. Sets of cards are tuples in number order. Equality covers the table
    options and the heal orders.
    """

    __slots__ = ("_board", "_heal_orders", "_options")
    _board: Board
    _heal_orders: HealOrders
    _options: Options

    rules = "official"

    def __init__(self) -> None:
        raise TypeError("get a State from a Game, such as Game.from_seed(42).state")

    @property
    def options(self) -> Options:
        return self._options

    @property
    def players(self) -> int:
        return self._options.players

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(from_mask(hand) for hand in self._board.hands)

    @property
    def hand(self) -> tuple[Card, ...]:
        """The hand of the seat to move."""
        return from_mask(self._board.hands[self._board.seat])

    @property
    def tavern(self) -> tuple[Card, ...]:
        """Top card first."""
        return tuple(DECK[number] for number in self._board.tavern)

    @property
    def castle(self) -> tuple[Card, ...]:
        """Current enemy first."""
        return tuple(DECK[number] for number in self._board.castle)

    @property
    def discard(self) -> tuple[Card, ...]:
        return from_mask(self._board.discard)

    @property
    def table(self) -> tuple[Card, ...]:
        return from_mask(self._board.table)

    @property
    def damage(self) -> int:
        return self._board.damage

    @property
    def shield(self) -> int:
        """Including Spades that the enemy is blocking."""
        return self._board.shield

    @property
    def flips(self) -> int:
        """Already used."""
        return self._board.flips

    @property
    def flips_left(self) -> int:
        return self._options.flips - self._board.flips

    @property
    def heals(self) -> int:
        """Already done."""
        return self._board.heals

    @property
    def seat(self) -> int:
        """The seat to move, from 1."""
        return self._board.seat + 1

    @property
    def step(self) -> Step:
        return Step.PAY if self._board.paying else Step.PLAY

    @property
    def yielded(self) -> tuple[int, ...]:
        """The seats whose latest turn was a yield."""
        return tuple(seat + 1 for seat in range(self.players) if self._board.yielded >> seat & 1)

    @property
    def key(self) -> int:
        """The number that fixes the order of every heal."""
        return self._board.key

    @property
    def heal_orders(self) -> Mapping[int, tuple[Card, ...]]:
        """The cards that come first in some heals."""
        return MappingProxyType(dict(self._heal_orders))

    @property
    def enemies(self) -> int:
        return self._board.enemies

    @property
    def enemy(self) -> Card | None:
        """None once the game is won."""
        return self.castle[0] if self.enemies else None

    @property
    def health(self) -> int:
        """The damage that the enemy can still take."""
        return self._board.health - self._board.damage

    @property
    def attack(self) -> int:
        """The enemy's attack, less the shield where that counts."""
        return self._board.attack

    @property
    def immune(self) -> bool:
        """Whether the enemy blocks the power of its own suit."""
        return self._board.blocked != 0

    @property
    def status(self) -> Status:
        if not self._board.enemies:
            return Status.WON
        return Status.PLAYING if self._board.moves() else Status.LOST

    def legal_moves(self) -> tuple[Move, ...]:
        return tuple(map(decode, self._board.moves()))

    def parse_move(self, text: str) -> Move:
        if isinstance(text, Move):
            return text
        return read_move(text, MoveKind(self.step), self.hand, self.players == 1)

    def apply(self, move: str) -> "State":
        parsed = self.parse_move(move)
        board = self._board.after(encode(parsed))
        if board is None:
            raise refusal(f"'{parsed}' is illegal", why_illegal(self._board, self._options, parsed))
        return _wrap(board, self._options, self._heal_orders)

    def view(self, seat: int | None = None) -> "View":
        """What `seat` sees of this position; by default, the seat to move."""
        from ..hidden.observer import view_of

        return view_of(self, seat)

    def perft(self, depth: int) -> int:
        return self._board.perft(whole_number("depth", depth, 0, MAX_PERFT_DEPTH))

    def to_dict(self) -> dict[str, object]:
        position = {key: _plain(getattr(self, key)) for key in POSITION_KEYS}
        return {"format": FORMAT, **self._options.to_dict(), **position, "key": f"{self.key:016x}"}

    def _identity(self) -> tuple[object, ...]:
        return self._board.identity(), self._board.key, self._options, self._heal_orders

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash((self._board.identity(), self._board.key))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a State cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a State cannot be changed")

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (
            self._options,
            {**_position(self), "heal_orders": dict(self._heal_orders)},
        )

    def _repr_html_(self) -> str:
        from .html import state_html

        return state_html(self)

    def __repr__(self) -> str:
        hands = " | ".join(" ".join(hand) for hand in self.hands)
        return f"<State {self.status}: {self.enemies} enemies, {self.step} from {hands}>"


def dealt_state(seed: object, options: Options) -> State:
    return _wrap(Board.dealt(options, seed_number(seed)), options, ())


def arranged_state(options: Options, **position: Any) -> State:
    """A state from the keywords of `arrange`. Raises PositionError if it is not possible."""
    board, heal_orders = arrange(options, **position)
    return _wrap(board, options, heal_orders)


def replaced(state: State, options: Options | None = None, **changes: object) -> State:
    """`state` with other options, or other values for some of its position keys."""
    return arranged_state(options or state.options, **{**_position(state), **changes})


def board_of(state: State) -> Board:
    return state._board


def _wrap(board: Board, options: Options, heal_orders: HealOrders) -> State:
    state = object.__new__(State)
    object.__setattr__(state, "_board", board)
    object.__setattr__(state, "_options", options)
    object.__setattr__(state, "_heal_orders", heal_orders)
    return state


def _position(state: State) -> dict[str, object]:
    return {key: getattr(state, key) for key in POSITION_KEYS}


def _unpickle(options: Options, position: dict[str, object]) -> State:
    return arranged_state(options, **position)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, str) else value
