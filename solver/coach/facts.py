"""What a move does, as data with fixed codes."""

from dataclasses import dataclass

from ...engine.cards import worth
from ...engine.official.effects import effects_of
from ...engine.official.moves import Move, MoveKind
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
    effects = effects_of(state, move)
    after, drawn = effects.after, sum(map(len, effects.drawn))
    if move.is_flip:
        return (fact("flips", count=len(after.hand)),)
    if move.kind is MoveKind.PAY:
        spare, kept = worth(move.cards) - state.attack, len(state.hand) - len(move.cards)
        return (fact("pays", attack=state.attack, spare=spare, kept=kept),)
    if move.next_seat:
        ends = [fact("ends_immunity", enemy=effects.enemy)] if state.immune else []
        return *ends, fact("passes", seat=move.next_seat)
    found = [
        move.kind is MoveKind.YIELD and fact("yields"),
        effects.blocked and fact("blocked", suit=effects.blocked.value),
        effects.healed and fact("heals", count=len(effects.healed)),
        drawn and fact("draws", count=drawn),
        not effects.kill and after.attack < state.attack and fact("shields", attack=after.attack),
        effects.damage
        and fact("damages", amount=effects.damage, health=max(state.health - effects.damage, 0)),
        effects.kill and fact("kills", enemy=effects.enemy, exact=effects.exact),
        not effects.kill and fact("owes", amount=effects.owed),
        not after.enemies and fact("wins"),
    ]
    return tuple(it for it in found if isinstance(it, Fact))
