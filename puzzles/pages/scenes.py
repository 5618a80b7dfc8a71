"""A scene: a position with all that a page needs to offer its moves, so that no page has rules."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ...engine.base import Status
from ...engine.cards import Card, worth
from ...engine.errors import IllegalMoveError
from ...engine.official.effects import effects_of
from ...engine.official.html import position_html
from ...engine.official.moves import Move, MoveKind, make_move
from ...engine.official.options import Yielding
from ...engine.official.state import State, Step
from ...engine.text import listed
from .boards import token

if TYPE_CHECKING:
    from ...engine.hidden.view import View


def scene_of(seen: "State | View", own: int | None = None) -> dict[str, Any]:
    """For the player in the `own` seat, by default the one to move. A view tells nothing hidden."""
    state = seen if isinstance(seen, State) else seen.sample(0)
    options, own = state.options, own or state.seat
    moves = state.legal_moves() if own == state.seat else ()
    cardless = {
        "yield": options.yielding is not Yielding.NEVER
        and (options.players > 1 or options.yielding is not Yielding.STANDARD),
        "flip": options.flips > 0,
    }
    return {
        "frame": position_html(seen, token, own),
        "status": seen.status.value,
        "step": state.step.value,
        "seat": state.seat,
        "players": options.players,
        "owed": state.attack if state.step is Step.PAY else 0,
        "blocked": state.enemy.suit if state.enemy and state.immune else None,
        "slots": options.hand_size,
        "flips": state.flips_left,
        "cardless": [move for move, offered in cardless.items() if offered],
        "legal": {str(move): preview(state, move) for move in moves},
        "refusals": _refusals(state, moves),
    }


def preview(state: State, move: Move) -> str:
    """What a play would do, in counts that give no hidden card away."""
    if move.kind is not MoveKind.PLAY:
        return ""
    if move.next_seat:
        return "Ends the enemy's immunity, and skips its attack."
    effects = effects_of(state, move)
    shielded = 0 if effects.blocked == "S" else effects.shielded
    counts = {"heals": len(effects.healed), "draws": sum(map(len, effects.drawn))}
    counts |= {"shields": shielded, "deals": effects.damage}
    done = listed([f"{verb} {count}" for verb, count in counts.items() if count]).capitalize()
    if effects.kill:
        return f"{done}: {'an exact kill' if effects.exact else 'a kill'}."
    return f"{done}; then pay {effects.owed or 'nothing'}."


def why_lost(state: State) -> str:
    """Of a position in which no move is legal."""
    who = "The hand" if state.players == 1 else f"The hand of seat {state.seat}"
    if state.step is Step.PAY:
        return f"{who} is worth {worth(state.hand)}, too little for the attack of {state.attack}."
    return f"{who} is empty, and no move is left."


def reason_against(state: State, move: str) -> str:
    """The engine's reason why a move is illegal, as a sentence; empty if it is legal."""
    try:
        state.apply(move)
    except IllegalMoveError as error:
        reason = str(error).partition("illegal: ")[2] or str(error)
        return f"{reason[0].upper()}{reason[1:]}."
    return ""


def table_facts(rules: str, table: Mapping[str, object]) -> list[str]:
    facts = ["solo" if table["players"] == 1 else f"{table['players']} players", f"{rules} rules"]
    for name, value in table.items():
        if name != "players":
            facts.append(name.replace("_", " ") + ("" if value is True else f" {value}"))
    return facts


def _refusals(state: State, moves: tuple[Move, ...]) -> dict[str, str]:
    """Why a pick is no play, by cards that it holds. The commonest reason is under no cards."""
    plays = {frozenset(move.cards) for move in moves if move.kind is MoveKind.PLAY}
    grown: set[frozenset[Card]] = {play | {card} for play in plays for card in state.hand} - plays
    smallest = (pick for pick in grown if all(pick - {card} in plays for card in pick))
    picks = sorted(make_move(MoveKind.PLAY, pick) for pick in smallest)
    reasons = {" ".join(pick.cards): reason_against(state, pick) for pick in picks}
    if moves and state.step is Step.PLAY and "yield" not in moves:
        reasons["yield"] = reason_against(state, "yield")
    if not picks or state.status is not Status.PLAYING:
        return reasons
    [(usual, _)] = Counter(reasons[" ".join(pick.cards)] for pick in picks).most_common(1)
    return {**{cards: reason for cards, reason in reasons.items() if reason != usual}, "": usual}
