"""The number of players and the table options of the pool rules."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from ..errors import one_of, true_or_false, whole_number

START_HEALTH = 50
MAX_START_HEALTH = 200


class DeckOut(StrEnum):
    """What happens when a draw leaves the Tavern empty."""

    CONTINUE = "continue"
    LOSE = "lose"


@dataclass(frozen=True, init=False)
class PoolOptions:
    """The table. The team's health is not here: it belongs to the position."""

    players: int
    hand_size: int
    health_bonus: int
    shuffled_court: bool
    individual_hands: bool
    deck_out: DeckOut

    def __init__(
        self,
        players: int = 1,
        hand_size: int = 3,
        health_bonus: int = 0,
        shuffled_court: bool = False,
        individual_hands: bool = False,
        deck_out: DeckOut | str = DeckOut.CONTINUE,
    ) -> None:
        vars(self).update(
            players=whole_number("players", players, 1, 4),
            hand_size=whole_number("hand_size", hand_size, 1, 5),
            health_bonus=whole_number("health_bonus", health_bonus, -9, 20),
            shuffled_court=true_or_false("shuffled_court", shuffled_court),
            individual_hands=true_or_false("individual_hands", individual_hands),
            deck_out=one_of("deck_out", deck_out, DeckOut),
        )

    @property
    def seats(self) -> int:
        """How many hands there are."""
        return self.players if self.individual_hands else 1

    def to_dict(self) -> dict[str, object]:
        """The keys of a game file: `players`, and each option that differs from its default."""
        usual = asdict(PoolOptions())
        given = asdict(self) | {"deck_out": self.deck_out.value}
        changed = {key: value for key, value in given.items() if value != usual[key]}
        return {"players": self.players, **changed}
