"""`discard`: what to pay under a person's constraints, best first, with the reasons."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Any

from ...engine.base import Status
from ...engine.cards import Card, Suit, worth
from ...engine.errors import OptionError, quoted, whole_number
from ...engine.game import Game
from ...engine.hidden.view import View, determinized
from ...engine.official.moves import Move
from ...engine.official.state import State, Step
from ..dispatch import DefaultNodes, seen_position, solver_for
from ..limit import Limit
from ..solution import Verdict
from .root_moves import RANKS, RootMoves

DISCARD_NODES = 30_000_000
PLAN_SECONDS = 5  # CP-SAT's own count of work says too little about how long a plan takes.
MAX_TOP = 1_000_000
_A_DIAMOND = 5  # In points of worth: without one a hand cannot be refilled.


@dataclass(frozen=True)
class DiscardOption:
    """A legal payment that meets the constraints."""

    move: Move
    why: str = ""
    verdict: Verdict | None = None
    """Of the game after the payment. None where the deal is not known."""
    flips: int | None = None
    """Of the best win found after the payment. One with fewer may exist."""
    line: tuple[Move, ...] | None = None
    """With `then`: the payment, the plays, and the payments between them."""

    def to_dict(self) -> dict[str, object]:
        answer: dict[str, object] = {"move": str(self.move), "why": self.why}
        if self.verdict:
            answer.update(verdict=self.verdict.value, flips=self.flips)
        return answer if self.line is None else {**answer, "line": list(map(str, self.line))}


def _ranked(options: Sequence[DiscardOption], hand: Sequence[Card]) -> list[DiscardOption]:
    """Best first, each with its reason: by verdict, by flips, then by what the hand keeps."""

    def kept(option: DiscardOption) -> list[Card]:
        return [card for card in hand if card not in option.move.cards]

    def rank(option: DiscardOption) -> tuple[int, ...]:
        cards = kept(option)
        diamonds = sum(card.suit is Suit.DIAMONDS for card in cards)
        strength = worth(cards) + _A_DIAMOND * (diamonds > 0)
        return (
            RANKS[option.verdict or Verdict.UNKNOWN],
            option.flips or 0,
            -strength,
            -len(cards),
            -diamonds,
        )

    return [replace(option, why=_why(option, kept(option))) for option in sorted(options, key=rank)]


def _why(option: DiscardOption, kept: Sequence[Card]) -> str:
    keeps = "It empties the hand"
    if kept:
        draws = any(card.suit is Suit.DIAMONDS for card in kept)
        keeps = f"It keeps {' '.join(kept)}, worth {worth(kept)}, with "
        keeps += "a Diamond to draw with" if draws else "no Diamond"
    if option.line is not None:
        keeps += ", and the plays can follow"
    if option.verdict is None:
        return f"{keeps}."
    flips = {0: "", 1: " (the win found takes a flip)", 2: " (the win found takes two flips)"}
    outlook = {
        Verdict.WINNABLE: f"the game can still be won{flips[option.flips or 0]}",
        Verdict.UNWINNABLE: "the game is then lost",
        Verdict.UNKNOWN: "the limits left it open whether the game can then be won",
    }
    return f"{keeps}; {outlook[option.verdict]}."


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
    state: State | View | Game[Any],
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
    from .constraints import payments_for, read_constraints, read_plays

    state = seen_position(state)
    position = _paying_position(state)
    top = None if top is None else whole_number("top", top, 1, MAX_TOP)
    constraints = read_constraints(position.hand, keep, keep_suits, keep_one_of)
    plays = read_plays(then)
    with solver_for(position, limit, stop, DefaultNodes(DISCARD_NODES)) as solver:
        seen, budget = _enemies_seen(state), solver.budget
        with budget.at_most(1, limit.time if limit and limit.time else PLAN_SECONDS):
            lines, why, complete = payments_for(position, constraints, plays, seen, budget)
        options = [DiscardOption(line[0], line=line if plays else None) for line in lines]
        if not isinstance(state, View):
            verdicts = RootMoves(solver, state, [line[0] for line in lines]).rated
            options = [
                replace(option, verdict=rated.verdict, flips=rated.flips)
                for option, rated in zip(options, verdicts, strict=True)
            ]
    best = tuple(_ranked(options, position.hand))[:top]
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
    return determinized(state)


def _enemies_seen(state: object) -> int | None:
    return (*state.castle, None).index(None) if isinstance(state, View) else None
