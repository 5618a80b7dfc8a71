"""A position of the pool rules."""

from collections.abc import Hashable, Mapping, Sequence
from types import MappingProxyType
from typing import NoReturn, final

from ..base import FORMAT, MAX_PERFT_DEPTH, BaseState, Status
from ..cards import DECK, NUMBER_CARDS, Card, from_mask, to_mask
from ..errors import IllegalMoveError, whole_number
from .movegen import Cards, LegalMoves, court_kind, move_kinds, why_illegal
from .moves import PoolMove, read_pool_move
from .options import PoolOptions
from .team import Team

_MOST_COUNTS_KEPT = 100_000


@final
class PoolState(BaseState):
    """A position of the pool rules: immutable, hashable and picklable. Get one from a `Game`."""

    __slots__ = ("_court", "_healths", "_options", "_team")
    _court: Cards
    _healths: tuple[int, ...]
    _options: PoolOptions
    _team: Team

    rules = "pool"

    def __init__(self) -> None:
        raise TypeError('get a PoolState from a Game: Game.from_seed(42, rules="pool").state')

    @property
    def options(self) -> PoolOptions:
        return self._options

    @property
    def players(self) -> int:
        return self._options.players

    @property
    def court(self) -> Cards:
        """The living royals, leftmost first."""
        return self._court

    @property
    def court_health(self) -> tuple[int, ...]:
        """The damage that each royal of the court can still take."""
        return self._healths

    @property
    def wounds(self) -> Mapping[Card, int]:
        """The damage dealt to each living royal that has any."""
        bonus = self._options.health_bonus
        pairs = zip(self._court, self._healths, strict=True)
        dealt = {royal: royal.value + bonus - health for royal, health in pairs}
        return MappingProxyType({royal: wound for royal, wound in dealt.items() if wound})

    @property
    def hands(self) -> tuple[Cards, ...]:
        return tuple(map(from_mask, self._team.hands))

    @property
    def hand(self) -> Cards:
        """The hand to move."""
        return from_mask(self._team.hand)

    @property
    def tavern(self) -> Cards:
        """Top card first."""
        return tuple(DECK[number] for number in self._team.tavern)

    @property
    def discard(self) -> Cards:
        """The cards played or milled."""
        return from_mask(to_mask(NUMBER_CARDS) - to_mask(self.tavern) - sum(self._team.hands))

    @property
    def health(self) -> int:
        """The team's."""
        return self._team.health

    @property
    def seat(self) -> int:
        """The hand to move, from 1."""
        return self._team.seat + 1

    @property
    def enemies(self) -> int:
        return len(self._court)

    @property
    def status(self) -> Status:
        if not self._court:
            return Status.WON
        return Status.LOST if self._team.lost else Status.PLAYING

    def legal_moves(self) -> Sequence[PoolMove]:
        """A sequence that makes each move when it is asked for."""
        return LegalMoves(self.hand, self._court) if self.status is Status.PLAYING else ()

    def parse_move(self, text: str) -> PoolMove:
        return text if isinstance(text, PoolMove) else read_pool_move(text)

    def apply(self, move: str) -> "PoolState":
        parsed = self.parse_move(move)
        if self.status is not Status.PLAYING:
            raise IllegalMoveError(f"'{parsed}' is illegal: the game is already {self.status}")
        if reason := why_illegal(self.hand, self._court, parsed):
            raise IllegalMoveError(f"'{parsed}' is illegal: {reason}")
        return self._after(parsed)

    def _after(self, move: PoolMove) -> "PoolState":
        living = dict(zip(self._court, self._healths, strict=True))
        mills = 0
        for action in move.actions:
            mills += action.mill
            if action.target in living:
                living[action.target] -= action.damage
                if living[action.target] <= 0:
                    del living[action.target]
        court, played = tuple(living), to_mask(move.cards)
        if court:
            team = self._team.after(played, mills, court[0].value)
        else:
            team = self._team.without(played)
        return _wrap(self._options, court, tuple(living.values()), team)

    def perft(self, depth: int) -> int:
        return self._count_lines(whole_number("depth", depth, 0, MAX_PERFT_DEPTH), {})

    def _count_lines(self, depth: int, counts: dict[Hashable, int]) -> int:
        if depth == 0 or self.status is not Status.PLAYING:
            return int(depth == 0)
        # How many moves are legal depends on the hand and the size of the court alone.
        key = (self._team.hand, self.enemies) if depth == 1 else (kind_of(self), depth)
        if key in counts:
            return counts[key]
        if depth == 1:
            total = self.legal_count()
        else:
            kinds = move_kinds(self.hand, self._court, self._healths)
            total = sum(n * self._after(move)._count_lines(depth - 1, counts) for move, n in kinds)
        if len(counts) >= _MOST_COUNTS_KEPT:
            counts.clear()
        counts[key] = total
        return total

    def to_dict(self) -> dict[str, object]:
        return {
            "format": FORMAT,
            "rules": self.rules,
            **self._options.to_dict(),
            "court": list(map(str, self._court)),
            "wounds": {str(royal): wound for royal, wound in self.wounds.items()},
            "hands": [list(map(str, hand)) for hand in self.hands],
            "tavern": list(map(str, self.tavern)),
            "discard": list(map(str, self.discard)),
            "health": self.health,
            "seat": self.seat,
        }

    def _identity(self) -> tuple[object, ...]:
        return self._court, self._healths, self._team.identity()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, PoolState)
            and self._identity() == other._identity()
            and self._options == other._options
        )

    def __hash__(self) -> int:
        return hash(self._identity())

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a PoolState cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a PoolState cannot be changed")

    def __reduce__(self) -> tuple[object, ...]:
        position = self._court, self._healths, self.hands, self.tavern, self.seat, self.health
        return unchecked_state, (self._options, *position)

    def __repr__(self) -> str:
        hands = " | ".join(" ".join(hand) for hand in self.hands)
        return f"<PoolState {self.status}: {self.enemies} royals, health {self.health}, {hands}>"


def unchecked_state(
    options: PoolOptions,
    court: Sequence[Card],
    healths: Sequence[int],
    hands: Sequence[Sequence[Card]],
    tavern: Sequence[Card],
    seat: int,
    health: int,
) -> PoolState:
    masks, numbers = [to_mask(hand) for hand in hands], [card.number for card in tavern]
    team = Team(options, masks, numbers, seat - 1, health)
    return _wrap(options, tuple(court), tuple(healths), team)


def team_of(state: PoolState) -> Team:
    return state._team


def kind_of(state: PoolState) -> Hashable:
    """Equal for positions of one game whose futures are the same but for the royals' suits."""
    return court_kind(state._court, state._healths), state._team.identity()


def _wrap(options: PoolOptions, court: Cards, healths: tuple[int, ...], team: Team) -> PoolState:
    state = object.__new__(PoolState)
    object.__setattr__(state, "_options", options)
    object.__setattr__(state, "_court", court)
    object.__setattr__(state, "_healths", healths)
    object.__setattr__(state, "_team", team)
    return state
