"""Rules of thumb: what the solver mostly does, in terms that a player can check at the table.

They name a review's mistakes, and make up a scripted player. docs/strategy.md explains them.
"""

import math
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ...engine.cards import Card, Suit, to_mask, worth
from ...engine.official.moves import Move, MoveKind, encode
from ...engine.official.state import State, board_of
from ..fair.common_sense import blocked_suit, most_obvious

OTHER = "other"
_A_NEW_CARD = 5  # About what one is worth.


class Glance:
    """What a move does, in counts. It reads no hidden card."""

    def __init__(self, state: State, move: Move) -> None:
        before = board_of(state)
        after = before.after(encode(move))
        assert after is not None
        self.move, self.cards, self.held = move, move.cards, len(state.hand)
        self.kept = [] if move.is_flip else [c for c in state.hand if c not in move.cards]
        self.pays = move.kind is MoveKind.PAY
        self.damage_of = before.damage_of
        self.kills = after.enemies < before.enemies
        is_exact = self.kills and self.damage_of(to_mask(move.cards)) == before.health
        self.health = 0 if self.kills else after.health
        self.owed = after.attack if after.paying else 0
        self.attack = before.attack
        self.healed = (before.discard & ~after.discard).bit_count()
        self.tavern = len(before.tavern)
        self.drawn = self.tavern + self.healed + is_exact - len(after.tavern)
        self.blocked = blocked_suit(state)
        self.to_spare = worth(self.kept) + _A_NEW_CARD * self.drawn - self.owed


class Rule(NamedTuple):
    code: str
    advice: str
    reason: str
    fault: str
    """Breaking it, as a phrase that starts with a verb in -ing."""
    holds: Callable[[Glance], bool]


def _has(suit: Suit | None, cards: Sequence[Card], at_least: int = 0) -> bool:
    return any(card.suit is suit and card.value >= at_least for card in cards)


def _leaves_a_diamond(move: Glance) -> bool:
    diamonds = [card.value for card in move.kept if card.suit is Suit.DIAMONDS]
    return move.drawn >= 5 or min(diamonds, default=math.inf) <= move.to_spare


def _leaves_a_kill(move: Glance) -> bool:
    aces = [card for card in move.kept if card.rank == "A"]
    plays = [[card, *ace] for card in move.kept for ace in ([], *([a] for a in aces if a != card))]
    return move.kills or any(
        worth(play) <= move.to_spare and move.damage_of(to_mask(play)) >= move.health
        for play in plays
    )


RULES = (
    Rule(
        "can_pay",
        "Count before you play.",
        "Take the cards that you play out of your hand. What is left, with about 5 for each card "
        "that you draw, must cover the attack.",
        "making a play that cannot be paid for",
        lambda move: move.move.is_flip or move.to_spare >= 0,
    ),
    Rule(
        "save_flips",
        "Flip only when nothing else can be paid for.",
        "A flip costs a medal, and throws away a hand that might have found a Diamond.",
        "flipping too soon",
        lambda move: not move.move.is_flip,
    ),
    Rule(
        "keep_a_heart",
        "With 10 cards or fewer in the Tavern, hold on to a Heart until you play it.",
        "Diamonds and flips draw nothing from an empty Tavern, and only a Heart refills it. "
        "Keep one that is worth 4 or more.",
        "giving up the last Heart while the Tavern is low",
        lambda move: move.tavern > 10 or move.healed > 0 or _has(Suit.HEARTS, move.kept, 4),
    ),
    Rule(
        "draw_early",
        "With 6 cards or fewer in hand, play a Diamond that draws 4 or more.",
        "One attack can take half a hand. If you wait until the hand is nearly empty, you have to "
        "pay with the Diamond that you meant to play.",
        "putting off a draw",
        lambda move: move.pays or move.held > 6 or move.drawn >= 4,
    ),
    Rule(
        "never_pay_diamonds",
        "Do not pay with Diamonds.",
        "They are the only way to new cards, and a draw may bring none. Overpay with another suit "
        "if you must.",
        "paying with a Diamond",
        lambda move: not (move.pays and _has(Suit.DIAMONDS, move.cards)),
    ),
    Rule(
        "heal_early",
        "With 14 cards or fewer in the Tavern, play a Heart that heals 5 or more.",
        "Two or three draws empty such a Tavern, and the Kings need many more.",
        "putting off a heal",
        lambda move: move.pays or move.tavern > 14 or move.healed >= 5,
    ),
    Rule(
        "shield_first",
        "If you cannot kill, cut the attack by 5 or more with a Spade.",
        "A shield lasts for the whole fight, so it saves its worth on every turn that follows.",
        "attacking without a shield",
        lambda move: move.pays or move.kills or move.attack - move.owed >= min(5, move.attack),
    ),
    Rule(
        "mind_the_immunity",
        "Do not play the enemy's own suit.",
        "Its power is lost. Pay with such a card, or keep it for the next enemy.",
        "playing the suit that the enemy blocks",
        lambda move: move.pays or not (move.blocked and _has(move.blocked, move.cards)),
    ),
    Rule(
        "keep_a_diamond",
        "End every turn with a Diamond in hand, unless you have just drawn 5 cards.",
        "A hand with no Diamond only shrinks. Before you play, check that you can pay without it.",
        "ending a turn with no Diamond",
        _leaves_a_diamond,
    ),
    Rule(
        "plan_the_kill",
        "Kill now, or keep the card that kills next turn.",
        "An enemy that dies does not attack, so every turn that you cut from a fight saves a "
        "payment. An exact kill also gains you the royal.",
        "dragging out a fight",
        _leaves_a_kill,
    ),
)


def scripted_move(state: State, rules: Collection[Rule] = RULES) -> Move:
    """Each rule in turn drops the moves that break it, unless all do. Then the most obvious."""
    moves = [Glance(state, move) for move in state.legal_moves()]
    for rule in rules:
        moves = list(filter(rule.holds, moves)) or moves
    return most_obvious(state, (it.move for it in moves))


def broken_rule(state: State, better: Move, played: Move) -> str:
    """The code of the first rule that only `better` keeps, or OTHER."""
    good, bad = Glance(state, better), Glance(state, played)
    return next((rule.code for rule in RULES if rule.holds(good) and not rule.holds(bad)), OTHER)
