"""Which payment is best, and the sentence that says why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from regicide.engine._cards import Card, Suit, worth
from regicide.engine._moves import Move
from regicide.engine._state import State
from regicide.solver._budget import Budget
from regicide.solver._solution import Verdict
from regicide.solver.official._analyst import Analyst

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
