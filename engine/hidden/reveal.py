"""A move at a real table. It is made on a stand-in state, so the rules exist only once."""

from collections.abc import Collection, Mapping, Sequence
from typing import NoReturn

from ..base import Status
from ..cards import Card, from_mask
from ..official.moves import Move, MoveKind
from ..official.state import State, Step, board_of
from ..refusals import Reason, refusal
from ..text import counted
from .information_set import DISCARD, TAVERN, InformationSet, all_known, information_set_of
from .slots import identify, is_known, known_card, mix, numbers_in, settled, union


class Reveal:
    """What a legal move turns over, and what is known once those cards are named.

    Hidden cards of the stand-in state are only tokens. Each carries its slot wherever the rules
    move it, and naming a card narrows the slot.
    """

    def __init__(
        self,
        knowledge: InformationSet,
        move: Move,
        open_seats: Collection[int],
        heal_orders: Mapping[int, Sequence[Card]],
    ) -> None:
        self._move = move
        held = _holding(knowledge, move)
        tokens = held.richest_determinization()
        before = held.state_of(tokens)
        self._after = before if _falls_short(knowledge, before, move) else before.apply(move)
        self._slots = all_known()
        for token, mask in zip(tokens, held.slots, strict=True):
            self._slots[token] = mask
        healed = self._heal(before, heal_orders.get(before.heals, ()))

        seat_of = {
            token: seat
            for seat, hand in enumerate(board_of(self._after).hands, 1)
            for token in numbers_in(hand)
        }
        self._draws = {
            token: seat_of[token] for token in board_of(before).tavern + healed if token in seat_of
        }
        self._seen_draws = [token for token, seat in self._draws.items() if seat in open_seats]
        killed = self._after.enemies < before.enemies
        self._new_enemy = board_of(self._after).castle[:1] if killed else []

    @property
    def draws_to_name(self) -> list[int]:
        """The seat that gets each drawn card that must be named, in the order of drawing."""
        return [self._draws[token] for token in self._unknown(self._seen_draws)]

    @property
    def known_draws(self) -> list[Card]:
        """Those that need no naming, such as a royal that was put on top of the Tavern."""
        return [card for token in self._seen_draws if (card := known_card(self._slots[token]))]

    @property
    def possible_draws(self) -> tuple[Card, ...]:
        """What the cards that must be named may be."""
        return self._could_be(self._unknown(self._seen_draws))

    @property
    def must_reveal(self) -> bool:
        return bool(self._unknown(self._new_enemy))

    @property
    def possible_enemies(self) -> tuple[Card, ...]:
        return self._could_be(self._new_enemy)

    def draw(self, cards: Sequence[Card], complete: bool = True) -> None:
        """Name the cards drawn. Within one seat's share, their order does not matter.

        Cards that were known may be left out, and those of unseen hands may be added.
        """
        unknown, known = self._unknown(self._seen_draws), self.known_draws
        readings = (unknown, self._seen_draws, list(self._draws)) if complete else (unknown,)
        tokens = next((t for t in readings if len(t) == len(cards) or not complete), None)
        if tokens is None:
            self._refuse(_miscount(len(self._seen_draws), len(cards)))
        left = list(tokens)
        for token, card in zip(tokens, cards, strict=False):
            share = [other for other in left if self._draws[other] == self._draws[token]]
            place = identify(self._slots, share, card)
            if place is None and card in known:
                self._refuse(_miscount(len(self._seen_draws), len(cards)))
            if place is None:
                text = f"{card} cannot be drawn: {self._why_not_drawn(card, share)}"
                self._refuse(Reason("not_drawn", text))
            left.remove(place)

    def reveal(self, card: Card | None) -> None:
        if card is None:
            if self.must_reveal:
                advice = f"; add 'reveal' and one of {self._enemies()}"
                self._refuse(Reason("enemy_missing", "it turns up a new enemy", advice))
        elif not self._new_enemy:
            advice = f"; remove 'reveal {card}'"
            self._refuse(Reason("no_new_enemy", "it turns up no new enemy", advice))
        elif identify(self._slots, self._new_enemy, card) is None:
            text = f"{card} cannot be the next enemy, only {self._enemies()} can"
            self._refuse(Reason("not_next_enemy", text))

    def knowledge(self) -> InformationSet:
        return information_set_of(self._after, self._slots)

    def _heal(self, before: State, listed: Sequence[Card]) -> list[int]:
        """The tokens that a heal took, the first nearest the top."""
        board = board_of(before)
        taken = board.discard & ~board_of(self._after).discard
        if not taken:
            return []
        mix(self._slots, numbers_in(board.discard))
        self._slots = settled(self._slots)
        healed = [token for token in board.heal_order(before.heals) if taken >> token & 1]
        unnamed = list(healed)
        for card in listed:
            if identify(self._slots, unnamed[:1], card) is not None:
                del unnamed[0]
        return healed

    def _unknown(self, tokens: list[int]) -> list[int]:
        return [token for token in tokens if not is_known(self._slots[token])]

    def _enemies(self) -> str:
        return " ".join(self.possible_enemies)

    def _could_be(self, tokens: list[int]) -> tuple[Card, ...]:
        return from_mask(union(self._slots[token] for token in tokens))

    def _why_not_drawn(self, card: Card, share: list[int]) -> str:
        if certain := [known for token in share if (known := known_card(self._slots[token]))]:
            return f"{certain[0]} is among the cards drawn"
        return f"it is {self.knowledge().whereabouts(card, {TAVERN: 'the Tavern, further down'})}"

    def _refuse(self, reason: Reason) -> NoReturn:
        raise refusal(f"'{self._move}' does not fit", reason)


def _holding(knowledge: InformationSet, move: Move) -> InformationSet:
    """With the cards of `move` in the mover's hand."""
    if knowledge.knows_hand(knowledge.seat):
        return knowledge
    slots = list(knowledge.slots)
    places = knowledge.places(DISCARD + knowledge.seat)
    if len(move.cards) > len(places):
        text = f"seat {knowledge.seat} holds only {counted(len(places), 'card')}"
        raise refusal(f"'{move}' is illegal", Reason("not_held", text))
    for card in move.cards:
        if identify(slots, places, card) is None:
            text = f"{card} cannot be in the hand of seat {knowledge.seat}"
            raise refusal(f"'{move}' is illegal", Reason("not_held", text))
    return knowledge.with_slots(slots)


def _falls_short(knowledge: InformationSet, shown: State, move: Move) -> bool:
    """Whether `move` lays down all of an unseen hand, and so shows that it cannot pay."""
    return (
        move.kind is MoveKind.PAY
        and (shown.step, shown.hand, shown.status) == (Step.PAY, move.cards, Status.LOST)
        and knowledge.status() is Status.PLAYING
    )


def _miscount(drawn: int, named: int) -> Reason:
    if not drawn:
        return Reason("draw_count", "it draws no card into a hand that you see", "; remove 'draw'")
    cards = "1 card" if drawn == 1 else f"{drawn} cards"
    given = f"'draw' names {named}" if named else "none is named; add 'draw' and what was drawn"
    return Reason("draw_count", f"it draws {cards} that you see", f", but {given}")
