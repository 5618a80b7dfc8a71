"""The pool rules again, as plainly as they can be written, with no code from the product."""

from functools import cache
from itertools import product
from typing import NamedTuple

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"]
VALUES = {card: [*range(1, 11), 10, 15, 20][number // 4] for number, card in enumerate(CARDS)}


class Position(NamedTuple):
    court: tuple  # Of (royal, health left).
    hands: tuple
    tavern: tuple
    health: int
    seat: int  # From 0.
    hand_size: int
    deck_out_loses: bool
    lost: bool = False


def from_file(data):
    bonus, wounds = data.get("health_bonus", 0), data.get("wounds", {})
    return Position(
        court=tuple((r, VALUES[r] + bonus - wounds.get(r, 0)) for r in data["court"]),
        hands=tuple(in_order(hand) for hand in data["hands"]),
        tavern=tuple(data["tavern"]),
        health=data["health"],
        seat=data["seat"] - 1,
        hand_size=data.get("hand_size", 3),
        deck_out_loses=data.get("deck_out") == "lose",
    )


def in_order(cards):
    return tuple(sorted(cards, key=CARDS.index))


def status(position):
    if not position.court:
        return "won"
    return "lost" if position.lost or not position.hands[position.seat] else "playing"


def moves(position):
    """A move is a tuple of (card, target or None, doubled, milled)."""
    if status(position) != "playing":
        return []
    targets = [None, *(royal for royal, _ in position.court)]
    uses = [
        [None, *(use for use in product([card], targets, [0, 1], [0, 1]) if may_use(*use))]
        for card in position.hands[position.seat]
    ]
    plays = (tuple(use for use in chosen if use) for chosen in product(*uses))
    return [play for play in plays if play and may_double(play)]


def may_use(card, target, doubled, milled):
    is_club = card[-1] == "C"
    if not target and (doubled or (is_club and not milled)):
        return False
    return is_club or not milled


def may_double(play):
    doubled = [card for card, _, double, _ in play if double]
    spades = [card for card, *_ in play if card[-1] == "S" and card not in doubled]
    return not doubled or (len(doubled) == 1 and bool(spades))


def notation(move):
    words = (
        card + (f"@{target}" if target else "") + "+double" * doubled + "+mill" * milled
        for card, target, doubled, milled in move
    )
    return " ".join(["play", *words])


def apply(position, move):
    def total(suit):
        return sum(VALUES[card] for card in played if card[-1] == suit)

    def with_hand(cards):
        seat, hands = position.seat, position.hands
        return (*hands[:seat], in_order(cards), *hands[seat + 1 :])

    played = [card for card, *_ in move]
    hand = [card for card in position.hands[position.seat] if card not in played]
    healths = dict(position.court)
    for card, target, doubled, _ in move:
        if target:
            healths[target] -= VALUES[card] * (2 if doubled else 1)
    court = tuple((royal, health) for royal, health in healths.items() if health > 0)
    position = position._replace(court=court, hands=with_hand(hand))
    if not court:
        return position
    health = position.health + total("H")
    tavern = list(position.tavern[sum(milled for *_, milled in move) :])
    health -= max(0, VALUES[court[0][0]] - total("D"))
    if health <= 0:
        return position._replace(health=health, tavern=tuple(tavern), lost=True)
    while tavern and len(hand) < position.hand_size:
        hand.append(tavern.pop(0))
    return position._replace(
        health=health,
        tavern=tuple(tavern),
        hands=with_hand(hand),
        seat=(position.seat + 1) % len(position.hands),
        lost=position.deck_out_loses and not tavern,
    )


def perft(position, depth):
    return sum(perft(apply(position, m), depth - 1) for m in moves(position)) if depth else 1


def best(position):
    """By trying every move: the fewest royals that can be left, and if none the fewest turns."""

    @cache
    def search(position):
        onward = [search(child) for child in {apply(position, m) for m in moves(position)}]
        left, turns = min(onward, default=(len(position.court), -1))
        return left, 0 if left else turns + 1

    return search(position)
