"""The number of players and the table options of the official rules."""

from dataclasses import asdict, dataclass
from enum import StrEnum

from ..errors import one_of, true_or_false, whole_number

_JESTERS_BY_PLAYERS = {1: 2, 2: 0, 3: 1, 4: 2}
RANGES = {
    "jesters": (0, 2),
    "hand_size": (1, 10),
    "health_bonus": (-15, 40),
    "attack_bonus": (-10, 20),
    "combo_limit": (0, 20),
    "companion_limit": (0, 20),
}
"""The least and the most of each option that is a number."""


class Yielding(StrEnum):
    """When a seat may yield."""

    STANDARD = "standard"
    NEVER = "never"
    FREE = "free"
    CONSECUTIVE = "consecutive"


@dataclass(frozen=True, init=False)
class Options:
    """The table. `jesters` and `hand_size` default to what the rules give that many players."""

    players: int
    jesters: int
    hand_size: int
    health_bonus: int
    attack_bonus: int
    yielding: Yielding
    overpay: bool
    combo_limit: int = 10  # The class holds these defaults for pickles that lack them.
    companion_limit: int = 20

    def __init__(
        self,
        players: int = 1,
        jesters: int | None = None,
        hand_size: int | None = None,
        health_bonus: int = 0,
        attack_bonus: int = 0,
        yielding: Yielding | str = Yielding.STANDARD,
        overpay: bool = False,
        combo_limit: int = 10,
        companion_limit: int = 20,
    ) -> None:
        players = whole_number("players", players, 1, 4)
        jesters = _JESTERS_BY_PLAYERS[players] if jesters is None else jesters
        hand_size = 9 - players if hand_size is None else hand_size

        def in_range(name: str, given: int) -> int:
            return whole_number(name, given, *RANGES[name])

        vars(self).update(
            players=players,
            jesters=in_range("jesters", jesters),
            hand_size=in_range("hand_size", hand_size),
            health_bonus=in_range("health_bonus", health_bonus),
            attack_bonus=in_range("attack_bonus", attack_bonus),
            yielding=one_of("yielding", yielding, Yielding),
            overpay=true_or_false("overpay", overpay),
            combo_limit=in_range("combo_limit", combo_limit),
            companion_limit=in_range("companion_limit", companion_limit),
        )

    @property
    def flips(self) -> int:
        """How many flips the game allows."""
        return self.jesters if self.players == 1 else 0

    def to_dict(self) -> dict[str, object]:
        """The keys of a game file: `players`, and each option that differs from its default."""
        usual = asdict(Options(self.players))
        changed = {key: given for key, given in asdict(self).items() if given != usual[key]}
        return {"players": self.players, **changed}
