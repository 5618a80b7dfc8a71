"""The diagram of a position of any kind that a page can show."""

from functools import singledispatch

from ...engine.base import BaseState, Status
from ...engine.errors import OptionError
from ...engine.hidden.real_table import RealTable
from ...engine.official.diagram import Diagram, Zone, diagram_of, hand_zones, pile_zone
from ...engine.official.state import State
from ...engine.pool.state import PoolState


@singledispatch
def any_diagram(state: BaseState) -> Diagram:
    raise OptionError(f"--html does not apply to the {state.rules} rules: they have no drawing")


any_diagram.register(State, diagram_of)


@any_diagram.register
def _of_real_table(state: RealTable) -> Diagram:
    view = state.view()
    return diagram_of(view, view.seat)


@any_diagram.register
def _of_pool(state: PoolState) -> Diagram:
    court: Zone = {
        "code": "court",
        "label": "Court, with health left; the first attacks",
        "cards": list(state.court),
        "health": list(state.court_health),
    }
    notes = {state.seat: "to play"} if state.status is Status.PLAYING else {}
    hand, *others = hand_zones(state.hands, state.seat, notes)
    piles = pile_zone("tavern", state.tavern), pile_zone("discard", state.discard)
    return {
        "heading": f"Team health {state.health}",
        "enemy": None,
        "enemies": state.enemies,
        "zones": [court, *others, *piles],
        "hand": hand,
    }
