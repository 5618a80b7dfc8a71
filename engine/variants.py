"""The interface that files and commands use for a set of rules, and the list of those sets."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from .base import BaseMove, BaseState
from .errors import OptionError, did_you_mean, quoted
from .formats.fields import Fields
from .text import counted

if TYPE_CHECKING:
    from .hidden.view import View

StateT = TypeVar("StateT", bound=BaseState)

DEFAULT_RULES = "official"
_HOMES = {
    "official": ("regicide.engine.official.variant", "OFFICIAL"),
    "pool": ("regicide.engine.pool.variant", "POOL"),
    "origin": ("regicide.games.origin.variant", "ORIGIN"),
}
RULES_NAMES = tuple(_HOMES)


@dataclass(frozen=True)
class TableOption:
    """A key of game files and a flag of commands. The rule set checks its range."""

    name: str
    kind: type[int] | type[bool] | type[str] | tuple[str, ...]
    """A whole number, a switch, text, or one of some words."""
    help: str


# Every command has a flag for each, so they stand here, where no rules need be loaded.
OPTIONS_BY_RULES = {
    "official": (
        TableOption("jesters", int, "0 to 2: flips when solo, else Jesters in the Tavern."),
        TableOption("hand_size", int, "1 to 10; by default 9 less the players."),
        TableOption("health_bonus", int, "-15 to 40, added to every enemy's health."),
        TableOption("attack_bonus", int, "-10 to 20, added to every enemy's attack."),
        TableOption(
            "yielding", ("standard", "never", "free", "consecutive"), "When a seat may yield."
        ),
        TableOption("overpay", bool, "Allow paying on after the attack is covered."),
        TableOption("combo_limit", int, "0 to 20: the most that a set is worth; by default 10."),
        TableOption("companion_limit", int, "0 to 20: the dearest card that goes with an Ace."),
    ),
    "pool": (
        TableOption("health", int, "1 to 200: the team's health; by default 50."),
        TableOption("hand_size", int, "1 to 5; by default 3."),
        TableOption("health_bonus", int, "-9 to 20, added to every royal's health."),
        TableOption("shuffled_court", bool, "Shuffle the order of the court."),
        TableOption("individual_hands", bool, "Give each player a hand."),
        TableOption("deck_out", ("continue", "lose"), "What an empty Tavern means."),
    ),
    "origin": (
        TableOption("alignment", ("hero", "villain"), "What seat 1 plays as."),
        TableOption("leader", int, "The seat that leads the first trick; by default 1."),
        TableOption("hand_size", int, "1 to 8; by default 8."),
        TableOption("bonus", str, "'replace X', 'move love X' or 'add love X', for solo games."),
    ),
}


class RuleSet(ABC, Generic[StateT]):
    """All that differs between sets of rules, so that nothing else has to ask which it has."""

    name: ClassVar[str]
    position_keys: ClassVar[tuple[str, ...]]
    """As JSON writes them."""
    pile_keys: ClassVar[tuple[str, ...]]
    """Those that may go on over several typed lines, besides hands and heal orders."""
    lacks: ClassVar[Mapping[str, str]] = {}
    """Commands and flags that do not apply (`discard`, `--fair`), each with the reason."""

    @property
    def options(self) -> tuple[TableOption, ...]:
        """Besides `players`, which every set has."""
        return OPTIONS_BY_RULES[self.name]

    @cached_property
    def _option_names(self) -> list[str]:
        return ["players", *(option.name for option in self.options)]

    @abstractmethod
    def _deal(self, seed: object, options: Mapping[str, Any]) -> StateT:
        """Like `deal`, for options whose names are known to be right."""

    @abstractmethod
    def read(self, fields: Fields, options: Mapping[str, Any]) -> BaseState:
        """The position of a file, seeded or spelt out. The caller gives any error its line."""

    @abstractmethod
    def table_of(self, state: StateT) -> dict[str, object]:
        """`players`, and each option that differs from its default."""

    @abstractmethod
    def describe(self, state: StateT) -> list[str]:
        """A position, as lines for a person."""

    @abstractmethod
    def narrate(self, state: StateT, move: BaseMove) -> str:
        """What a legal move does, such as `deals 9; draws 3C 9H`."""

    def explain(self, state: StateT, move: BaseMove) -> str:
        """Like `narrate`, as part of a sentence that a hint can start with "It"."""
        return self.narrate(state, move)

    def written(self, state: StateT) -> dict[str, object]:
        """A starting position as its game file holds it."""
        return state.to_dict()

    def stage(self, state: StateT) -> str:
        """A heading for the moves from here on, such as the enemy. A line shows each change."""
        return ""

    def mover(self, state: StateT) -> str:
        """What goes before a move to say who makes it, such as `seat 2: `."""
        return ""

    def medal(self, state: StateT, flips: int) -> str | None:
        """The medal for a win that takes `flips` more flips from here, if there are medals."""
        return None

    def assumption(self, fields: Fields) -> str:
        """What had to be assumed in reading a file, as a sentence."""
        return ""

    def slips(self, fields: Fields, start: Any) -> Iterator[tuple[str, str]]:
        """Each key of a file that its cards contradict, with what to say about it."""
        yield from ()

    def hides_cards(self, state: BaseState) -> bool:
        """Whether `read` gave a game at a real table, which few of these methods take."""
        return False

    def view(self, states: Sequence[StateT], moves: Sequence[Any], seat: int | None) -> "View":
        """What a seat knows after `moves`. None is the seat to move."""
        raise OptionError(f"the {self.name} rules have no views")

    def deal(self, seed: object, options: Mapping[str, Any]) -> StateT:
        """`options` may hold `players` and any table option."""
        names = self._option_names
        for name in options:
            if name not in names:
                raise OptionError(
                    f"{name} does not apply to the {self.name} rules, whose options are "
                    f"{', '.join(names)}{did_you_mean(name, names)}"
                )
        return self._deal(seed, options)

    def shuffle_caveat(self, state: StateT) -> str:
        """What a proved loss from this position leaves open, as a sentence, if anything."""
        return ""

    def require(self, *features: str) -> None:
        """Refuse commands or flags that do not apply."""
        for feature in features:
            if reason := self.lacks.get(feature):
                raise OptionError(f"{feature} does not apply to the {self.name} rules: {reason}")


def rule_set(name: object) -> RuleSet[Any]:
    if not isinstance(name, str) or name.lower() not in _HOMES:
        raise OptionError(f"rules must be one of {', '.join(_HOMES)}, not {quoted(name)}")
    return _loaded(name.lower())


@cache
def _loaded(name: str) -> RuleSet[Any]:
    module, attribute = _HOMES[name]
    found: RuleSet[Any] = getattr(import_module(module), attribute)
    return found


def all_rule_sets() -> list[RuleSet[Any]]:
    return [rule_set(name) for name in RULES_NAMES]


def table_text(rules: str, table: Mapping[str, Any]) -> str:
    """Such as `2 players, hand size 6, overpay`."""
    parts = [counted(table["players"], "player")] if "players" in table else []
    parts += [] if rules == DEFAULT_RULES else [f"{rules} rules"]
    parts += [
        key.replace("_", " ") + ("" if value is True else f" {value}")
        for key, value in table.items()
        if key != "players"
    ]
    return ", ".join(parts)
