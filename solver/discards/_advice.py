"""`discard`: what to pay, under a person's constraints."""

from collections.abc import Iterable
from dataclasses import dataclass
from threading import Event

from regicide.engine._base import Status
from regicide.engine._checks import whole_number
from regicide.engine._errors import OptionError, quoted
from regicide.engine._state import State, Step
from regicide.engine._view import View, stand_in_for
from regicide.solver._budget import Budget
from regicide.solver._limit import Limit, with_defaults
from regicide.solver.discards._ranking import DiscardOption, judged, ranked

DISCARD_NODES = 30_000_000
MAX_TOP = 1_000_000


@dataclass(frozen=True)
class Discards:
    """The answer of `discard`."""

    options: tuple[DiscardOption, ...]
    """The best first."""
    why: str
    """With no options, which constraints cannot be met. Otherwise the best option's reason."""
    complete: bool
    """Whether it is proved that no other payment meets the constraints; `top` aside."""

    def to_dict(self) -> dict[str, object]:
        """The answer as the command writes it with `--json`."""
        options = [option.to_dict() for option in self.options]
        return {"options": options, "why": self.why, "complete": self.complete}


def discard(
    state: State | View,
    limit: Limit | None = None,
    *,
    keep: str | Iterable[str] = (),
    keep_suits: str | Iterable[str] = (),
    keep_one_of: str | Iterable[str] = (),
    then: str | Iterable[str] = (),
    top: int | None = None,
    stop: Event | None = None,
) -> Discards:
    """The legal payments of the attack that is owed, best first.

    The payment has no card of `keep` or of `keep_suits`, and leaves a card of each suit in
    `keep_one_of`. With `then`, the plays given must be possible after it, with payments between.
    A `State` is ranked by the solver's verdicts first. A `View` is ranked by what the hand keeps,
    and its plays may count on no card that the seat cannot see.
    """
    from regicide.solver.discards._constraints import options_for, read_plays, read_wishes

    position = _paying_position(state)
    top = None if top is None else whole_number("top", top, 1, MAX_TOP)
    limit = with_defaults(limit, DISCARD_NODES)
    wishes = read_wishes(position.hand, keep, keep_suits, keep_one_of)
    plays, budget = read_plays(then), Budget(limit, stop)
    options, why, complete = options_for(position, wishes, plays, _enemies_seen(state), budget)
    if isinstance(state, State):
        options = judged(state, options, budget, limit.memory)
    best = tuple(ranked(options, position.hand))[:top]
    return Discards(best, best[0].why if best else why, complete)


def _paying_position(state: object) -> State:
    if not isinstance(state, State | View):
        raise OptionError(
            f"discard takes a State or a View of the official rules, not {quoted(state)}"
        )
    if state.step is not Step.PAY:
        over = "the game is won" if state.status is Status.WON else "it is time to play a card"
        raise OptionError(f"nothing is owed, so there is nothing to discard: {over}")
    if isinstance(state, State):
        return state
    if state.seat != state.to_move or None in state.hands[state.seat - 1]:
        raise OptionError(f"seat {state.to_move} is to pay, and this view does not show that hand")
    return stand_in_for(state)


def _enemies_seen(state: State | View) -> int | None:
    return (*state.castle, None).index(None) if isinstance(state, View) else None
