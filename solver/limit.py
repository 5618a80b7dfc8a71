"""How much a search may use."""

from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Real

from ..engine.errors import OptionError, quoted, whole_number

DEFAULT_MEMORY = 200
MIN_MEMORY = 1
MAX_MEMORY = 1 << 20
MAX_NODES = 10**18
MAX_COST = 10**15  # What `turns` may be in a game that gives its moves costs.


@dataclass(frozen=True)
class Limit:
    """Limits for one deal: positions looked at, seconds, and megabytes for the search.

    What is None takes the default of the function that gets it, but `time` alone lifts the
    default node limit. Without `time`, an answer is the same on every machine.
    """

    nodes: int | None = None
    time: float | None = None
    memory: int | None = None

    def __post_init__(self) -> None:
        if self.nodes is not None:
            vars(self)["nodes"] = whole_number("nodes", self.nodes, 1, MAX_NODES)
        if self.memory is not None:
            vars(self)["memory"] = whole_number("memory", self.memory, MIN_MEMORY, MAX_MEMORY)
        if self.time is not None and not _is_duration(self.time):
            raise OptionError(f"time must be a number of seconds above 0, not {quoted(self.time)}")
        if not isinstance(self.time, int | None):
            vars(self)["time"] = float(self.time)  # JSON cannot hold a NumPy number.


def with_defaults(limit: Limit | None, nodes: int) -> Limit:
    """`limit`, with a caller's default number of nodes and the default memory filled in."""
    if limit is not None and not isinstance(limit, Limit):
        raise OptionError(f"limit must be a Limit, such as Limit(nodes=1000), not {quoted(limit)}")
    return _filled(limit, nodes)


@lru_cache
def _filled(limit: Limit | None, nodes: int) -> Limit:
    limit = limit or Limit()
    return replace(
        limit,
        nodes=limit.nodes or (nodes if limit.time is None else None),
        memory=limit.memory or DEFAULT_MEMORY,
    )


def _is_duration(given: object) -> bool:
    return isinstance(given, Real) and not isinstance(given, bool) and 0 < float(given) < 1e18
