"""Drawing a position of any kind that a page can show."""

from functools import singledispatch

from ...engine.base import BaseState, Status
from ...engine.cards import Card
from ...engine.errors import OptionError
from ...engine.hidden.real_table import RealTable
from ...engine.official.html import (
    Draw,
    felt_html,
    hands_html,
    pile_html,
    position_html,
    zone_html,
)
from ...engine.official.state import State
from ...engine.pool.state import PoolState


def frame_of(state: BaseState) -> str:
    """A position with `[8D]` for each card, which keeps a page of many positions small."""
    return board_html(state, token)


def token(card: Card | None) -> str:
    return f"[{card or '?'}]"


@singledispatch
def board_html(state: BaseState, draw: Draw) -> str:
    raise OptionError(f"--html does not apply to the {state.rules} rules: they have no drawing")


board_html.register(State, position_html)


@board_html.register
def _real_table_html(state: RealTable, draw: Draw) -> str:
    view = state.view()
    return position_html(view, draw, view.seat)


@board_html.register
def _pool_html(state: PoolState, draw: Draw) -> str:
    royals = zip(state.court, state.court_health, strict=True)
    court = (f'<div class="rg-tag">{draw(royal)}{health}</div>' for royal, health in royals)
    notes = {state.seat: "to play"} if state.status is Status.PLAYING else {}
    return felt_html(
        [
            zone_html("Court, with health left; the first attacks", court, "rg-wide rg-hand"),
            f'<b class="rg-wide">Team health {state.health}</b>',
            *hands_html(state.hands, state.seat, notes, draw),
            pile_html("Tavern", state.tavern, draw, "rg-wide"),
            pile_html("Discard", state.discard, draw, "rg-wide"),
        ]
    )
