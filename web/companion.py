"""What the site asks the engine about a game with real cards."""

from collections.abc import Callable, Mapping
from typing import Any, TypedDict

from ..api import commands
from ..engine.cards import DECK, ROYALS, Card
from ..engine.errors import IllegalMoveError, OptionError
from ..engine.game import Game, positions_of
from ..engine.hidden.real_table import RealTable
from ..engine.official.options import Options
from ..engine.official.validation import cards_in_game
from ..engine.refusals import Reason, reason_of, refusal
from ..puzzles.pages.scenes import Scene, scene_of
from ..puzzles.pages.steps import Replay
from .playing import Advice, advice_in, review_of

TableOptions = Mapping[str, str | int | bool]


class Table(TypedDict):
    """A game as the visitor's browser keeps it."""

    options: TableOptions
    seat: int
    hand: list[str]
    enemy: str
    """The first, and `hand` is the one that was dealt."""
    moves: list[str]


class Opening(TypedDict):
    """What the first hand and the first enemy may be."""

    count: int
    cards: list[Card]
    enemies: list[Card]


class Sighting(TypedDict):
    """A card that was dealt, drawn or turned up, and so may have been entered wrongly."""

    card: Card
    could_be: list[Card]
    """Empty if it came into view again later, where `mended` would change it instead."""


class Entry(TypedDict):
    """The deal, or a move."""

    move: str
    drawn: list[Sighting]
    enemy: Sighting | None


class TableScene(Scene):
    possible: list[Card]
    """What a partner may hold."""


class Uncovered(TypedDict):
    """What the visitor must name for a move: how many draws, and any new enemy, out of which."""

    move: str
    count: int
    known: list[Card]
    cards: list[Card]
    enemies: list[Card]


def opening(options: TableOptions) -> Opening:
    table = _options(options)
    cards = [card for card in cards_in_game(table) if card not in ROYALS]
    return {"count": table.hand_size, "cards": cards, "enemies": list(ROYALS[:4])}


def position(table: Table) -> TableScene:
    view = _game(table).view(table["seat"])
    seen = {*view.hand, *view.table, *view.castle, *view.discard}
    seen |= set(view.tavern) | set(ROYALS[len(ROYALS) - view.enemies // 4 * 4 :])
    possible = [card for card in cards_in_game(view.options) if card not in seen]
    return {**scene_of(view, view.seat), "possible": possible}


def advice(table: Table) -> Advice:
    return advice_in(_game(table), fair=True)


def uncovered(table: Table, move: str) -> Uncovered:
    now: RealTable = positions_of(_game(table))[-1]
    parsed = now.parse_move(move).move
    reveal = now.uncovering(parsed)
    count = len(reveal.draws_to_name)

    def fitting(name: Callable[[Card], None], cards: tuple[Card, ...]) -> list[Card]:
        return [card for card in cards if _is_accepted(name, card)]

    cards = fitting(lambda c: now.uncovering(parsed).draw([c], False), DECK if count else ())
    enemies = fitting(lambda c: now.uncovering(parsed).reveal(c), ROYALS * reveal.must_reveal)
    known = reveal.known_draws
    return {"move": parsed, "count": count, "known": known, "cards": cards, "enemies": enemies}


def entries(table: Table) -> list[Entry]:
    """The deal, and then each move."""
    deck, later = cards_in_game(_options(table["options"])), set[Card]()

    def sighting(card: Card, fits: Callable[[Card], bool]) -> Sighting:
        others = [] if card in later else [it for it in deck if it != card and fits(it)]
        later.add(card)
        return {"card": card, "could_be": others}

    def enemy(card: Card) -> Sighting:
        return sighting(card, lambda other: other.rank == card.rank)

    def can_be_dealt(card: Card) -> bool:
        return card not in ROYALS and card not in table["hand"]

    moves: tuple[Any, ...] = _game(table).moves
    found: list[Entry] = [
        {
            "move": str(move.move),
            "drawn": [sighting(card, bool) for card in move.drawn],
            "enemy": move.revealed and enemy(move.revealed),
        }
        for move in reversed(moves)
    ]
    dealt = [sighting(Card(card), can_be_dealt) for card in table["hand"]]
    return [{"move": "", "drawn": dealt, "enemy": enemy(Card(table["enemy"]))}, *found[::-1]]


def mended(table: Table, typed: str, meant: str) -> Table:
    """The table with a card that was dealt, drawn or turned up put right."""
    try:
        fixed = commands.fix(_game(table), typed=typed, meant=meant)
    except OptionError as error:
        cause = found.text if (found := reason_of(error)) else "the game would be impossible"
        text = f"{typed} cannot be changed to {meant}, as a move would not fit: {cause}"
        raise refusal(str(error), Reason("misfit", text)) from None
    start = [table["enemy"], *table["hand"]]
    enemy, *hand = [meant if card == typed and not fixed.move else card for card in start]
    return {**table, "enemy": enemy, "hand": hand, "moves": list(fixed.game.moves)}


def debrief(table: Table) -> Replay:
    return review_of(_game(table), fair=True)


def _options(given: Mapping[str, Any]) -> Options:
    return Options(**given)


def _is_accepted(name: Callable[[Card], None], card: Card) -> bool:
    try:
        name(card)
    except IllegalMoveError:
        return False
    return True


def _game(table: Table) -> Game[Any]:
    options = _options(table["options"])
    hands = [[f"?x{options.hand_size}"]] * options.players
    hands[table["seat"] - 1] = table["hand"]
    start = {"hands": hands, "enemy": table["enemy"], "tavern": "?", "moves": table["moves"]}
    return Game.from_dict({**table["options"], **start})
