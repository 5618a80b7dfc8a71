"""Moves of the pool rules, and their notation."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..base import BaseMove
from ..cards import Card
from ..errors import InvalidCardError, InvalidMoveError, did_you_mean, quoted
from ..formats.move_lists import VERBS
from ..notation import read_cards, split_words, with_plain_cards

_LONGEST_MOVE = 1_000
_POWERS = ("double", "mill")
_EXAMPLE = "play 4C@JH+mill 5H@KS+double 9S"


class Action(NamedTuple):
    """What one card of a play does."""

    card: Card
    target: Card | None = None
    double: bool = False
    mill: bool = False

    @property
    def damage(self) -> int:
        return self.card.value * (1 + self.double) if self.target else 0

    def __str__(self) -> str:
        aim = f"@{self.target}" if self.target else ""
        return f"{self.card}{aim}{'+double' * self.double}{'+mill' * self.mill}"


class PoolMove(BaseMove):
    """A move of the pool rules, such as `PoolMove("play 4C@JH+mill 7D")`. Equals its notation."""

    _actions: tuple[Action, ...]

    def __new__(cls, text: str) -> "PoolMove":
        return read_pool_move(text)

    @property
    def actions(self) -> tuple[Action, ...]:
        """In number order of the cards."""
        return self._actions

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(action.card for action in self._actions)

    def __reduce__(self) -> tuple[type["PoolMove"], tuple[str]]:
        return PoolMove, (str(self),)


def make_pool_move(actions: Iterable[Action]) -> PoolMove:
    """The actions must be in number order of their cards."""
    given = tuple(actions)
    move = str.__new__(PoolMove, " ".join(["play", *map(str, given)]))
    move._actions = given
    return move


def read_pool_move(text: str) -> PoolMove:
    """Read a typed move, legal or not. The cards go in any order, and `play` may be left out."""
    is_short = isinstance(text, str) and len(text) <= _LONGEST_MOVE
    plain = with_plain_cards(text) if is_short else ""
    if not (words := split_words(re.sub(r"(?i)[][()\"'&:/|]|\.$|\b(?:and|with)\b", " ", plain))):
        raise InvalidMoveError(f"{quoted(text)} is not a move")
    if (verb := VERBS.get(words[0].lower())) == "play":
        del words[0]
    elif verb:
        raise InvalidMoveError(f"the pool rules have no {quoted(words[0])}; the one move is 'play'")
    # One word for each card, with whatever belongs to it.
    joined = re.sub(r"\+(?=[0-9AJQK]+[CDHS]\b)", " ", re.sub(r" ?([@+]) ?", r"\1", " ".join(words)))
    actions = sorted(map(_read_action, joined.split()), key=lambda action: action.card.number)
    cards = [action.card for action in actions]
    if not cards:
        raise InvalidMoveError(f"'play' takes one or more cards, such as '{_EXAMPLE}'")
    if doubled := [card for card in cards if cards.count(card) > 1]:
        raise InvalidMoveError(f"{doubled[0]} is named twice in one move")
    return make_pool_move(actions)


def _read_action(word: str) -> Action:
    card, *parts = re.split(r"(?=[@+])", word)
    targets = [part[1:] for part in parts if part[0] == "@"]
    powers = [part[1:].lower() for part in parts if part[0] == "+"]
    if len(targets) > 1 or len(set(powers)) < len(powers) or "" in (card, *targets):
        raise InvalidMoveError(f"cannot read {quoted(word)}; a move looks like '{_EXAMPLE}'")
    for power in powers:
        if power not in _POWERS:
            advice = did_you_mean(power, _POWERS) or "; write +double or +mill"
            raise InvalidMoveError(f"{quoted(power)} is not a power{advice}")
    target = _read_card(targets[0]) if targets else None
    return Action(_read_card(card), target, "double" in powers, "mill" in powers)


def _read_card(word: str) -> Card:
    try:
        cards = read_cards(word)
    except InvalidCardError as error:
        suggestion = did_you_mean(word, ["play"])
        reason = f"{quoted(word)} is not a move{suggestion}" if suggestion else str(error)
        raise InvalidMoveError(reason) from None
    if len(cards) != 1:
        raise InvalidMoveError(f"cannot read {quoted(word)}; a move looks like '{_EXAMPLE}'")
    return cards[0]
