"""Contrastive explanations: what one move has that another lacks.

Each reason is checked in the position, from what the seat to move can see.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

from ...engine.cards import Card, Suit, from_mask, to_mask, worth
from ...engine.official.effects import effects_of
from ...engine.official.moves import Move, MoveKind, decode
from ...engine.official.state import State, board_of, replaced
from ...engine.text import counted, listed
from .facts import Detail, Fact, fact

MOST_REASONS = 2
_LOW_TAVERN = 12
_STRONG = 7  # A card of this value is worth a mention.


class _Choice:
    """A move, and what it leaves of the cards that are in the hand now."""

    def __init__(self, state: State, move: Move) -> None:
        self.move, self.effects = move, effects_of(state, move)
        self.drawn = sum(map(len, self.effects.drawn))
        self.kept = () if move.is_flip else tuple(c for c in state.hand if c not in move.cards)
        self.owed = state.attack if move.is_flip and state.step == "pay" else self.effects.owed
        self.is_stuck = worth(self.kept) < self.owed and not self.effects.drawn[state.seat - 1]
        self._state = state

    @cached_property
    def payments(self) -> list[Move | None]:
        """The ways to finish the turn with those cards."""
        if not self.owed:
            return [None]
        legal = self.effects.after.legal_moves()
        return [move for move in legal if move.cards and set(move.cards) <= set(self.kept)]

    @cached_property
    def keepable(self) -> set[Card]:
        """The cards that can outlast the turn."""
        kept = set(self.kept)
        return {card for paid in self.payments for card in kept - set(paid.cards if paid else ())}

    @cached_property
    def next_plays(self) -> dict[Move, int]:
        """Solo, with the enemy still there: the damage of each play that can come next."""
        if self._state.players > 1 or self.effects.kill:
            return {}
        after, others = self.effects.after, ~to_mask(self.kept)
        boards = (board_of(after.apply(paid) if paid else after) for paid in self.payments)
        moves = map(decode, sorted({code for board in boards for code in board.moves()}))
        return {
            move: board_of(after).damage_of(to_mask(move.cards))
            for move in moves
            if move.cards and not to_mask(move.cards) & others
        }

    @cached_property
    def combos(self) -> list[Move]:
        """The plays of one rank, from the hand as it is now, that the turn can leave whole."""
        state = self._state
        playing = state if state.step == "play" else replaced(state, step="play")
        return [
            move
            for move in playing.legal_moves()
            if len(move.cards) > 1
            and move.cards[0].rank != "A"
            and set(move.cards) <= set(self.kept)
            and worth(self.kept) - worth(move.cards) >= self.owed
        ]

    def finishers(self, exact: bool) -> list[Move]:
        health = self.effects.after.health
        hits = self.next_plays.items()
        found = [move for move, hit in hits if (hit == health if exact else hit >= health)]
        return sorted(found, key=lambda move: worth(move.cards))


_Found = tuple[str, str, dict[str, Detail]]
_Check = Callable[[State, _Choice, _Choice], Iterator[_Found]]


def reasons_over(state: State, move: Move, rival: Move) -> tuple[Fact, ...]:
    """The weightiest things that `move` has and `rival` lacks."""
    by_subject: dict[object, Fact] = {}
    for reason in all_reasons(state, move, rival):
        by_subject.setdefault(reason.details.get("card", reason.code), reason)
    return tuple(by_subject.values())[:MOST_REASONS]


def all_reasons(state: State, move: Move, rival: Move) -> tuple[Fact, ...]:
    mine, theirs = _Choice(state, move), _Choice(state, rival)
    checks: tuple[_Check, ...] = (_survival, _supply, _attack, _thrift)
    if move.is_flip or rival.is_flip:
        checks = (_flips,)
    found = (reason for check in checks for reason in check(state, mine, theirs))
    return tuple(fact(code, text, over=rival, **details) for code, text, details in found)


def _flips(state: State, mine: _Choice, theirs: _Choice) -> Iterator[_Found]:
    if theirs.move.is_flip:
        yield "saves_flip", "It saves a flip, and each flip costs a medal.", {}
    elif theirs.is_stuck:
        yield (
            "hand_too_weak",
            f"After '{theirs.move}' you could not pay {theirs.owed}.",
            {"owed": theirs.owed},
        )
    elif not _of(Suit.DIAMONDS, state.hand):
        yield "no_diamond", "Your hand has no Diamond, so only a flip can refill it.", {}


def _survival(state: State, mine: _Choice, theirs: _Choice) -> Iterator[_Found]:
    if theirs.is_stuck and not mine.is_stuck:
        text = f"After '{theirs.move}' you could not pay {theirs.owed}."
        yield "avoids_ruin", text, {"owed": theirs.owed}
    enemy = mine.effects.enemy
    if mine.effects.exact and not theirs.effects.exact and state.enemies > 1:
        text = f"That gains a card worth {enemy.value}, which '{theirs.move}' does not."
        yield "exact_kill", text, {"enemy": enemy}
    elif mine.effects.kill and not theirs.effects.kill and theirs.owed:
        text = f"The kill spares you the {theirs.owed} that '{theirs.move}' would leave to pay."
        yield "kills_now", text, {"owed": theirs.owed}


def _supply(state: State, mine: _Choice, theirs: _Choice) -> Iterator[_Found]:
    diamonds = _of(Suit.DIAMONDS, mine.keepable)
    if diamonds and not _of(Suit.DIAMONDS, theirs.keepable) and not theirs.drawn:
        only = len(_of(Suit.DIAMONDS, state.hand)) == 1
        which = f"your only Diamond, the {diamonds[-1]}," if only else f"the {diamonds[-1]}"
        yield "keeps_diamond", f"It lets you keep {which} to draw with.", {"card": diamonds[-1]}
    if mine.drawn > theirs.drawn:
        text = f"That refills the hand, where '{theirs.move}' would draw {_only(theirs.drawn)}."
        yield "draws_more", text, {"count": mine.drawn, "rival_count": theirs.drawn}
    saved = [card for card in diamonds if card in theirs.move.cards]
    if saved and 0 < 2 * theirs.drawn <= saved[-1].value and not mine.drawn:
        text = (
            f"It saves the {saved[-1]}, which would draw only {counted(theirs.drawn, 'card')} now."
        )
        yield "saves_draw", text, {"card": saved[-1], "count": theirs.drawn}
    if mine.move.kind is MoveKind.PAY and diamonds:
        count, less = (_next_draw(choice, diamonds[-1]) for choice in (mine, theirs))
        if count > less and diamonds[-1] in theirs.kept and _blocked(state) is not Suit.DIAMONDS:
            text = f"It makes room to draw: the {diamonds[-1]} can bring {count} cards, not {less}."
            yield "makes_room", text, {"card": diamonds[-1], "count": count, "rival_count": less}
    healed, left = len(mine.effects.healed), len(state.tavern)
    if healed > (fewer := len(theirs.effects.healed)):
        low = f", which is down to {counted(left, 'card')}" if left <= _LOW_TAVERN else ""
        text = f"That refills the Tavern{low}; '{theirs.move}' would heal {_only(fewer)}."
        yield "refills_tavern", text, {"count": healed, "tavern": left}


def _attack(state: State, mine: _Choice, theirs: _Choice) -> Iterator[_Found]:
    for exact, code, kind in (
        (True, "sets_up_exact_kill", "an exact"),
        (False, "sets_up_kill", "a"),
    ):
        plays = mine.finishers(exact)
        if plays and not theirs.finishers(exact) and not theirs.effects.kill:
            yield code, f"It sets up {kind} kill with '{plays[0]}'.", {"play": plays[0]}
            break
    if mine.move.next_seat and not theirs.move.next_seat and state.immune:
        enemy = mine.effects.enemy
        text = (
            f"With the immunity gone, {enemy.suit.name.title() if enemy.suit else ''} work again."
        )
        yield "ends_immunity", text, {"enemy": enemy}
    if mine.effects.shielded and not theirs.effects.kill and mine.owed < theirs.owed:
        owed = mine.owed or "nothing"
        text = f"Its shield leaves {owed} to pay, where '{theirs.move}' leaves {theirs.owed}."
        yield "shields_more", text, {"owed": mine.owed, "rival_owed": theirs.owed}
    wasted = [card for card in theirs.move.cards if card.suit is theirs.effects.blocked]
    if theirs.effects.blocked and wasted[-1] in mine.kept and state.enemies > 1:
        text = f"It saves the {wasted[-1]}, whose power this enemy would block."
        yield "saves_power", text, {"card": wasted[-1]}


def _thrift(state: State, mine: _Choice, theirs: _Choice) -> Iterator[_Found]:
    saved = [card for card in theirs.move.cards if card in mine.keepable]
    for code, suit, use in (
        ("saves_club", Suit.CLUBS, "to deal {double}"),
        ("saves_spade", Suit.SPADES, "to shield {value}"),
        ("saves_heart", Suit.HEARTS, "to refill the Tavern"),
        ("saves_diamond", Suit.DIAMONDS, "to draw with"),
    ):
        cards, spent = _of(suit, saved), _of(suit, mine.move.cards)
        usable = state.enemies > 1 or suit is not _blocked(state)
        least = _STRONG if suit in (Suit.CLUBS, Suit.SPADES) else 3
        if cards and usable and cards[-1].value >= least and worth(spent) < cards[-1].value:
            card = cards[-1]
            purpose = use.format(value=card.value, double=2 * card.value)
            yield code, f"It saves the {card} {purpose}{_when(state, mine, suit)}.", {"card": card}
    combos = [play for play in mine.combos if set(play.cards) & set(theirs.move.cards)]
    if combos:
        play = max(combos, key=lambda play: worth(play.cards))
        text = f"It keeps {listed(play.cards)}, which can be played together."
        yield "keeps_combo", text, {"play": play}
    if (less := worth(theirs.move.cards) - worth(mine.move.cards)) > 0:
        text = f"It gives up {counted(less, 'point')} less of your hand than '{theirs.move}'."
        yield "spends_less", text, {"amount": less}
    if (more := len(mine.kept) - len(theirs.kept)) > 0:
        text = f"It keeps {counted(more, 'more card')} than '{theirs.move}'."
        yield "keeps_more_cards", text, {"count": more}
    if aces := [card for card in saved if card.rank == "A"]:
        yield "saves_ace", f"It saves the {aces[0]}, which can join any card.", {"card": aces[0]}
    if mine.effects.damage > theirs.effects.damage and not theirs.effects.kill:
        text = (
            f"It deals {mine.effects.damage}, where '{theirs.move}' deals {theirs.effects.damage}."
        )
        yield "hits_harder", text, {"amount": mine.effects.damage}
    if mine.move.kind is MoveKind.PAY and state.enemies > 1:
        idle = [c for c in mine.move.cards if c.suit is _blocked(state) and c in theirs.kept]
        if idle and _blocked(state):
            text = f"It pays with {listed(idle)}, whose power this enemy blocks anyway."
            yield "pays_blocked_suit", text, {"card": idle[-1]}


def _only(count: int) -> str:
    return f"only {count}" if count else "none"


def _when(state: State, mine: _Choice, suit: Suit) -> str:
    """Whom a saved Club or Spade is for, if that is not the enemy at hand."""
    if suit in (Suit.CLUBS, Suit.SPADES) and (mine.effects.kill or suit is _blocked(state)):
        return " against a later enemy"
    return ""


def _next_draw(choice: _Choice, diamond: Card) -> int:
    """What the Diamond would draw into the hands that a payment leaves."""
    after = choice.effects.after
    room = after.players * after.options.hand_size - sum(map(len, after.hands)) + 1
    return min(diamond.value, room, len(after.tavern))


def _blocked(state: State) -> Suit | None:
    return state.castle[0].suit if state.immune else None


def _of(suit: Suit, cards: "tuple[Card, ...] | list[Card] | set[Card]") -> list[Card]:
    """In rising order."""
    return [card for card in from_mask(to_mask(cards)) if card.suit is suit]
