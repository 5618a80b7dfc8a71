"""What a move does and what the search proved about it, in a player's words."""

from typing import Any

from ...engine.base import BaseState, Status
from ...engine.cards import Card, Suit, worth
from ...engine.official.effects import Effects, effects_of
from ...engine.official.moves import MoveKind
from ...engine.official.state import State
from ...engine.official.variant import OFFICIAL
from ...engine.pool.effects import pool_phrases
from ...engine.pool.state import PoolState
from ..solution import Solution, Verdict


def what_it_does(state: Any, move: Any) -> str:
    """A phrase that starts with a verb; empty for a game of your own.

    Under the official rules it names no hidden card.
    """
    if isinstance(state, PoolState):
        return _listed(pool_phrases(state, move, _the))
    return _official(effects_of(state, move)) if isinstance(state, State) else ""


def outlook(state: Any, solution: Solution[Any]) -> str:
    """What is known of the game, given that the first move of the line is made."""
    if solution.verdict is Verdict.WINNABLE:
        return " ".join(filter(None, (_the_win(state, solution), _the_flips(state, solution))))
    if solution.verdict is Verdict.UNWINNABLE:
        said = "No line wins from here."
    else:
        said = "The search reached its limits, so it is unknown whether any line wins from here."
    if not isinstance(state, BaseState):
        return said
    if not solution.defeated:
        return f"{said} No more enemies can be defeated." if solution.optimal else said
    enemies = _counted(solution.defeated, "more enemy", "more enemies")
    most = "the most possible" if solution.optimal else "the most that the search found"
    return f"{said} This move goes on to defeat {enemies}, {most}."


def medal_of(state: Any, flips: int) -> str | None:
    return OFFICIAL.medal(state, flips) if isinstance(state, State) else None


def _the_win(state: Any, solution: Solution[Any]) -> str:
    if len(solution.line) == 1:
        return "That wins the game."
    turns = _counted(solution.turns, "turn")
    if solution.at_least and solution.at_least.turns == solution.turns:
        return f"This move leads to a win in {turns}, and none is quicker{_as_cheap(state)}."
    if isinstance(state, BaseState):
        return f"This move leads to a win; the one found takes {turns}."
    return (
        f"This move leads to a win in {turns}. The search reached its limits before it proved "
        "that none is quicker, so hints may go round in circles."
    )


def _as_cheap(state: Any) -> str:
    return " without more flips" if isinstance(state, State) and state.flips_left else ""


def _the_flips(state: Any, solution: Solution[Any]) -> str:
    if not isinstance(state, State) or not state.flips_left or not solution.at_least:
        return ""
    medal = medal_of(state, solution.flips)
    if not solution.flips:
        return f"It needs no {'further ' * bool(state.flips)}flip, so it earns {medal}."
    needs = f"It needs {_counted(solution.flips, 'flip')} from here, for {medal}"
    if solution.at_least.flips == solution.flips:
        return f"{needs}, and no win takes fewer."
    return f"{needs}; the search reached its limits, so it is unknown whether fewer would do."


def _official(effects: Effects) -> str:
    move, before, after = effects.move, effects.before, effects.after
    if move.is_flip:
        return f"swaps your hand for {_counted(len(after.hand), 'new card')}"
    if move.kind is MoveKind.PAY:
        spare = worth(move.cards) - before.attack
        kept = len(before.hand) - len(move.cards)
        how = f"with {spare} to spare" if spare else "exactly"
        keeps = _counted(kept, "card") if kept else "no card"
        return f"covers the attack of {before.attack} {how} and keeps {keeps}"
    if move.next_seat:
        ends = [f"ends the immunity of {_the(effects.enemy)}"] if before.immune else []
        return _listed([*ends, "avoids the attack", f"hands the turn to seat {move.next_seat}"])
    said = ["plays no card"] if move.kind is MoveKind.YIELD else []
    if effects.healed:
        said.append(f"heals {_counted(len(effects.healed), 'card')} back into the Tavern")
    if drawn := sum(map(len, effects.drawn)):
        said.append(f"draws {_counted(drawn, 'card')}")
    return _listed([*said, *_the_fight(effects)])


def _the_fight(effects: Effects) -> list[str]:
    enemy, after = _the(effects.enemy), effects.after
    if effects.exact and after.status is not Status.WON:
        draw = "your next draw" if after.players == 1 else "the next card drawn"
        return [f"kills {enemy} exactly, so it is {draw}"]
    if effects.kill:
        return [f"kills {enemy}"]
    said = [f"takes {enemy} down to {after.health} health"] if effects.damage else []
    if effects.shielded and effects.blocked is not Suit.SPADES and effects.before.attack:
        return [*said, f"cuts its attack to {after.attack}"]
    return [*said, f"leaves {effects.owed or 'nothing'} to pay"]


def _the(royal: Card) -> str:
    return f"the {royal.name}"


def _listed(phrases: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))


def _counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
