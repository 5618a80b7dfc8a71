"""A solver for the card game Regicide. Every public name is here; all else is private."""

from regicide.engine._base import Status
from regicide.engine._cards import Card, Suit
from regicide.engine._errors import (
    GameFileError,
    IllegalMoveError,
    InvalidCardError,
    InvalidMoveError,
    OptionError,
    RegicideError,
)
from regicide.engine._game import Game
from regicide.engine._moves import Move, MoveKind
from regicide.engine._options import Options, Yielding
from regicide.engine._state import State, Step
from regicide.engine._version import VERSION
from regicide.engine._view import View
from regicide.solver._limit import Limit
from regicide.solver._solution import Bounds, Goal, Solution, Stats, Tally, Verdict
from regicide.solver._solve import PaymentMethod, solve

__version__ = VERSION
__all__ = [
    "Bounds",
    "Card",
    "Game",
    "GameFileError",
    "Goal",
    "IllegalMoveError",
    "InvalidCardError",
    "InvalidMoveError",
    "Limit",
    "Move",
    "MoveKind",
    "OptionError",
    "Options",
    "PaymentMethod",
    "RegicideError",
    "Solution",
    "State",
    "Stats",
    "Status",
    "Step",
    "Suit",
    "Tally",
    "Verdict",
    "View",
    "Yielding",
    "solve",
]
