"""What an endgame is about. No other plays win, so it needs each theme that its plays show."""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.cards import from_mask, worth
from ...engine.core.board import Board
from ...engine.official.moves import decode
from ...engine.official.options import Options
from .plays import (
    ACES,
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    Line,
    boards_of,
    by_greed,
    cards_of,
    cost_of,
    health_of,
    hit_of,
)

FEWEST_PAYMENTS = 4  # To choose from, for one of them to be a theme.


class Point(NamedTuple):
    """Where a theme shows in a line. Places count the moves before."""

    place: int
    cards: int
    """As a mask, those that the theme is about: what is drawn, saved or recruited."""
    fork: int
    """The place at which a greedy player goes wrong."""
    tempting: int
    """Its move there."""


def themes_at(options: Options) -> list[str]:
    """The themes that the rules of a table allow."""
    is_team, can_pair = options.players > 1, options.hand_size > 1
    allowed = {
        "ace pair": can_pair and options.companion_limit >= 2,
        "combo": can_pair and options.combo_limit >= 4,
        "declined kill": True,
        "immunity": True,
        "jester": is_team and options.jesters > 0,
        "one right discard": options.hand_size >= 4 + (not is_team),
        "overkill": can_pair,
        "quiet draw": can_pair,
        "royal recruit": True,
        "saved card": can_pair,
        "shield": can_pair,
        "yield": is_team and options.yielding != "never",
    }
    return [theme for theme, applies in allowed.items() if applies]


def points_of(board: Board, line: Line, lines: list[Line]) -> dict[str, Point]:
    """The first showing of each theme in `line`, which is one of `lines`: all the wins."""
    boards = list(boards_of(board, line))
    greedy = [by_greed(at)[0] for at in boards[:-1]]
    plays = [place for place, at in enumerate(boards[:-1]) if not at.paying]
    forks = [place for place in plays if line[place] != greedy[place]]
    points: dict[str, Point] = {}
    for place, move in enumerate(line[:-1]):
        if place in plays:
            later = [(boards[at].enemies, cards_of(line[at])) for at in plays if at > place]
            fork = max((at for at in forks if at <= place), default=forks[0])
            for theme, cards in _of_turn(
                boards[place], boards[place + 1], move, greedy[place], later
            ):
                points.setdefault(theme, Point(place, cards, fork, greedy[fork]))
        elif (
            cost_of(move) > cost_of(greedy[place])
            and all(win[place] == move for win in lines)
            and len(boards[place].moves()) >= FEWEST_PAYMENTS
        ):
            kept = cards_of(greedy[place]) & ~cards_of(move)
            points.setdefault("one right discard", Point(place, kept, place, greedy[place]))
    return points


def _of_turn(
    board: Board, after: Board, move: int, greedy: int, later: list[tuple[int, int]]
) -> Iterator[tuple[str, int]]:
    """`later` has each later play's cards, with the number of enemies that it faces."""
    cards, seat = cards_of(move), board.seat
    played_later = against_others = 0
    for enemies, mask in later:
        played_later |= mask
        against_others |= mask if enemies < board.enemies else 0
    dug = sum(after.hands) & ~sum(board.hands) & played_later
    kills, could_kill = after.enemies < board.enemies, hit_of(board, greedy) == health_of(board)
    is_quiet = hit_of(board, move) < hit_of(board, greedy)
    shields = not kills and after.attack < board.attack
    # Without the shield, the cards that the line can spare would not cover the attack.
    needs_shield = shields and worth(from_mask(after.hands[seat] & ~played_later)) < board.attack
    ace = cards & ACES & ~board.blocked if cards & ~ACES else 0
    ace_works = ace & CLUBS or (ace & DIAMONDS and dug) or (ace & SPADES and needs_shield)
    found = {
        "ace pair": ace if ace_works and not cards & ~ace & _suit_of(ace) else 0,
        "combo": cards if cards.bit_count() > 1 and not cards & ACES else 0,
        "declined kill": cards_of(greedy) if could_kill and not kills else 0,
        "immunity": cards & board.blocked & ~HEARTS if is_quiet else 0,
        "jester": cards if decode(move).next_seat else 0,
        "overkill": cards_of(greedy) & ~cards if kills and cost_of(move) > cost_of(greedy) else 0,
        "quiet draw": dug if is_quiet and not could_kill else 0,
        "royal recruit": played_later & 1 << board.castle[0] if kills else 0,
        "saved card": cards_of(greedy) & ~cards & against_others
        if is_quiet and not could_kill
        else 0,
        "shield": cards & SPADES if is_quiet and needs_shield else 0,
    }
    yield from ((theme, about) for theme, about in found.items() if about)
    if not cards:
        yield "yield", 0


def _suit_of(card: int) -> int:
    return CLUBS << (card.bit_length() - 1) % 4
