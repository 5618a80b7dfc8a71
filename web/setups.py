"""A position as the site's editor holds it, and its game file."""

import json
from collections.abc import Mapping
from itertools import takewhile
from typing import Any, TypedDict, cast

from ..api.inputs import parse_whole
from ..engine.cards import ROYALS, Card
from ..engine.errors import OptionError, RegicideError, quoted, warnings_to, whole_number
from ..engine.game import Game
from ..engine.official.options import Options
from ..engine.official.state import State
from ..engine.official.validation import cards_in_game
from ..engine.official.variant import OFFICIAL
from ..engine.text import capitalized, counted

TableOptions = Mapping[str, str | int | bool]

_SHUFFLES = ("key", "heals", "heal_orders")


class Setup(TypedDict):
    """Numbers are text, as they were typed. Unless `joined`, only the first four count."""

    options: TableOptions
    seat: int
    hand: list[str]
    enemy: str
    joined: bool
    others: list[str]
    """By seat, the known cards of the other hands, between spaces."""
    held: list[str]
    """By seat, how many cards. Empty for those that are named, or else for a full hand."""
    castle: list[str]
    """The royals behind the enemy."""
    ordered: bool
    """Whether they come in that order."""
    damage: str
    shield: str
    played: list[str]
    tavern: list[str]
    """Its known top cards."""
    tavern_size: str
    discard: list[str]
    flips: str
    mover: int
    paying: bool
    yielded: list[str]
    shuffles: Mapping[str, object]
    """The keys that fix the heals, if the position came from a deal that has them."""


class Arranged(TypedDict):
    start: str
    doubts: list[str]
    """Figures that the cards do not bear out."""


def arranged(setup: Setup) -> Arranged:
    """Checks the editor's position. What the reader advises is for typists, so it is left out."""
    doubts: list[str] = []
    start = start_of(setup)
    try:
        with warnings_to(doubts.append):
            game = Game.parse(start)
    except RegicideError as error:
        raise OptionError(str(error).partition(";")[0]) from None
    return {
        "start": game.to_text(),
        "doubts": [f"{capitalized(doubt.partition(';')[0])}." for doubt in doubts],
    }


def options_of(given: TableOptions) -> Options:
    return OFFICIAL.deal(0, {"players": 1, **given}).options


def start_of(setup: Setup) -> str:
    """The game file, in JSON."""
    options = options_of(setup["options"])
    seat = whole_number("seat", setup["seat"], 1, options.players)
    if not setup["enemy"]:
        raise OptionError("choose the enemy")
    if options.jesters == 1:  # The editor has two keys, and either will do.
        setup = json.loads(json.dumps(setup).replace("X2", "X1"))
    if setup["joined"]:
        return json.dumps(options.to_dict() | _joined(setup, options))
    if len(setup["hand"]) != options.hand_size:
        hand = counted(options.hand_size, "card")
        raise OptionError(f"the first hand has {hand} at this table, not {len(setup['hand'])}")
    hands = [_unseen(options.hand_size)] * options.players
    hands[seat - 1] = setup["hand"]
    return json.dumps(options.to_dict() | {"hands": hands, "enemy": setup["enemy"], "tavern": "?"})


def setup_of(position: Any) -> Setup:
    """Of a State or a real table. Of a Tavern with gaps, only the known top is kept."""
    is_open = isinstance(position, State)
    seen = position if is_open else position.as_written()
    some = position if is_open else seen.sample(0)
    named = [[str(card) for card in hand if card] for hand in seen.hands]
    written = position.to_dict()
    return {
        "options": cast(TableOptions, OFFICIAL.table_of(some)),
        "seat": 1,
        "hand": named[0],
        "enemy": some.enemy or "",
        "joined": True,
        "others": ["", *map(" ".join, named[1:])],
        "held": ["" if hand and None not in hand else str(len(hand)) for hand in seen.hands],
        "castle": list(some.castle[1:] if is_open else sorted(some.castle[1:], key=ROYALS.index)),
        "ordered": is_open,
        "damage": str(some.damage),
        "shield": str(some.shield),
        "played": list(some.table),
        "tavern": list(takewhile(bool, seen.tavern)),
        "tavern_size": "" if is_open else str(len(some.tavern)),
        "discard": [card for card in seen.discard if card],
        "flips": str(some.flips),
        "mover": some.seat,
        "paying": some.step == "pay",
        "yielded": list(map(str, some.yielded)),
        "shuffles": {key: written[key] for key in _SHUFFLES if is_open},
    }


def _joined(setup: Setup, options: Options) -> dict[str, object]:
    hands = [_hand(setup, seat, options) for seat in range(1, options.players + 1)]
    placed = {setup["enemy"], *setup["castle"], *setup["played"], *setup["tavern"]}
    placed.update(setup["discard"], *(named for named, _ in hands))
    rest = [card for card in cards_in_game(options) if card not in placed]
    in_hands, top = sum(unseen for _, unseen in hands), len(setup["tavern"])
    if in_hands > len(rest):
        raise OptionError(f"the hands hold {in_hands} unseen cards, but {len(rest)} are left over")
    if not setup["tavern_size"].strip() and not setup["ordered"]:
        raise OptionError("count the cards in the Tavern, and enter that number")
    most = top + len(rest) - in_hands
    in_tavern = _count("the number of cards in the Tavern", setup["tavern_size"], top, most) - top
    is_open = setup["ordered"] and not in_hands and not in_tavern
    return {
        "hands": [[*named, *_unseen(unseen)] for named, unseen in hands],
        **_castle(setup),
        "table": setup["played"],
        "tavern": [*setup["tavern"], *_unseen(in_tavern)],
        "discard": [*setup["discard"], *(rest if is_open else _unseen(most - top - in_tavern))],
        "damage": _count("the damage", setup["damage"], 0, 255),
        "shield": _count("the shield", setup["shield"], 0, 255),
        "flips": _count(
            "the flips used", setup["flips"] * (options.players == 1), 0, options.flips
        ),
        "seat": setup["mover"],
        "step": "pay" if setup["paying"] else "play",
        "yielded": [seat for seat in range(1, len(hands) + 1) if str(seat) in setup["yielded"]],
        **(setup["shuffles"] if is_open else {}),
    }


def _hand(setup: Setup, seat: int, options: Options) -> tuple[list[str], int]:
    """The named cards, and how many more there are."""
    is_own = seat == setup["seat"]
    named = setup["hand"] if is_own else "".join(setup["others"][seat - 1 : seat]).split()
    if len(named) > options.hand_size:
        raise OptionError(f"a hand holds at most {options.hand_size} cards, not {len(named)}")
    typed = "".join(setup["held"][seat - 1 : seat]).strip()
    if not typed:
        return named, 0 if named or is_own else options.hand_size
    name = f"the number of cards that seat {seat} holds"
    return named, _count(name, typed, len(named), options.hand_size) - len(named)


def _castle(setup: Setup) -> dict[str, object]:
    enemy, left = Card(setup["enemy"]), setup["castle"]
    if setup["ordered"]:
        return {"castle": [enemy, *left]}
    later = [card for card in ROYALS if card.value >= enemy.value and card != enemy]
    if early := [card for card in left if card not in later]:
        raise OptionError(f"{early[0]} comes before {enemy}, so it is not among the royals left")
    return {"enemy": enemy, "defeated": [card for card in later if card not in left]}


def _unseen(count: int) -> list[str]:
    return [f"?x{count}"] if count else []


def _count(name: str, typed: str, least: int, most: int) -> int:
    """An empty box stands for the least."""
    try:
        number = parse_whole(typed.strip() or least)
    except OptionError:
        raise OptionError(f"{name} must be a whole number, not {quoted(typed)}") from None
    return whole_number(name, number, least, most)
