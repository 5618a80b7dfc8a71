"""What the site asks the engine about a game with real cards.

A table is `options`, the visitor's `seat`, the `hand` and `enemy` at the start, and the `moves`.
"""

from collections.abc import Callable, Mapping
from typing import Any

from ..api import commands
from ..engine.cards import DECK, ROYALS, Card
from ..engine.errors import IllegalMoveError
from ..engine.game import Game, positions_of
from ..engine.hidden.real_table import RealTable
from ..engine.official.options import Options
from ..engine.official.validation import cards_in_game
from ..puzzles.pages.scenes import scene_of
from .playing import LIMIT, review_of

Table = Mapping[str, Any]


def opening(options: Mapping[str, Any]) -> dict[str, object]:
    """What the first hand and the first enemy may be."""
    table = Options(**options)
    cards = [card for card in cards_in_game(table) if card not in ROYALS]
    return {"count": table.hand_size, "cards": cards, "enemies": ROYALS[:4]}


def position(table: Table) -> dict[str, object]:
    """The scene; in a partner's turn also the `possible` cards of that hand."""
    view = _game(table).view(table["seat"])
    seen = {*view.hand, *view.table, *view.castle, *view.discard}
    seen |= set(view.tavern) | set(ROYALS[len(ROYALS) - view.enemies // 4 * 4 :])
    possible = [card for card in cards_in_game(view.options) if card not in seen]
    return {**scene_of(view, view.seat), "possible": possible}


def advice(table: Table) -> dict[str, object]:
    return commands.hint(_game(table), LIMIT, None, fair=True).to_dict()


def uncovered(table: Table, move: str) -> dict[str, object]:
    """What the visitor must name for a move: how many draws, and any new enemy, out of which."""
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


def mended(table: Table, typed: str, meant: str) -> Table:
    """The table with a card that was dealt, drawn or turned up put right."""
    fixed = commands.fix(_game(table), typed=typed, meant=meant)
    start = [table["enemy"], *table["hand"]]
    enemy, *hand = [meant if card == typed and not fixed.move else card for card in start]
    return {**table, "enemy": enemy, "hand": hand, "moves": fixed.game.moves}


def debrief(table: Table) -> dict[str, object]:
    return review_of(_game(table), fair=True)


def _is_accepted(name: Callable[[Card], None], card: Card) -> bool:
    try:
        name(card)
    except IllegalMoveError:
        return False
    return True


def _game(table: Table) -> Game[Any]:
    options = Options(**table["options"])
    hands = [[f"?x{options.hand_size}"]] * options.players
    hands[table["seat"] - 1] = table["hand"]
    start = {"hands": hands, "enemy": table["enemy"], "tavern": "?", "moves": table["moves"]}
    return Game.from_dict({**table["options"], **start})
