"""A position of the official rules, or a seat's view of one, as lines for a person."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..base import Status
from .state import State, Step

if TYPE_CHECKING:
    from ..hidden.view import View

_UNSEEN_RUN = re.compile(r"\?(?: \?)+")


def describe(position: "State | View") -> list[str]:
    solo = position.players == 1
    rows = [("Enemy", _enemy(position))] if position.enemies else []
    rows += [
        ("Hand" if solo else f"Hand {seat}", cards_text(hand) or "empty")
        for seat, hand in enumerate(position.hands, 1)
    ]
    rows += [
        ("Table", pile_text(position.table)),
        ("Tavern", pile_text(position.tavern)),
        ("Castle", pile_text(position.castle[1:])),
        ("Discard", pile_text(position.discard)),
    ]
    if solo:
        rows.append(("Flips", f"{position.flips_left} left of {position.options.flips}"))
    if position.yielded:
        rows.append(("Yielded", ", ".join(f"seat {seat}" for seat in position.yielded)))
    if position.status is Status.PLAYING:
        task = f"pay {position.attack}" if position.step is Step.PAY else "play"
        seat = position.seat if isinstance(position, State) else position.to_move
        rows.append(("Next", task if solo else f"seat {seat} to {task}"))
    return labelled(rows)


def labelled(rows: Sequence[tuple[str, str]]) -> list[str]:
    return [f"{label:<9}{text}" for label, text in rows]


def cards_text(cards: Sequence[str | None]) -> str:
    """As a game file has them: None is `?`, and a run of three is `?x3`."""
    text = " ".join(card or "?" for card in cards)
    return _UNSEEN_RUN.sub(lambda run: f"?x{run[0].count('?')}", text)


def pile_text(cards: Sequence[str | None]) -> str:
    count = f" ({len(cards)})" if any(cards) else ""
    return cards_text(cards) + count if cards else "empty"


def _enemy(position: "State | View") -> str:
    enemy, left = position.enemy, position.health
    name = f"{enemy} ({enemy.name})" if enemy else "?"
    health = f"{left} of {left + position.damage}" if position.damage else left
    shield = f", shield {position.shield}" if position.shield else ""
    immunity = "" if position.immune else ", no longer immune"
    return f"{name}: health {health}, attack {position.attack}{shield}{immunity}"
