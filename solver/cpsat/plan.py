"""One CP-SAT model of all the payments between a given sequence of plays."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ...engine.cards import Card, Suit, worth
from ...engine.errors import IllegalMoveError
from ...engine.official.effects import effects_of
from ...engine.official.moves import Move, MoveKind, encode, make_move
from ...engine.official.state import State, Step, board_of, replaced
from ...engine.official.validation import cards_in_game
from ..budget import Budget
from .model import Model, Term
from .piles import Piles


@dataclass(frozen=True)
class PlanStep:
    """One move, with what it asks of the piles."""

    move: Move
    seat: int
    heals: int  # The most cards that it heals...
    draws: int  # ...and draws.
    slain: Card | None
    exact: bool
    owed: int


def steps_of_plan(state: State, plays: Sequence[Move]) -> tuple[list[PlanStep], str]:
    """The plays up to the first that is illegal whatever is held, and why that one is."""
    steps: list[PlanStep] = []
    for move in plays:
        if stray := [
            c for c in move.cards if c in state.castle or c not in cards_in_game(state.options)
        ]:
            where = "still in the castle" if stray[0] in state.castle else "not in this game"
            return steps, f"{stray[0]} is {where}"
        if again := [card for card in move.cards if card in state.table]:
            return steps, f"{again[0]} is on the table by then"
        if len(move.cards) > state.options.hand_size:
            return steps, "no hand holds that many cards"
        state = _holding(state, move.cards)
        try:
            effects = effects_of(state, state.parse_move(move))
        except IllegalMoveError as error:
            return steps, str(error).partition(": ")[
                2
            ] if move.cards or not state.enemies else "it is not allowed then"
        suits = {card.suit for card in move.cards} - {effects.blocked}
        power = worth(move.cards)
        draws = state.options.hand_size if move.is_flip else power * (Suit.DIAMONDS in suits)
        slain = effects.enemy if effects.kill else None
        heals = power * (Suit.HEARTS in suits)
        steps.append(PlanStep(move, state.seat, heals, draws, slain, effects.exact, effects.owed))
        state = effects.after
    return steps, ""


def _holding(state: State, cards: Sequence[Card]) -> State:
    """The same fight, with any attack paid, and with `cards` alone in the hand to move."""
    seat = state.seat % state.players + 1 if state.step is Step.PAY else state.seat
    placed = {*cards, *state.castle, *state.table}
    return replaced(
        state,
        hands=[cards if other == seat else () for other in range(1, state.players + 1)],
        tavern=(),
        discard=[card for card in cards_in_game(state.options) if card not in placed],
        seat=seat,
        step=Step.PLAY,
    )


Moves = tuple[Move, ...]


class Plan:
    """The ways to make `plays` from `state`. The attack after the last of them is left unpaid.

    A flip among `plays` comes after any payment. With `enemies_seen` the plan is blind: it counts
    on no card that is drawn, on no other seat's hand, and on the suits of only so many enemies.
    """

    def __init__(
        self, state: State, plays: Sequence[Move], budget: Budget, enemies_seen: int | None = None
    ) -> None:
        blind = enemies_seen is not None
        self._state, self._model, self._budget = state, Model(), budget
        self._steps: list[Move | dict[Card, Term]] = []
        steps, self.fault = steps_of_plan(state, plays)
        if (
            enemies_seen is not None
            and sum(bool(step.slain) for step in steps[:-2]) >= enemies_seen
        ):
            self.fault = self.fault or "what comes before it depends on an enemy not yet seen"
        piles = Piles(self._model, state)
        for seat, hand in enumerate(piles.hands, 1):
            if blind and seat != state.seat:
                hand.clear()
        debtor, owed = state.seat, state.attack if state.step is Step.PAY else 0
        for step in steps:
            budget.spend(0)  # A long plan takes seconds to build.
            if owed:
                self._steps.append(piles.pay(debtor, owed))
            self._steps.append(step.move)
            piles.play(step.seat, step.move.cards)
            if step.move.is_flip:
                piles.discard_hand()
            if step.heals and not blind:
                piles.heal(step.heals)
            if step.draws and not blind:
                piles.draw(step.seat, step.draws)
            if step.slain:
                piles.defeat(step.slain, step.exact)
            debtor, owed = step.seat, step.owed

    def line(self) -> Moves | None:
        """A replayed line, or None if it is proved that there is none. Raises OutOfBudget."""
        solver = None if self.fault else self._model.solve(self._budget)
        if solver is None:
            return None
        line = tuple(
            step
            if isinstance(step, Move)
            else make_move(MoveKind.PAY, [card for card in step if solver.value(step[card])])
            for step in self._steps
        )
        if board_of(self._state).replay(map(encode, line)) is None:
            raise RuntimeError("CP-SAT gave a plan that does not replay; please report this bug")
        return line

    def lines(self, openings: Collection[Move]) -> Iterator[Moves]:
        """For a state whose step is `pay`: one line for each of `openings` that has one."""
        if self.fault or not openings:
            return
        first = self._steps[0]
        assert not isinstance(first, Move)
        choices = list(first.values())

        def row(payment: Move) -> list[int]:
            return [int(card in payment.cards) for card in first]

        self._model.cp.add_allowed_assignments(choices, list(map(row, openings)))
        while line := self.line():
            yield line
            self._model.cp.add_forbidden_assignments(choices, [row(line[0])])
