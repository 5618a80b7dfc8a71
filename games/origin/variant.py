"""The rules of Origin Story, as files and commands see them."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...engine.base import BaseMove, Status
from ...engine.formats.fields import Fields
from ...engine.official.text import labelled, pile_text
from ...engine.variants import RuleSet
from .cards import NAMES, names_of
from .reading import POSITION_KEYS, dealt_layout, read_layout
from .round import Round

_REGICIDE_ONLY = "it is for games of Regicide; use show, verify, solve, hint or review"
_NO_PEEKING = "every card of the round is known"
_A_SCORE = "a round has a score to be sure of, not wins"


class OriginRules(RuleSet[Round]):
    name = "origin"
    position_keys = POSITION_KEYS
    pile_keys = ("trick", "deck", "discard")
    lacks = {  # noqa: RUF012
        **dict.fromkeys(("daily", "site", "play", "selfplay", "survey"), _REGICIDE_ONLY),
        **dict.fromkeys(("discard", "--payments"), "nothing is ever paid"),
        **dict.fromkeys(("--fair", "--reshuffles"), _NO_PEEKING),
        **dict.fromkeys(("--count", "--graph", "--goal win", "--goal medal"), _A_SCORE),
        "--defeat": "there are no enemies",
        "--turns": "a round always lasts until its last trick",
        "--html": "the pages draw only Regicide",
    }

    def _deal(self, seed: object, options: Mapping[str, Any]) -> Round:
        return dealt_layout(seed, options).round()

    def read(self, fields: Fields, options: Mapping[str, Any]) -> Round:
        return read_layout(fields, options).round()

    def table_of(self, state: Round) -> dict[str, object]:
        return (state.written or state.layout).options()

    def written(self, state: Round) -> dict[str, object]:
        return (state.written or state.layout).to_dict()

    def describe(self, state: Round) -> list[str]:
        rows = [
            (f"Hand {seat + 1}", (" ".join(hand) or "empty") + _role(state, seat))
            for seat, hand in enumerate(state.hands)
        ]
        if state.table.players == 1:
            rows.append(("Deck", pile_text(names_of(state.stock.deck))))
            rows.append(("Discard", pile_text(names_of(state.stock.discard))))
        if state.trick:
            led = f"led by seat {state.layout.leader + 1}"
            rows.append(("Trick", f"{' '.join(names_of(state.trick))} ({led})"))
        rows.append(("Taken", f"{state.taken} by seat 1, the {state.table.alignment}"))
        if state.status is Status.PLAYING:
            rows.append(("Next", f"seat {state.seat} to play"))
        return labelled(rows)

    def stage(self, state: Round) -> str:
        left = len(state.rows[state.turn])
        return "The last trick" if left == 1 else f"{left} tricks left"

    def mover(self, state: Round) -> str:
        return f"seat {state.seat}: " if state.table.players > 1 else ""

    def narrate(self, state: Round, move: BaseMove) -> str:
        log: list[tuple[int, int]] = []
        state.after(state.parse_move(move).card, log)
        return "; ".join(_phrases(state, log[1:]))


ORIGIN = OriginRules()


def _role(state: Round, seat: int) -> str:
    if state.table.is_sidekick(seat):
        return f"  (the sidekick of seat {(seat + 1) % 4 + 1})"
    return "  (a Vancardian)" if state.table.players == 1 and seat else ""


def _phrases(state: Round, log: list[tuple[int, int]]) -> Iterator[str]:
    for seat, card in log:
        if card >= 0:
            yield f"seat {seat + 1} plays {NAMES[card]}"
        else:
            counts = ", for nobody" if state.table.is_sidekick(seat) else ""
            yield f"seat {seat + 1} takes the trick{counts}"
