"""All the payments of a sequence of plays, chosen together, with the draws they make room for."""

from collections.abc import Collection, Iterator, Sequence

from regicide.engine._cards import Card
from regicide.engine._moves import Move, MoveKind, encode, make_move
from regicide.engine._state import State, Step, board_of
from regicide.solver._budget import Budget
from regicide.solver.discards._fight import beats_of
from regicide.solver.discards._piles import Piles
from regicide.solver.discards._terms import Model, Term

Moves = tuple[Move, ...]


class Plan:
    """The ways to make `plays` from `state`. The attack after the last of them is left unpaid.

    A flip among `plays` comes after any payment. With `enemies_seen` the plan is blind: it counts
    on no card that is drawn, on no other seat's hand, and on the suits of only so many enemies.
    """

    def __init__(
        self, state: State, plays: Sequence[Move], enemies_seen: int | None = None
    ) -> None:
        blind = enemies_seen is not None
        self._state, self._model = state, Model()
        self._steps: list[Move | dict[Card, Term]] = []
        beats, self.fault = beats_of(state, plays)
        if (
            enemies_seen is not None
            and sum(bool(beat.slain) for beat in beats[:-2]) >= enemies_seen
        ):
            self.fault = self.fault or "what comes before it depends on an enemy not yet seen"
        piles = Piles(self._model, state)
        for seat, hand in enumerate(piles.hands, 1):
            if blind and seat != state.seat:
                hand.clear()
        debtor, owed = state.seat, state.attack if state.step is Step.PAY else 0
        for beat in beats:
            if owed:
                self._steps.append(piles.pay(debtor, owed))
            self._steps.append(beat.move)
            piles.play(beat.seat, beat.move.cards)
            if beat.move.is_flip:
                piles.discard_hand()
            if beat.heals and not blind:
                piles.heal(beat.heals)
            if beat.draws and not blind:
                piles.draw(beat.seat, beat.draws)
            if beat.slain:
                piles.defeat(beat.slain, beat.exact)
            debtor, owed = beat.seat, beat.owed

    def line(self, budget: Budget) -> Moves | None:
        """A replayed line, or None if it is proved that there is none. Raises OutOfBudgetError."""
        solver = None if self.fault else self._model.solve(budget)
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

    def lines(self, openings: Collection[Move], budget: Budget) -> Iterator[Moves]:
        """For a state whose step is `pay`: one line for each of `openings` that has one."""
        if self.fault or not openings:
            return
        first = self._steps[0]
        assert not isinstance(first, Move)
        choices = list(first.values())

        def row(payment: Move) -> list[int]:
            return [int(card in payment.cards) for card in first]

        self._model.cp.add_allowed_assignments(choices, list(map(row, openings)))
        while line := self.line(budget):
            yield line
            self._model.cp.add_forbidden_assignments(choices, [row(line[0])])
