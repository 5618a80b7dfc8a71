"""The hands and piles as CP-SAT terms, which depend on payments that are not yet chosen."""

from ...engine.cards import DECK, Card
from ...engine.official.state import State, board_of
from .model import Model, Term, is_zero


class Piles:
    """Each method moves cards as the rules do, and adds to `model` what that takes."""

    def __init__(self, model: Model, state: State) -> None:
        self._model, self._state = model, state
        self.hands: list[dict[Card, Term]] = [dict.fromkeys(hand, 1) for hand in state.hands]
        self._discard: dict[Card, Term] = dict.fromkeys(state.discard, 1)
        self._tavern: dict[Card, Term] = dict.fromkeys(state.tavern, 1)
        self._depths: dict[Card, Term] = {card: depth for depth, card in enumerate(state.tavern)}
        self._table = list(state.table)
        self._heals_done: dict[int, Term] = {state.heals: 1}  # The truth of each possible number.
        self._discard_has_cards = bool(state.discard)  # For certain.

    def play(self, seat: int, cards: tuple[Card, ...]) -> None:
        for card in cards:
            self._model.require(self.hands[seat - 1].get(card, 0) == 1)
            for pile in (*self.hands, self._discard, self._tavern):
                pile.pop(card, None)
        self._table += cards

    def pay(self, seat: int, owed: int) -> dict[Card, Term]:
        paid = self._model.payment(self.hands[seat - 1], owed, self._state.options.overpay)
        _move(paid, self.hands[seat - 1], self._discard)
        self._discard_has_cards = True
        return paid

    def discard_hand(self) -> None:
        _move(dict(self.hands[0]), self.hands[0], self._discard)
        self.hands[0].clear()

    def defeat(self, enemy: Card, exact: bool) -> None:
        if exact:
            self._depths = {enemy: 0, **{card: at + 1 for card, at in self._depths.items()}}
        (self._tavern if exact else self._discard)[enemy] = 1
        self._discard.update(dict.fromkeys(self._table, 1))
        self._table.clear()
        self._discard_has_cards = True

    def heal(self, most: int) -> None:
        model, size = self._model, sum(self._tavern.values())
        places: dict[Card, Term] = {}
        for done, truth in self._heals_done.items():
            ahead: Term = 0
            for number in board_of(self._state).heal_order(done):
                if (card := DECK[number]) in self._discard:
                    places[card] = (
                        model.pick(truth, ahead, places[card]) if card in places else ahead
                    )
                    ahead = ahead + self._discard[card]
        self._count_heal(self._discard_has_cards or model.less(0, sum(self._discard.values())))
        healed = {
            card: model.both(self._discard[card], model.less(place, most))
            for card, place in places.items()
        }
        for card, truth in healed.items():
            if card in self._tavern:
                self._depths[card] = model.pick(truth, size + places[card], self._depths[card])
            else:
                self._depths[card] = size + places[card]
        _move(healed, self._discard, self._tavern)
        self._discard_has_cards = False

    def _count_heal(self, happens: Term) -> None:
        """A Heart does nothing, and is not counted, if the discard pile is empty."""
        before, self._heals_done = self._heals_done, {}
        for done, truth in before.items():
            moved = self._model.both(truth, happens)
            for number, share in ((done, truth - moved), (done + 1, moved)):
                if not is_zero(share) and (number != done or moved is not truth):
                    self._heals_done[number] = self._heals_done.get(number, 0) + share

    def draw(self, first_seat: int, most: int) -> None:
        model, players, hand_size = self._model, self._state.players, self._state.options.hand_size
        seats = [(first_seat - 1 + step) % players for step in range(players)]
        rooms = [hand_size - sum(self.hands[seat].values()) for seat in seats]
        count = model.least(most, sum(rooms), sum(self._tavern.values()))
        drawn = {
            card: model.both(truth, model.less(self._depths[card], count))
            for card, truth in self._tavern.items()
        }
        drawn = {card: truth for card, truth in drawn.items() if not is_zero(truth)}
        shares = [drawn] if players == 1 else self._deal_out(drawn, rooms, min(most, hand_size))
        for seat, share in zip(seats, shares, strict=True):
            _move(share, self._tavern, self.hands[seat])
        self._depths = {card: self._depths[card] - count for card in self._tavern}

    def _deal_out(
        self, drawn: dict[Card, Term], rooms: list[Term], rounds: int
    ) -> list[dict[Card, Term]]:
        """Each seat's part of `drawn`. Round by round, a seat with room takes the next card."""
        model = self._model
        shares: list[dict[Card, Term]] = [dict.fromkeys(drawn, 0) for _ in rooms]
        depth: Term = 0
        taken = dict.fromkeys(drawn, 0)
        for round_number in range(rounds):
            for room, share in zip(rooms, shares, strict=True):
                depth = depth + model.less(round_number, room)
                for card, truth in drawn.items():
                    by_now = model.both(truth, model.less(self._depths[card], depth))
                    share[card] += by_now - taken[card]
                    taken[card] = by_now
        return shares


def _move(cards: dict[Card, Term], source: dict[Card, Term], target: dict[Card, Term]) -> None:
    for card, truth in cards.items():
        if not is_zero(truth):
            source[card] = source[card] - truth
            target[card] = target.get(card, 0) + truth
            if is_zero(source[card]):
                del source[card]
