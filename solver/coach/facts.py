"""What a move does, as data with fixed codes."""

from dataclasses import dataclass

from ...engine.official.effects import effects_of, listed_effects
from ...engine.official.moves import Move
from ...engine.official.state import State

Detail = str | int | float | bool | None


@dataclass(frozen=True)
class Fact:
    """An effect of a move, or a reason for it. An app can word it from `code` and `details`."""

    code: str
    _details: tuple[tuple[str, Detail], ...] = ()
    text: str = ""
    """Of a reason: a sentence in English."""

    @property
    def details(self) -> dict[str, Detail]:
        return dict(self._details)

    def to_dict(self) -> dict[str, object]:
        return {"code": self.code, **({"text": self.text} if self.text else {}), **self.details}


def fact(code: str, text: str = "", **details: Detail) -> Fact:
    plain = ((key, str(it) if isinstance(it, str) else it) for key, it in details.items())
    return Fact(code, tuple(plain), text)


def effects_as_facts(state: State, move: Move) -> tuple[Fact, ...]:
    """In the order of the rules. They name no hidden card."""
    effects = listed_effects(effects_of(state, move))
    return tuple(fact(effect.code, "", **effect.details) for effect in effects)
