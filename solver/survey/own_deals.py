"""Deals that a user's function makes: from a seed to a position of any game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...engine.errors import OptionError, RegicideError, quoted
from ..adversarial.protocol import has_opponent
from ..dispatch import position_of
from ..guards import check_state, exception_text
from ..protocol import GameProtocolError

OWN_RULES = "own"

Deal = Callable[[int], Any]


def name_of(deal: Deal) -> str:
    """What a survey file knows the function by."""
    if isinstance(deal, partial):
        given = [*map(quoted, deal.args), *(f"{k}={quoted(v)}" for k, v in deal.keywords.items())]
        return f"{name_of(deal.func)}({', '.join(given)})"
    return str(getattr(deal, "__qualname__", type(deal).__qualname__))


def own_deal(deal: Deal, seed: int) -> Any:
    try:
        position = position_of(deal(seed))
    except RegicideError:
        raise
    except Exception as error:
        raise GameProtocolError(f"{name_of(deal)} {exception_text(error)}") from error
    if has_opponent(position):
        raise OptionError("a game with an opponent has values, and a survey counts verdicts")
    check_state(position)
    return position
