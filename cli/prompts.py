"""Asking a player at a real table for cards: the first hand, each draw and each new enemy."""

import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from ..engine.cards import Card
from ..engine.errors import InvalidCardError, RegicideError
from ..engine.game import Game
from ..engine.hidden.real_table import RealTable
from ..engine.hidden.table_moves import TableMove
from ..engine.notation import read_cards, read_suit
from ..engine.official.variant import OFFICIAL
from ..engine.text import counted, printable
from .command import note, say

_Answer = TypeVar("_Answer")
_LONGEST_LINE = 100_000
_RANK = "10|[2-9atjqk]"
_CANCEL = ("undo", "cancel")


def ask(prompt: str) -> str:
    """Raises EOFError at the end of input."""
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        return input(prompt).strip()
    print(prompt, end="", flush=True)
    line = sys.stdin.readline(_LONGEST_LINE)
    say(printable(line.strip()))  # As a terminal would echo it.
    if not line:
        raise EOFError
    return line.strip().lstrip("\ufeff")


def ask_for_a_new_game(table: Mapping[str, Any]) -> Game[Any]:
    """`table` holds the players and any table options."""
    options = OFFICIAL.deal(0, {"players": 1, **table}).options
    players, size = options.players, options.hand_size

    def own_seat(text: str) -> int:
        if text not in map(str, range(1, players + 1)):
            raise RegicideError(f"the seats are 1 to {players}")
        return int(text)

    def game_of(hand: list[Card], enemy: str = "JC") -> Game[Any]:
        hands = [hand if at == seat else ["?"] * size for at in range(1, players + 1)]
        position = {"hands": hands, "enemy": enemy, "tavern": ["?"]}
        return Game.from_dict({**table, "players": players, **position})

    def first_hand(text: str) -> list[Card]:
        if len(cards := read_cards(_spelt_out(text))) != size:
            raise RegicideError(f"a hand has {counted(size, 'card')}, and that is {len(cards)}")
        if royals := [card for card in cards if card.rank in ("J", "Q", "K")]:
            raise RegicideError(
                f"{royals[0]} starts in the castle; for a later position, use a file"
            )
        game_of(cards)
        return cards

    def first_enemy(text: str) -> Game[Any]:
        cards = read_cards(_enemy_names(text)[0])
        if len(cards) != 1 or cards[0].rank != "J":
            raise RegicideError("the first enemy is one of the Jacks")
        return game_of(hand, cards[0])

    say("Cards can share a suit: 39h10c is 3H 9H 10C. An enemy needs only its suit.")
    seat = _insist("Your seat (seat 1 starts): ", own_seat) if players > 1 else 1
    hand = _insist("Your hand: ", first_hand)
    return _insist("Enemy: ", first_enemy)


def with_what_it_uncovers(table: RealTable, typed: TableMove) -> TableMove:
    """Ask for each card that the move turns over and does not name."""
    uncovering = table.uncovering(typed.move)
    drawn = list(typed.drawn)
    seats = [] if drawn else uncovering.draws_to_name
    known = uncovering.known_draws
    if seats and known:
        say(f"It draws {' '.join(known)}, and {counted(len(seats), 'other card')}.")

    def with_more(text: str) -> list[Card]:
        named = table.parse_move(f"{typed.move} draw {_spelt_out(text)}").drawn
        cards = [*drawn, *(card for card in named if card not in known)]
        table.uncovering(typed.move).draw(cards, complete=len(cards) >= len(seats))
        return cards

    while len(drawn) < len(seats):
        whose = f" by seat {seats[len(drawn)]}" if len(table.open_seats) > 1 else ""
        drawn = _insist(f"Card {len(drawn) + 1} of {len(seats)} drawn{whose}: ", with_more)
    uncovering.draw(drawn)

    def revealing(name: str) -> Card | None:
        card = table.parse_move(f"{typed.move} reveal {name}").revealed
        uncovering.reveal(card)
        return card

    def next_enemy(text: str) -> Card | None:
        names = _enemy_names(text)
        for name in names if len(names) > 1 else ():
            with suppress(RegicideError):
                return revealing(name)
        return revealing(names[min((13 - table.enemies) // 4, len(names) - 1)])

    needed = typed.revealed is None and uncovering.must_reveal
    return TableMove(
        typed.move, drawn, _insist("Next enemy: ", next_enemy) if needed else typed.revealed
    )


def _spelt_out(text: str) -> str:
    """Ranks may share a suit: `39h` is the 3H and the 9H."""
    if not re.fullmatch(f"(?:(?:{_RANK})+[cdhs] *)+", text := text.lower()):
        return text
    runs = re.findall(f"((?:{_RANK})+)([cdhs])", text)
    return " ".join(rank + suit for ranks, suit in runs for rank in re.findall(_RANK, ranks))


def _enemy_names(text: str) -> list[str]:
    """A suit alone stands for any of its royals."""
    with suppress(InvalidCardError):
        return [rank + read_suit(text) for rank in "JQK"]
    return [text]


def _insist(question: str, accept: Callable[[str], _Answer]) -> _Answer:
    while (answer := ask(question)).lower() not in _CANCEL:
        if answer.lower() in ("quit", "exit"):
            raise EOFError
        if answer.lower() in ("help", "?"):
            say("Type cards, as in 9H 10C or 9h10c, or an enemy's suit; or type cancel.")
            continue
        try:
            return accept(re.sub(r"(?i)^(draw|reveal)s?\b", "", answer))
        except RegicideError as error:
            note(f"Error: {error}. Type it again, or cancel.")
    raise RegicideError("cancelled, so nothing has changed")
