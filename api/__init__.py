"""A solver for the card game Regicide. Every public name is here; all else is private.

Each name is imported on first use, so that the command starts quickly.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from regicide.engine._version import VERSION as _VERSION

if TYPE_CHECKING:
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
    from regicide.engine._view import View
    from regicide.engine.pool._moves import PoolMove
    from regicide.engine.pool._state import PoolState
    from regicide.puzzles._daily import NoPuzzleError, daily
    from regicide.puzzles._puzzle import Puzzle, PuzzleKind
    from regicide.solver._limit import Limit
    from regicide.solver._solution import Bounds, Goal, Solution, Stats, Tally, Verdict
    from regicide.solver._solve import PaymentMethod, solve
    from regicide.solver.discards._advice import Discards, discard
    from regicide.solver.discards._ranking import DiscardOption
    from regicide.solver.fair._hint import FairHint, MoveChance
    from regicide.solver.fair._review import FairReview, FairStep
    from regicide.solver.fair._selfplay import selfplay
    from regicide.solver.generic._protocol import GameProtocolError, GameState
    from regicide.solver.graphs._building import win_graph
    from regicide.solver.graphs._win_graph import GraphLimitError, WinGraph
    from regicide.solver.hints._hint import Hint, hint
    from regicide.solver.hints._ratings import MoveVerdict
    from regicide.solver.hints._review import Review, ReviewedMove, review
    from regicide.solver.surveys._survey import survey

__version__ = _VERSION
__all__ = [
    "Bounds",
    "Card",
    "DiscardOption",
    "Discards",
    "FairHint",
    "FairReview",
    "FairStep",
    "Game",
    "GameFileError",
    "GameProtocolError",
    "GameState",
    "Goal",
    "GraphLimitError",
    "Hint",
    "IllegalMoveError",
    "InvalidCardError",
    "InvalidMoveError",
    "Limit",
    "Move",
    "MoveChance",
    "MoveKind",
    "MoveVerdict",
    "NoPuzzleError",
    "OptionError",
    "Options",
    "PaymentMethod",
    "PoolMove",
    "PoolState",
    "Puzzle",
    "PuzzleKind",
    "RegicideError",
    "Review",
    "ReviewedMove",
    "Solution",
    "State",
    "Stats",
    "Status",
    "Step",
    "Suit",
    "Tally",
    "Verdict",
    "View",
    "WinGraph",
    "Yielding",
    "daily",
    "discard",
    "hint",
    "review",
    "selfplay",
    "solve",
    "survey",
    "win_graph",
]

_HOMES = {
    "engine._base": "Status",
    "engine._cards": "Card Suit",
    "engine._errors": (
        "GameFileError IllegalMoveError InvalidCardError InvalidMoveError OptionError RegicideError"
    ),
    "engine._game": "Game",
    "engine._moves": "Move MoveKind",
    "engine._options": "Options Yielding",
    "engine._state": "State Step",
    "engine._view": "View",
    "engine.pool._moves": "PoolMove",
    "engine.pool._state": "PoolState",
    "puzzles._daily": "NoPuzzleError daily",
    "puzzles._puzzle": "Puzzle PuzzleKind",
    "solver._limit": "Limit",
    "solver._solution": "Bounds Goal Solution Stats Tally Verdict",
    "solver._solve": "PaymentMethod solve",
    "solver.surveys._survey": "survey",
    "solver.discards._advice": "Discards discard",
    "solver.discards._ranking": "DiscardOption",
    "solver.fair._hint": "FairHint MoveChance",
    "solver.fair._review": "FairReview FairStep",
    "solver.fair._selfplay": "selfplay",
    "solver.generic._protocol": "GameProtocolError GameState",
    "solver.graphs._building": "win_graph",
    "solver.graphs._win_graph": "GraphLimitError WinGraph",
    "solver.hints._hint": "Hint hint",
    "solver.hints._ratings": "MoveVerdict",
    "solver.hints._review": "Review ReviewedMove review",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(_import_module(f"regicide.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'regicide' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
