"""Which `Solver` or player suits a game. Nothing else in solver/ asks which game it has."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple

from ..engine.base import BaseState
from ..engine.errors import OptionError, quoted
from ..engine.game import Game
from ..engine.official.state import State
from .adversarial.protocol import has_opponent
from .budget import Budget
from .guards import check_state, comparing
from .interface import Solver
from .limit import Limit, with_defaults
from .solution import PaymentMethod

if TYPE_CHECKING:
    from .adversarial.minimax import Minimax
    from .official.solver import OfficialSolver


class DefaultNodes(NamedTuple):
    """Node limits for each kind of game. A node of your own game is a call of `apply`."""

    official: int
    pool: int = 30_000_000
    other: int = 3_000_000

    def __str__(self) -> str:
        return f"{self.official:,}; {self.pool:,} under the pool rules"


def position_of(given: Any) -> Any:
    """A `Game` stands for the position after its moves."""
    return given.state if isinstance(given, Game) else given


def seen_position(given: Any) -> Any:
    """Like `position_of`, but a game at a real table gives what its writer can see."""
    return given.view() if isinstance(given, Game) and given.is_real_table else position_of(given)


@contextmanager
def solver_for(
    root: Any,
    limit: Limit | None,
    stop: Event | None,
    nodes: DefaultNodes,
    payments: PaymentMethod = PaymentMethod.NATIVE,
    defeat: int | None = None,
    threads: int = 1,
    greedy: bool = False,
) -> Iterator[Solver]:
    """A new solver for `root` and the positions that follow from it.

    `greedy` says that any win will do, however it plays.
    """
    if isinstance(root, State):
        budget, model = budget_for(limit, nodes.official, stop), None
        if payments is PaymentMethod.CP_SAT:
            from .cpsat.search_hook import CpSatPayments

            model = CpSatPayments(root, budget)
        yield _official_solver()(root, budget, model, defeat, threads, greedy)
    elif has_opponent(root):
        raise OptionError(
            "this does not apply to a game with an opponent; use solve, hint or review"
        )
    elif payments is not PaymentMethod.NATIVE or defeat is not None or threads > 1:
        raise OptionError("payments, defeat and threads apply to the official rules only")
    elif isinstance(root, BaseState) and root.rules == "pool":
        from .pool.solver import PoolSolver

        yield PoolSolver(budget_for(limit, nodes.pool, stop))
    else:
        from .generic.solver import GenericSolver

        check_state(root)
        with comparing(root):
            yield GenericSolver(budget_for(limit, nodes.other, stop))


@cache
def _official_solver() -> "type[OfficialSolver]":
    """An import statement in `solver_for` would show in the time of an easy deal."""
    from .official.solver import OfficialSolver

    return OfficialSolver


@contextmanager
def minimax_for(
    root: Any,
    limit: Limit | None,
    stop: Event | None,
    nodes: DefaultNodes,
    horizon: int | None = None,
) -> Iterator["Minimax"]:
    """The same for a game with an opponent, which has values where others have verdicts."""
    from .adversarial.minimax import Minimax
    from .generic.memory import MemoryEstimate

    budget = budget_for(limit, nodes.other, stop)
    with comparing(root):
        yield Minimax(root, budget, MemoryEstimate(budget.memory), horizon)


def heals_are_unknown(position: Any, is_fair: bool, goal: object, heals: object) -> bool:
    """Refuses a `goal` or `heals` that does not apply. `position` is read only if not `is_fair`."""
    if heals not in (None, "known", "unknown"):
        raise OptionError(f"heals is 'known' or 'unknown', not {quoted(heals)}")
    if heals and is_fair:
        raise OptionError(
            "--heals is for a player who knows the Tavern and the castle, so it does not go with "
            "--fair or a game at a real table; there the heals are always unknown"
        )
    if not is_fair and not isinstance(position, State) and (heals or goal is not None):
        raise OptionError(f"--{'heals' if heals else 'goal'} applies to the official rules only")
    if goal is not None and not is_fair and heals != "unknown":
        raise OptionError(
            "--goal is for advice that gives chances, as with --fair; with every card and heal "
            "known, the best medal costs no chance of a win, so it is always the goal"
        )
    return heals == "unknown"


def budget_for(limit: Limit | None, default_nodes: int, stop: Event | None) -> Budget:
    if stop is not None and not hasattr(stop, "is_set"):
        raise OptionError(f"stop must be a threading.Event, not {quoted(stop)}")
    return Budget(with_defaults(limit, default_nodes), stop)
