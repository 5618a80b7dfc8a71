"""Hero or villain: the value of one deal under each alignment."""

from dataclasses import dataclass, replace
from threading import Event
from typing import TYPE_CHECKING, Any

from ...engine.errors import OptionError, quoted
from ...engine.game import Game
from .round import Round

if TYPE_CHECKING:
    from ...solver.adversarial.results import GameValue
    from ...solver.limit import Limit


@dataclass(frozen=True)
class Choice:
    """The answer of `choose`."""

    hero: "GameValue[Any]"
    villain: "GameValue[Any]"
    alignment: str
    """The one that the round was set up with."""

    @property
    def best(self) -> str | None:
        """`hero`, `villain` or `either`; None if a limit left that unproved."""
        hero, villain = self.hero, self.villain
        for name, one, other in (("hero", hero, villain), ("villain", villain, hero)):
            if other.at_most is not None and (one.at_least or 0) > other.at_most:
                return name
        return "either" if hero.optimal and villain.optimal else None

    @property
    def played(self) -> "GameValue[Any]":
        return self.hero if self.alignment == "hero" else self.villain

    def to_dict(self) -> dict[str, object]:
        """The answer as the command writes it with `--json`."""
        values = {"hero": self.hero.value, "villain": self.villain.value, "choose": self.best}
        return {**self.played.to_dict(), **values}


def can_choose(state: object) -> bool:
    """Whether this is a round in which no card has been played."""
    written = state.written if isinstance(state, Round) else None
    return written is not None and bool(written.rows[0]) and not (written.trick or written.taken)


def choose(
    start: Round | Game[Any],
    limit: "Limit | None" = None,
    *,
    prove: bool = False,
    stop: Event | None = None,
) -> Choice:
    """Solve the start of a round as a hero and as a villain. Each has half of any `limit`.

    `prove` lifts the default node limit.
    """
    from ...solver.analysis.solve import solve
    from ...solver.limit import Limit

    state = start.state if isinstance(start, Game) else start
    if not can_choose(state) or state.written is None:
        given = "a later position" if isinstance(state, Round) else quoted(state)
        raise OptionError(f"choose takes the start of a round of Origin Story, not {given}")
    if isinstance(limit, Limit):
        nodes = limit.nodes and (limit.nodes + 1) // 2
        limit = replace(limit, nodes=nodes, time=limit.time and limit.time / 2)
    table = state.table
    hero, villain = (
        solve(state.written._replace(table=aligned).round(), limit=limit, prove=prove, stop=stop)
        for aligned in (table._replace(villain=False), table._replace(villain=True))
    )
    return Choice(hero, villain, table.alignment.value)
