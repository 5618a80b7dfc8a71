"""A position at a real table, where the writer of the game file cannot see every card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, final

from ..base import BaseState, Status
from ..cards import JESTERS, ROYALS, Card, from_mask, to_mask
from ..errors import GameFileError, OptionError, PositionError, whole_number
from ..official.moves import Move, MoveKind
from ..official.options import Options
from ..official.state import arranged_state
from ..official.validation import HealOrders, cards_in_game
from .information_set import CASTLE, DISCARD, TAVERN, InformationSet, all_known, information_set_of
from .reveal import Reveal
from .slots import is_known, known_card, mix, settled, union
from .table_moves import TableMove, read_table_move
from .view import View

UNSEEN = "?"
Pile = Sequence[Card | None]


@final
@dataclass(frozen=True, repr=False)
class RealTable(BaseState):
    """All that the writer knows. `open_seats` are those whose hands the writer sees."""

    knowledge: InformationSet
    open_seats: tuple[int, ...]
    heal_orders: HealOrders

    rules = "official"

    @property
    def options(self) -> Options:
        return self.knowledge.options

    @property
    def seat(self) -> int:
        """The seat to move."""
        return self.knowledge.seat

    @property
    def flips(self) -> int:
        """Already used."""
        return self.knowledge.flips

    @property
    def status(self) -> Status:
        return self.knowledge.status()

    @property
    def enemies(self) -> int:
        return self.knowledge.sizes[CASTLE]

    def legal_moves(self) -> tuple[Move, ...]:
        """Without what they uncover. None are listed for a hand that the writer cannot see."""
        return self.view().legal_moves()

    def parse_move(self, text: str) -> TableMove:
        knowledge = self.knowledge
        hand = knowledge.pile(DISCARD + knowledge.seat)
        # Nobody at a table tells the Jesters apart, so `Joker` is the likeliest one.
        held = [card for mask in sorted(hand, key=int.bit_count) for card in _jesters_in(mask)]
        piles = (*knowledge.pile(TAVERN), *knowledge.pile(DISCARD))
        drawable = [card for mask in piles for card in _jesters_in(mask)]
        bare = MoveKind(knowledge.step)
        jesters = list(dict.fromkeys(held)), list(dict.fromkeys(drawable))
        return read_table_move(text, bare, *jesters, self.options.players == 1)

    def uncovering(self, move: Move) -> Reveal:
        """Raises IllegalMoveError."""
        return Reveal(self.knowledge, move, self.open_seats, dict(self.heal_orders))

    def apply(self, move: str) -> "RealTable":
        parsed = self.parse_move(move)
        uncovering = self.uncovering(parsed.move)
        uncovering.draw(parsed.drawn)
        uncovering.reveal(parsed.revealed)
        return replace(self, knowledge=uncovering.knowledge())

    def perft(self, depth: int) -> int:
        raise GameFileError("perft needs the whole deal, but this game has unseen cards ('?')")

    def view(self, seat: int | None = None) -> View:
        """By default of the seat to move, or of the writer's seat if that hand is unseen."""
        knowledge = self.knowledge
        if seat is None:
            seat = knowledge.seat if knowledge.seat in self.open_seats else self.open_seats[0]
        seat = whole_number("seat", seat, 1, self.options.players)
        if not knowledge.knows_hand(seat):
            raise OptionError(f"there is no view of seat {seat}: its hand has unseen cards ('?')")
        others = [other for other in self.open_seats if other != seat]
        hidden = [place for other in others for place in knowledge.places(DISCARD + other)]
        if not hidden:
            return View(knowledge, seat)
        # What the writer sees in other hands is not this seat's to know.
        slots, castle = list(knowledge.slots), knowledge.places(CASTLE)
        unknown = [at for at, mask in enumerate(slots) if not is_known(mask) and at not in castle]
        mix(slots, hidden + unknown)
        return View(knowledge.with_slots(settled(slots)), seat)

    def as_written(self) -> View:
        """Like `view`, but with every hand that the writer sees."""
        return View(self.knowledge, self.open_seats[0])

    def to_dict(self) -> dict[str, object]:
        knowledge = self.knowledge
        piles = [
            [str(known_card(mask) or UNSEEN) for mask in knowledge.pile(pile)]
            for pile in range(len(knowledge.sizes))
        ]
        tavern, castle, discard, *hands = piles
        # A card that was only deduced is written as unseen where that tells what kind of file,
        # or whose, this is. The reader deduces it again.
        for seat, hand in enumerate(hands, 1):
            if hand and seat not in self.open_seats and UNSEEN not in hand:
                hand[-1] = UNSEEN
        if castle and not any(UNSEEN in pile for pile in piles):
            castle[-1] = UNSEEN
        written = knowledge.sample(0).to_dict()
        del written["key"]
        orders = {str(heal): list(map(str, cards)) for heal, cards in self.heal_orders}
        unseen: dict[str, object] = {"hands": hands, "tavern": tavern}
        unseen |= {"castle": castle, "discard": discard}
        if defeated := self._defeated_unseen():
            unseen["defeated"] = defeated
        return {**written, **unseen, "heal_orders": orders}

    def _defeated_unseen(self) -> list[str]:
        """The royals that a reader would otherwise look for in the castle."""
        castle, slots = self.knowledge.pile(CASTLE), self.knowledge.slots
        ranks = {card.rank for mask in castle if not is_known(mask) for card in from_mask(mask)}
        outside = union(mask for mask in slots if not is_known(mask)) & ~union(castle)
        return [str(card) for card in from_mask(outside) if card.rank in ranks]

    def __repr__(self) -> str:
        return f"<RealTable {self.status}: {self.enemies} enemies>"


def real_table(
    options: Options,
    *,
    hands: Sequence[Pile],
    tavern: Pile,
    castle: Pile = (),
    enemy: Card | None = None,
    discard: Pile = (),
    table: Pile = (),
    defeated: Sequence[Card] = (),
    **counters: Any,
) -> RealTable:
    """The position of a game file, where None is a `?`. Raises PositionError."""
    if None in table:
        raise PositionError("table cannot hold a '?': played cards lie face up", "table")
    piles = {"castle": [enemy] if enemy else castle, "discard": discard, "table": table}
    piles |= {f"hand {seat}": hand for seat, hand in enumerate(hands, 1)} | {"tavern": tavern}
    named = {card for pile in piles.values() for card in pile}
    unnamed = [card for card in cards_in_game(options) if card not in named]
    for card in defeated:
        if card not in ROYALS or card in piles["castle"]:
            cause = "in the castle" if card in ROYALS else "not a royal"
            raise PositionError(f"defeated holds {card}, which is {cause}", "defeated")
    royals = [card for card in unnamed if card in ROYALS and card not in defeated]
    if enemy:
        # Royals of a lower rank have been defeated, and are among the other unseen cards.
        piles["castle"] = [enemy, *(None for card in royals if _rank(card) >= _rank(enemy))]
    in_castle = piles["castle"].count(None)
    if in_castle > len(royals):
        message = f"castle has {in_castle} unseen cards, but only {len(royals)} royals are unnamed"
        raise PositionError(message, "castle")
    if list(tavern) == [None]:
        elsewhere = sum(pile.count(None) for pile in piles.values()) - 1
        piles["tavern"] = [None] * max(0, len(unnamed) - elsewhere)
    elif list(discard) == [None]:
        elsewhere = sum(pile.count(None) for pile in piles.values()) - 1
        piles["discard"] = [None] * max(0, len(unnamed) - elsewhere)

    # Unnamed cards stand in for the unseen ones, so that the usual checks apply.
    castle_tokens = royals[len(royals) - in_castle :]
    spare = [card for card in unnamed if card not in castle_tokens]
    _check_count(piles, unnamed)
    tokens = iter(castle_tokens + spare)
    filled = {key: [card or next(tokens) for card in pile] for key, pile in piles.items()}
    state = arranged_state(
        options,
        hands=[filled.pop(f"hand {seat}") for seat in range(1, len(hands) + 1)],
        **filled,
        **counters,
    )
    could_be = all_known()
    mix(could_be, [card.number for card in unnamed])
    for token in castle_tokens:
        could_be[token.number] = to_mask(card for card in royals if card.rank == token.rank)
    knowledge = information_set_of(state, could_be)
    if not all(map(is_known, knowledge.pile(CASTLE)[:1])):
        raise PositionError("castle must start with the current enemy, not with a '?'", "castle")
    return RealTable(knowledge, _open_seats(hands), tuple(state.heal_orders.items()))


def _check_count(piles: Mapping[str, Pile], unnamed: Sequence[Card]) -> None:
    unseen = sum(pile.count(None) for pile in piles.values())
    named = [card for pile in piles.values() for card in pile if card]
    # With a doubled card and room for the tokens, the usual checks say more than a count can.
    if unseen > len(unnamed) or (0 < unseen < len(unnamed) and len(set(named)) == len(named)):
        raise PositionError(
            f"the file has {unseen} unseen cards ('?'), but {len(unnamed)} cards are named "
            f"nowhere ({' '.join(unnamed) or 'none'}); check the counts, or write 'tavern: ?'",
            "tavern",
        )


def _open_seats(hands: Sequence[Pile]) -> tuple[int, ...]:
    """An empty hand tells nothing of whose it is, so it counts only if no other hand is named."""
    named = [seat for seat, hand in enumerate(hands, 1) if None not in hand]
    if not named:
        raise PositionError("every hand has a '?'; name all the cards of your own hand", "hand 1")
    return tuple([seat for seat in named if hands[seat - 1]] or named)


def _rank(card: Card) -> int:
    return card.number // 4


def _jesters_in(mask: int) -> tuple[Card, ...]:
    return from_mask(mask & to_mask(JESTERS))
