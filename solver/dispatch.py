"""Which search suits a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any, NamedTuple

from ..engine.errors import OptionError, quoted
from ..engine.game import Game
from ..engine.official.state import State
from ..engine.pool.state import PoolState
from .allowance import Allowance
from .guards import check_state, comparing
from .interface import Judge
from .limit import Limit, with_defaults


class DefaultNodes(NamedTuple):
    """Node limits for each kind of game. A node of your own game is a call of `apply`."""

    official: int
    pool: int = 30_000_000
    other: int = 3_000_000

    def __str__(self) -> str:
        return f"{self.official:,}; {self.pool:,} under the pool rules"


@contextmanager
def judging(
    root: Any, limit: Limit | None, stop: Event | None, nodes: DefaultNodes
) -> Iterator[Judge]:
    """A new judge for the positions that follow from `root`."""
    if isinstance(root, Game):
        raise OptionError("this takes a position, not a Game; give game.state")
    if stop is not None and not hasattr(stop, "is_set"):
        raise OptionError(f"stop must be a threading.Event, not {quoted(stop)}")
    check_state(root)
    default = {State: nodes.official, PoolState: nodes.pool}.get(type(root), nodes.other)
    with comparing():
        yield new_judge(root, Allowance(with_defaults(limit, default), stop))


def new_judge(root: Any, allowance: Allowance) -> Judge:
    if isinstance(root, State):
        from .official.solver import OfficialJudge

        return OfficialJudge(root, allowance)
    if isinstance(root, PoolState):
        from .pool.solver import PoolJudge

        return PoolJudge(allowance)
    from .generic.solver import AnyGameJudge

    return AnyGameJudge(root, allowance)
