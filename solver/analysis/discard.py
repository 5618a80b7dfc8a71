"""Which payment is best, and the sentence that says why."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from threading import Event

from ...engine.base import Status
from ...engine.cards import Card, Suit, worth
from ...engine.errors import OptionError, quoted, whole_number
from ...engine.hidden.view import View, determinized
from ...engine.official.moves import Move
from ...engine.official.state import State, Step
from ..budget import Budget
from ..limit import Limit, with_defaults
from ..official.analyst import Analyst
from ..solution import Verdict

_A_DIAMOND = 5  # In points of worth: without one a hand cannot be refilled.
_FIRST_TRY = 100_000  # Nodes.
_RANKS = {Verdict.WINNABLE: 0, None: 1, Verdict.UNKNOWN: 1, Verdict.UNWINNABLE: 2}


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


def judged(
    state: State, options: Sequence[DiscardOption], budget: Budget, memory: int | None
) -> list[DiscardOption]:
    """The options with their verdicts. Each gets a short try before any gets a long one."""
    analyst = Analyst(state, memory)
    rated = [replace(option, verdict=Verdict.UNKNOWN) for option in options]

    def ask(place: int, flips: int | None, nodes: int) -> Verdict:
        verdict, line = analyst.find(
            state.apply(rated[place].move), budget, flips=flips, nodes=nodes
        )
        if verdict is Verdict.WINNABLE:
            rated[place] = replace(rated[place], verdict=verdict, flips=line.count("flip"))
        return verdict

    nodes = _FIRST_TRY
    while not budget.exhausted and any(option.verdict is Verdict.UNKNOWN for option in rated):
        for place, option in enumerate(rated):
            if option.verdict is Verdict.UNKNOWN and ask(place, None, nodes) is Verdict.UNWINNABLE:
                rated[place] = replace(option, verdict=Verdict.UNWINNABLE)
        nodes *= 8
    for place in range(len(rated)):
        while (flips := rated[place].flips) and ask(
            place, flips - 1, _FIRST_TRY
        ) is Verdict.WINNABLE:
            pass
    return rated


def ranked(options: Sequence[DiscardOption], hand: Sequence[Card]) -> list[DiscardOption]:
    """Best first, each with its reason: by verdict, by flips, then by what the hand keeps."""

    def kept(option: DiscardOption) -> list[Card]:
        return [card for card in hand if card not in option.move.cards]

    def rank(option: DiscardOption) -> tuple[int, ...]:
        cards = kept(option)
        diamonds = sum(card.suit is Suit.DIAMONDS for card in cards)
        strength = worth(cards) + _A_DIAMOND * (diamonds > 0)
        return _RANKS[option.verdict], option.flips or 0, -strength, -len(cards), -diamonds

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
    from .constraints import options_for, read_constraints, read_plays

    position = _paying_position(state)
    top = None if top is None else whole_number("top", top, 1, MAX_TOP)
    limit = with_defaults(limit, DISCARD_NODES)
    constraints = read_constraints(position.hand, keep, keep_suits, keep_one_of)
    plays, budget = read_plays(then), Budget(limit, stop)
    options, why, complete = options_for(position, constraints, plays, _enemies_seen(state), budget)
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
    return determinized(state)


def _enemies_seen(state: State | View) -> int | None:
    return (*state.castle, None).index(None) if isinstance(state, View) else None
