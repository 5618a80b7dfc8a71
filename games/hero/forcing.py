"""Whether the player to move can force a win within some turns, as in a chess problem."""

from dataclasses import dataclass, replace
from threading import Event
from typing import NamedTuple

from ...engine.errors import OptionError, quoted, whole_number
from ...solver.analysis.solve import solve
from ...solver.limit import Limit, with_defaults
from .cards import RESOURCES
from .duel import MOST_BOUGHT, Action, Duel

MAX_TURNS = 100
DEFAULT_NODES = 1_000_000


@dataclass(frozen=True)
class ForcedWin:
    """The answer of `forced_win`."""

    wins: bool | None
    """None if a limit was reached first."""
    turns: int | None
    """The fewest of the player's own turns that force the win."""
    line: tuple[Action, ...]
    """How, against one defence. Against another, ask again from the position that it leads to."""


class Race(NamedTuple):
    """A duel that scores 1 if `player` has won by the time that `last_turn` turns have ended."""

    duel: Duel
    player: int
    last_turn: int

    @property
    def maximizing(self) -> bool:
        return self.duel.player == self.player

    @property
    def score(self) -> int:
        return int(self.duel.winner == self.player)

    def legal_moves(self) -> list[Action]:
        return self.duel.legal_moves() if self.duel.turns_ended < self.last_turn else []

    def apply(self, move: Action) -> "Race":
        return Race(self.duel.apply(move), self.player, self.last_turn)

    def priority(self, move: Action) -> tuple[int, int]:
        return self.duel.priority(move)

    def move_class(self, move: Action) -> object:
        return self.duel.move_class(move)

    def moves_left(self) -> int:
        # Every move but `end turn` uses up Gold, a Spell or an attack. Too low a guess costs time.
        return 200 * (self.last_turn - self.duel.turns_ended)

    def value_bounds(self) -> tuple[int, int]:
        duel = self.duel
        is_last = duel.turns_ended + 1 == self.last_turn and not duel.winner
        return 0, int(not is_last or _most_damage(duel) >= _health_of_heroes(duel))


def forced_win(
    duel: Duel, turns: int, limit: Limit | None = None, *, stop: Event | None = None
) -> ForcedWin:
    """Can the player to move win by the end of its `turns`th turn, counting the present one?"""
    if not isinstance(duel, Duel):
        raise OptionError(f"duel must be a Duel, not {quoted(duel)}")
    limit = with_defaults(limit, DEFAULT_NODES)
    for allowed in range(1, whole_number("turns", turns, 1, MAX_TURNS) + 1):
        race = Race(duel, duel.player, duel.turns_ended + 2 * allowed - 1)
        found = solve(race, limit=limit, stop=stop)
        if found.value is None:
            return ForcedWin(None, None, ())
        if found.value:
            return ForcedWin(True, allowed, found.line)
        nodes = limit.nodes and max(1, limit.nodes - found.stats.nodes)
        time = limit.time and max(1e-9, limit.time - found.stats.seconds)
        limit = replace(limit, nodes=nodes, time=time)
    return ForcedWin(False, None, ())


def _health_of_heroes(duel: Duel) -> int:
    return sum(unit.health for unit in duel.waiting.units if unit.is_hero)


def _most_damage(duel: Duel) -> int:
    """No less than the other player's Heroes can lose to this turn and to their next Event."""
    mover, waiting = duel.mover, duel.waiting
    heroes = sum(unit.is_hero for unit in waiting.units)
    recruits = mover.reinforcement_deck[:1]
    spells = mover.spells + mover.spell_deck[: MOST_BOUGHT["spell"] - duel.bought.count("spell")]
    damage = sum(unit.attack for unit in mover.units if not unit.has_attacked)
    damage += sum(card.attack for card in recruits)
    for card in (*spells, *mover.equipment_deck[:1]):
        for effect in card.effects:
            if effect.change == "attack" and not effect.harms:
                damage += effect.amount * (len(mover.units) + len(recruits) if effect.to_all else 1)
            elif effect.change not in ("attack", *RESOURCES) and effect.harms:
                damage += abs(effect.amount) * (heroes if effect.to_all else 1)
    for event in duel.events[:1]:
        damage += heroes * sum(abs(effect.amount) for effect in event.effects if effect.harms)
    return damage
