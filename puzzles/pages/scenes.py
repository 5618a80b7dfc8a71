"""A scene: a position with all that a page needs to offer its moves, so that no page has rules."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, TypedDict

from ...engine.base import Status
from ...engine.cards import Card, Suit
from ...engine.move_data import MoveData, move_data
from ...engine.official.diagram import Diagram, diagram_of
from ...engine.official.effects import effects_of, preview
from ...engine.official.illegal import why_illegal
from ...engine.official.moves import Move, MoveKind, make_move
from ...engine.official.options import Options, Yielding
from ...engine.official.state import State, Step, board_of
from ...engine.refusals import Reason
from ...engine.text import capitalized

if TYPE_CHECKING:
    from ...engine.hidden.view import View


class LegalMove(MoveData):
    preview: str


class Refusal(TypedDict):
    code: str
    text: str


class RefusedPick(Refusal):
    cards: list[Card]
    """It applies to any pick that holds these."""


class Scene(TypedDict):
    diagram: Diagram
    status: Status
    step: Step
    seat: int
    """The one to move."""
    players: int
    owed: int
    blocked: Suit | None
    hand_size: int
    flips: int
    """Those that are left."""
    hand: list[Card]
    values: list[int]
    cardless: list[Literal[MoveKind.YIELD, MoveKind.FLIP]]
    """The moves without cards that this table has, legal now or not."""
    legal: list[LegalMove]
    no_play: list[RefusedPick]
    """The first that applies says why a pick is no play."""
    no_yield: Refusal | None


class TableFacts(TypedDict):
    """A table in words."""

    players: str
    rules: str
    options: list[str]


def scene_of(seen: "State | View", own: int | None = None) -> Scene:
    """For the player in the `own` seat, by default the one to move. A view tells nothing hidden."""
    state = seen if isinstance(seen, State) else seen.sample(0)
    options, own = state.options, own or state.seat
    moves, hand = state.legal_moves() if own == state.seat else (), state.hands[own - 1]
    cardless, yielding = cardless_at(options), make_move(MoveKind.YIELD)
    may_not_yield = moves and MoveKind.YIELD in cardless and yielding not in moves
    return {
        "diagram": diagram_of(seen, own),
        "status": seen.status,
        "step": state.step,
        "seat": state.seat,
        "players": options.players,
        "owed": state.attack if state.step is Step.PAY else 0,
        "blocked": state.enemy.suit if state.enemy and state.immune else None,
        "hand_size": options.hand_size,
        "flips": state.flips_left,
        "hand": list(hand),
        "values": [card.value for card in hand],
        "cardless": cardless,
        "legal": [{**move_data(move), "preview": _preview(state, move)} for move in moves],
        "no_play": _refused_picks(state, moves),
        "no_yield": _against(state, yielding) if may_not_yield else None,
    }


def cardless_at(options: Options) -> list[Literal[MoveKind.YIELD, MoveKind.FLIP]]:
    cardless: list[Literal[MoveKind.YIELD, MoveKind.FLIP]] = []
    if options.yielding is not Yielding.NEVER and (
        options.players > 1 or options.yielding is not Yielding.STANDARD
    ):
        cardless.append(MoveKind.YIELD)
    if options.flips:
        cardless.append(MoveKind.FLIP)
    return cardless


def as_refusal(reason: Reason) -> Refusal:
    return {"code": reason.code, "text": f"{capitalized(reason.text)}."}


def named_facts(rules: str, table: Mapping[str, object]) -> TableFacts:
    return {
        "players": "solo" if table["players"] == 1 else f"{table['players']} players",
        "rules": f"{rules} rules",
        "options": [
            name.replace("_", " ") + ("" if value is True else f" {value}")
            for name, value in table.items()
            if name != "players"
        ],
    }


def table_facts(rules: str, table: Mapping[str, object]) -> list[str]:
    facts = named_facts(rules, table)
    return [facts["players"], facts["rules"], *facts["options"]]


def _preview(state: State, move: Move) -> str:
    """There can be a thousand payments, and a page adds up their cards itself."""
    return preview(effects_of(state, move)) if move.kind is MoveKind.PLAY else ""


def _against(state: State, move: Move) -> Refusal:
    return as_refusal(why_illegal(board_of(state), state.options, move))


def _refused_picks(state: State, moves: tuple[Move, ...]) -> list[RefusedPick]:
    """The smallest picks that are no play. Those with the commonest reason come last, as one."""
    plays = {frozenset(move.cards) for move in moves if move.kind is MoveKind.PLAY}
    grown: set[frozenset[Card]] = {play | {card} for play in plays for card in state.hand} - plays
    smallest = (pick for pick in grown if all(pick - {card} in plays for card in pick))
    picks = sorted(make_move(MoveKind.PLAY, pick) for pick in smallest)
    refused: list[RefusedPick] = [{**_against(state, it), "cards": list(it.cards)} for it in picks]
    if not refused:
        return []
    [(usual, _)] = Counter(it["code"] for it in refused).most_common(1)
    example = next(it for it in refused if it["code"] == usual)
    return [*(it for it in refused if it["code"] != usual), {**example, "cards": []}]
