"""The warning for a game that gives no heal orders, when its answer rests on the assumed ones."""

from typing import Any

from ..engine.cards import Suit
from ..engine.errors import warn
from ..engine.game import Game, assumption_of
from ..engine.official.state import State
from ..solver.limit import Limit
from ..solver.solution import Solution, Verdict

_NODES = 300_000
_NO_ORDERS = "the game gives no key and no heal orders"


def warn_of_assumed_heals(
    game: Game[Any],
    found: object,
    heals: str | None = None,
    turns: int | None = None,
    defeat: int | None = None,
) -> None:
    """`found` is the `Solution` behind the answer. Without one, any possible heal counts."""
    if not assumption_of(game) or not isinstance(state := game.state, State) or state.heal_orders:
        return
    if state.heals > game.start.heals:
        warn(
            f"{_NO_ORDERS}, so what its moves healed was assumed; "
            "give the position as it is now, or list the heal orders"
        )
    elif heals != "unknown" and _depends(game, found, turns, defeat):
        warn(
            f"{_NO_ORDERS}, and this answer may not hold for another shuffle; "
            "if each heal is shuffled anew, set heals to unknown"
        )


def _depends(game: Game[Any], found: object, turns: int | None, defeat: int | None) -> bool:
    from ..solver.budget import Budget
    from ..solver.fair.every_shuffle import EveryShuffle, wins_any_shuffle

    if not isinstance(found, Solution):
        start = game.start
        cards = (*start.tavern, *start.castle, *(card for hand in start.hands for card in hand))
        return any(card.suit is Suit.HEARTS for card in cards)
    state, target = game.state, game.state.enemies - (defeat or game.state.enemies)
    if found.at_least and not wins_any_shuffle(state, found.line, target):
        return True
    too_few = found.at_least.flips - 1 if found.at_least else state.flips_left
    if found.verdict is Verdict.UNKNOWN or too_few < 0:
        return False
    search = EveryShuffle(state, Budget(Limit(_NODES, memory=16)), target)
    return not search.refutes(too_few, turns)
