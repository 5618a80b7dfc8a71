"""The Hero duel, a two-player card game of upkeep and attrition, with cards from a file."""

from .cards import CardFileError, CardSet
from .duel import Duel
from .forcing import ForcedWin, forced_win

__all__ = ["CardFileError", "CardSet", "Duel", "ForcedWin", "forced_win"]
