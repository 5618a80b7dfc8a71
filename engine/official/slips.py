"""Figures in a game file of the official rules that its cards do not bear out."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..cards import Card, Suit, worth
from ..formats.fields import Fields
from ..formats.slips import Slip
from .state import State, Step

if TYPE_CHECKING:
    from ..hidden.view import View

_ROYALS_IN_A_RANK, _ROYALS = 4, 12


def contradictions(fields: Fields, start: "State | View") -> Iterator[Slip]:
    if start.enemy is None:
        return
    yield from _of_the_fight(fields, start, start.enemy)
    is_untouched = start.enemies == _ROYALS and not (start.discard or start.table or start.heals)
    if start.flips and is_untouched:
        advice = f"for the flips allowed, write 'jesters: {start.flips}'"
        yield "flips", f"flips counts those already used, but no card has been discarded; {advice}"
    if start.step is Step.PAY and is_untouched and not (start.yielded or start.damage):
        advice = "list what was played in 'table:', or write 'step: play'"
        yield "step", f"step is pay, but nothing has been played; {advice}"
    values = [card.value for card in start.castle if card]
    if len(values) > 2 * _ROYALS_IN_A_RANK and values == sorted(values, reverse=True):
        advice = "write the current enemy first"
        yield "castle", f"castle has its Kings first, so the enemy is {start.enemy}; {advice}"
    if not isinstance(start, State) and fields.says("tavern", "?") and len(start.tavern) > 1:
        yield from _of_lone_marks(fields)


def _of_the_fight(fields: Fields, start: "State | View", enemy: Card) -> Iterator[Slip]:
    table = start.table
    if not table:  # Figures alone are a shorthand, unless they contradict each other.
        if start.shield > start.damage:
            message = f"shield is {start.shield}, but no card is on the table, and Spades deal"
            yield "shield", f"{message} damage too; add 'table:' and 'damage:'"
        return
    least, most = _worth_with(Suit.CLUBS, table)
    if enemy.suit is Suit.CLUBS:  # They count only if they came after a Jester.
        least, most = 0, 0 if start.immune else most
    ranges = {
        "damage": (worth(table) + least, worth(table) + most),
        "shield": _worth_with(Suit.SPADES, table),
    }
    for key, (least, most) in ranges.items():
        given = getattr(start, key)
        is_blocked = key == "shield" and enemy.suit is Suit.SPADES and start.options.players == 1
        if not least <= given <= most and not is_blocked:
            due = str(least) if least == most else f"{least} to {most}"
            message = f"{key} is {given}, but the table ({' '.join(table)}) makes it {due}"
            advice = f"it is not worked out from the cards, so write '{key}: {least}'"
            yield key if key in fields else "table", f"{message}; {advice}"


def _worth_with(suit: Suit, table: tuple[Card, ...]) -> tuple[int, int]:
    """The least and the most that the plays which held `suit` can have been worth."""
    own = [card for card in table if card.suit is suit]
    ranks = {card.rank for card in own}
    others = [card for card in table if card.suit is not suit]
    partners = [card for card in others if card.rank in ranks or (own and card.rank == "A")]
    companion = max((card.value for card in others if card not in partners), default=0)
    return worth(own), worth(own + partners) + companion * ("A" in ranks)


def _of_lone_marks(fields: Fields) -> Iterator[Slip]:
    """Beside `tavern: ?`, which is any number of cards, a lone `?` elsewhere is one."""
    for key in (*fields.hand_keys, "discard", "castle"):
        pile = fields.piles(key)[key]
        is_lone = pile[1:] == [None] if key == "castle" else pile == [None]
        if is_lone and "x1" not in str(fields.values[key]).lower():
            advice = "say how many, such as '?x1' or '?x7'"
            advice += ", or write 'enemy:' in place of castle" * (key == "castle")
            yield key, f"'?' in {key} is read as one card, and the rest go to the Tavern; {advice}"
