"""A round of the trick-taking game Origin Story, with every card known."""

from .choice import Choice, choose
from .round import Round

__all__ = ["Choice", "Round", "choose"]
