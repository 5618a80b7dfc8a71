"""Contrastive explanations: what one move has that another lacks.

Each reason is checked in the position, from what the seat to move can see, and is given only where
it can matter there. One that rests on a later move is given only if the hints would make that move.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ...engine.cards import Card, Suit, from_mask, to_mask, worth
from ...engine.official.moves import Move, MoveKind
from ...engine.official.state import State
from ...engine.text import counted, listed
from ..fair.common_sense import blocked_suit
from .choice import Choice, Sequel
from .facts import Detail, Fact, fact

MOST_REASONS = 2
LOW_TAVERN = 12  # Two draws can empty it.
_STRONG = 7  # A card of this value is worth a mention.
_CLEAR = 4  # A smaller difference in points is not.
_SHORT_HAND = 3


class Contrast(NamedTuple):
    code: str
    merit: str
    """A sentence about the better move."""
    fault: str
    """What the worse move does, as a phrase that starts with a verb."""
    details: dict[str, Detail]


_Check = Callable[[State, Choice, Choice], Iterator[Contrast]]


def contrasts(state: State, move: Move, rival: Move, sequel: Sequel = tuple) -> Iterator[Contrast]:
    """The weightiest first, and only the first about any card."""
    mine, theirs = Choice(state, move, sequel), Choice(state, rival)
    checks: tuple[_Check, ...] = (_survival, _supply, _attack, _thrift)
    if move.is_flip or rival.is_flip:
        checks = (_flips,)
    named = set()
    for check in checks:
        for found in check(state, mine, theirs):
            if (subject := found.details.get("card", found.code)) not in named:
                named.add(subject)
                yield found
            if found.code == "avoids_ruin":  # Nothing else matters beside this.
                return


def reasons_over(state: State, move: Move, rival: Move, sequel: Sequel = tuple) -> tuple[Fact, ...]:
    """The weightiest things that `move` has and `rival` lacks."""
    found = zip(range(MOST_REASONS), contrasts(state, move, rival, sequel), strict=False)
    return tuple(fact(it.code, it.merit, over=rival, **it.details) for _, it in found)


def _flips(state: State, mine: Choice, theirs: Choice) -> Iterator[Contrast]:
    if theirs.move.is_flip:
        text = "It saves a flip, and each flip costs a medal."
        yield Contrast("saves_flip", text, "spends a flip", {})
    elif theirs.is_stuck:
        yield _ruin("hand_too_weak", theirs)
    elif not _of(Suit.DIAMONDS, state.hand):
        text = "Your hand has no Diamond, so only a flip can refill it."
        yield Contrast("no_diamond", text, "plays on with no Diamond to draw with", {})


def _ruin(code: str, theirs: Choice) -> Contrast:
    text = f"After '{theirs.move}' you could not pay {theirs.owed}."
    return Contrast(code, text, f"leaves too little to pay {theirs.owed}", {"owed": theirs.owed})


def _survival(state: State, mine: Choice, theirs: Choice) -> Iterator[Contrast]:
    if theirs.is_stuck and not mine.is_stuck:
        yield _ruin("avoids_ruin", theirs)
    diamonds = _of(Suit.DIAMONDS, mine.keepable)
    if diamonds and not _of(Suit.DIAMONDS, theirs.keepable) and not theirs.drawn:
        kept = [card for card in diamonds if mine.drawn or mine.saves(card)]
        if kept and state.enemies > 1:
            only = len(_of(Suit.DIAMONDS, state.hand)) == 1
            which = f"your only Diamond, the {kept[-1]}," if only else f"the {kept[-1]}"
            text = f"It keeps {which} to draw with; '{theirs.move}' leaves you none."
            fault = "leaves you no Diamond to draw with"
            yield Contrast("keeps_diamond", text, fault, {"card": kept[-1]})
    enemy = mine.effects.enemy
    if mine.effects.exact and not theirs.effects.exact and state.enemies > 1:
        text = f"That gains a card worth {enemy.value}, which '{theirs.move}' does not."
        fault = f"misses the exact kill that gains the {enemy}"
        yield Contrast("exact_kill", text, fault, {"enemy": enemy})
    elif mine.effects.kill and not theirs.effects.kill and theirs.owed >= _CLEAR:
        text = f"The kill spares you the {theirs.owed} that '{theirs.move}' would leave to pay."
        fault = f"lets the enemy attack for {theirs.owed}"
        yield Contrast("kills_now", text, fault, {"owed": theirs.owed})


def _supply(state: State, mine: Choice, theirs: Choice) -> Iterator[Contrast]:
    if mine.drawn > theirs.drawn + 1:
        held, less = (len(it.effects.after.hands[state.seat - 1]) for it in (mine, theirs))
        text = f"It leaves you {counted(held, 'card')}, where '{theirs.move}' leaves {less}."
        if state.players > 1:
            text = f"'{theirs.move}' would draw {_only(theirs.drawn)}."
        fault = f"draws {_only(theirs.drawn, 'nothing')}, where {mine.drawn} could be drawn"
        details: dict[str, Detail] = {"count": mine.drawn, "rival_count": theirs.drawn}
        yield Contrast("draws_more", text, fault, details)
    diamonds = _of(Suit.DIAMONDS, mine.kept)
    forced = [card for card in diamonds[-1:] if card in set(theirs.kept) - theirs.keepable]
    if forced and not theirs.drawn and has_a_use(state, forced[0]) and mine.saves(forced[0]):
        text = f"After '{theirs.move}' you would have to pay the {forced[0]}, your best Diamond."
        fault = f"makes you pay the {forced[0]}, your best Diamond"
        yield Contrast("shelters_diamond", text, fault, {"card": forced[0]})
    spent = [card for card in diamonds if card in theirs.move.cards]
    if spent and 0 < 2 * theirs.drawn <= spent[-1].value and not mine.drawn:
        card, few = spent[-1], counted(theirs.drawn, "card")
        if mine.saves(card):
            text = f"It saves the {card}, which would draw only {few} now."
            fault = f"spends the {card} to draw only {few}"
            yield Contrast("saves_draw", text, fault, {"card": card, "count": theirs.drawn})
    if mine.move.kind is MoveKind.PAY and diamonds and blocked_suit(state) is not Suit.DIAMONDS:
        card = diamonds[-1]
        count, less = (_next_draw(choice, card) for choice in (mine, theirs))
        if count > less and card in theirs.kept and any(card in it.cards for it in mine.sequel):
            text = f"It makes room to draw: the {card} can bring {count} cards, not {less}."
            fault = f"leaves room for the {card} to draw only {less}"
            details = {"card": card, "count": count, "rival_count": less}
            yield Contrast("makes_room", text, fault, details)
    paid = _of(Suit.DIAMONDS, theirs.move.cards)
    spares_them = mine.move.kind is MoveKind.PAY and not _of(Suit.DIAMONDS, mine.move.cards)
    if paid and spares_them and state.enemies > 1 and not has_a_use(state, paid[-1]):
        text = f"It keeps the {listed(paid)} in reserve, for a later draw."
        fault = f"throws away the {listed(paid)}, which could draw later"
        yield Contrast("keeps_spare_diamond", text, fault, {"card": paid[-1]})
    healed, left = len(mine.effects.healed), len(state.tavern)
    if healed > (fewer := len(theirs.effects.healed)) + 1 and left <= LOW_TAVERN:
        low = f"is down to {counted(left, 'card')}" if left else "is empty"
        text = f"The Tavern {low}, and '{theirs.move}' would heal {_only(fewer)}."
        fault = f"heals {_only(fewer, 'nothing')}, though the Tavern {low}"
        yield Contrast("refills_tavern", text, fault, {"count": healed, "tavern": left})


def _attack(state: State, mine: Choice, theirs: Choice) -> Iterator[Contrast]:
    for exact, code, kind in (
        (state.enemies > 1, "sets_up_exact_kill", "an exact"),
        (False, "sets_up_kill", "a"),
    ):
        if theirs.effects.kill or theirs.finishers(exact) or exact != (kind == "an exact"):
            continue
        if plays := [play for play in mine.finishers(exact) if play in mine.sequel]:
            text = f"It sets up {kind} kill with '{plays[0]}'."
            fault = f"gives up {kind} kill next turn"
            yield Contrast(code, text, fault, {"play": plays[0]})
            break
    if mine.move.next_seat and not theirs.move.next_seat and state.immune:
        enemy = mine.effects.enemy
        suit = enemy.suit.name.title() if enemy.suit else ""
        text = f"With the immunity gone, {suit} work again."
        yield Contrast("ends_immunity", text, f"leaves {suit} blocked", {"enemy": enemy})
    if mine.effects.shielded and not theirs.effects.kill and mine.owed <= theirs.owed - _CLEAR:
        owed = mine.owed or "nothing"
        text = f"Its shield leaves {owed} to pay, where '{theirs.move}' leaves {theirs.owed}."
        fault = f"leaves {theirs.owed} to pay, where a shield would leave {owed}"
        yield Contrast("shields_more", text, fault, {"owed": mine.owed, "rival_owed": theirs.owed})
    wasted = [card for card in theirs.move.cards if card.suit is theirs.effects.blocked]
    if theirs.effects.blocked and state.enemies > 1:
        card = wasted[-1]
        if has_a_use(state, card) and mine.saves(card):
            text = f"It saves the {card}, whose power this enemy would block."
            fault = f"wastes the {card}, whose power this enemy blocks"
            yield Contrast("saves_power", text, fault, {"card": card})


def _thrift(state: State, mine: Choice, theirs: Choice) -> Iterator[Contrast]:
    saved = [card for card in theirs.move.cards if card in mine.kept]
    for code, suit, use in (
        ("saves_diamond", Suit.DIAMONDS, "to draw with"),
        ("saves_heart", Suit.HEARTS, f"to refill a Tavern of {counted(len(state.tavern), 'card')}"),
        ("saves_club", Suit.CLUBS, "to deal {double}"),
        ("saves_spade", Suit.SPADES, "to shield {value}"),
    ):
        cards = _of(suit, saved)
        if not cards or (suit is not theirs.effects.blocked and theirs.move.is_turn):
            continue  # A card that is played for its power is not thrown away.
        card, usable = cards[-1], state.enemies > 1 or suit is not blocked_suit(state)
        is_better = worth(_of(suit, mine.move.cards)) <= card.value - _CLEAR
        if usable and is_better and has_a_use(state, card) and mine.saves(card):
            purpose = use.format(value=card.value, double=2 * card.value) + _when(state, mine, suit)
            fault = f"spends the {card}, which you should keep {purpose}"
            yield Contrast(code, f"It saves the {card} {purpose}.", fault, {"card": card})
    combos = [play for play in mine.combos if set(play.cards) & set(theirs.move.cards)]
    if combos := [play for play in combos if play in mine.sequel]:
        cards_kept = listed(combos[0].cards)
        text = f"It keeps {cards_kept}, to be played together next."
        yield Contrast("keeps_combo", text, f"breaks up {cards_kept}", {"play": combos[0]})
    aces = [card for card in saved if card.rank == "A"]
    if aces and (plays := [it for it in mine.sequel if aces[0] in it.cards and it.is_turn]):
        text = f"It saves the {aces[0]} for '{plays[0]}'."
        fault = f"spends the {aces[0]}, which you should keep for '{plays[0]}'"
        yield Contrast("saves_ace", text, fault, {"card": aces[0]})
    ends_alike = mine.move.kind is MoveKind.PAY or (mine.effects.kill and theirs.effects.kill)
    ends_alike = ends_alike or all(it.effects.shielded and not it.owed for it in (mine, theirs))
    if ends_alike and (less := worth(theirs.move.cards) - worth(mine.move.cards)) >= _CLEAR:
        text = f"It does the same job with cards worth {less} less than '{theirs.move}'."
        fault = f"spends cards worth {less} more for the same job"
        yield Contrast("spends_less", text, fault, {"amount": less})
    more, is_short = len(mine.kept) - len(theirs.kept), len(theirs.kept) <= _SHORT_HAND
    if more > 0 and is_short and not theirs.drawn and not _of(Suit.DIAMONDS, theirs.kept):
        left = counted(len(theirs.kept), "card")
        text = f"'{theirs.move}' would leave you only {left}, and no way to draw."
        fault = f"leaves you only {left}, and no way to draw"
        yield Contrast("keeps_more_cards", text, fault, {"count": more})
    hit, weaker = mine.effects.damage, theirs.effects.damage
    if hit >= weaker + 2 * _CLEAR and not mine.effects.kill:
        text = f"It deals {hit}, where '{theirs.move}' deals {weaker}, so the fight ends sooner."
        yield Contrast("hits_harder", text, f"deals {weaker}, not {hit}", {"amount": hit})
    if mine.move.kind is MoveKind.PAY and blocked_suit(state) and not mine.finishers(False):
        idle = [c for c in mine.move.cards if c.suit is blocked_suit(state) and c in theirs.kept]
        if worth(idle) >= _STRONG:
            text = f"It pays with the {listed(idle)}, whose power this enemy blocks anyway."
            fault = f"keeps the {listed(idle)}, whose power this enemy blocks"
            yield Contrast("pays_blocked_suit", text, fault, {"card": idle[-1]})


def has_a_use(state: State, card: Card) -> bool:
    """Whether its power is one that the position is short of."""
    if card.suit is Suit.HEARTS:
        return len(state.tavern) <= LOW_TAVERN and card.value >= _CLEAR
    if card.suit is Suit.DIAMONDS:
        return card == _of(Suit.DIAMONDS, state.hand)[-1] and card.value >= _CLEAR
    return card.value >= _STRONG


def _only(count: int, none: str = "none") -> str:
    return f"only {count}" if count else none


def _when(state: State, mine: Choice, suit: Suit) -> str:
    """Whom a saved Club or Spade is for, if that is not the enemy at hand."""
    if suit in (Suit.CLUBS, Suit.SPADES) and (mine.effects.kill or suit is blocked_suit(state)):
        return " against a later enemy"
    return ""


def _next_draw(choice: Choice, diamond: Card) -> int:
    """What the Diamond would draw into the hands that a payment leaves."""
    after = choice.effects.after
    room = after.players * after.options.hand_size - sum(map(len, after.hands)) + 1
    return min(diamond.value, room, len(after.tavern))


def _of(suit: Suit, cards: Iterable[Card]) -> list[Card]:
    """In rising order."""
    return [card for card in from_mask(to_mask(cards)) if card.suit is suit]
