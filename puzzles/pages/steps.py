"""The steps of a replay: each move beside the position that it is made in, with any verdict."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict

from ...engine.base import BaseMove, BaseState
from ...engine.game import Game, positions_of
from ...engine.move_data import MoveData, move_data
from ...engine.official.diagram import Diagram
from ...engine.text import percent, with_medal
from ...engine.variants import rule_set
from ...solver.analysis.explanation import loss_text
from ...solver.coach.wording import points_of, swing_text
from .diagrams import any_diagram


class Mistake(TypedDict):
    cost: str
    """Such as "lost gold"."""
    weight: float
    """Those with more are listed first."""
    better: MoveData | None
    why: str
    kind: str | None
    """The code of the rule of thumb that it broke."""


class Chance(TypedDict):
    """After a move, of the best that was in reach: `gold`, `silver` or `win`."""

    aim: str
    value: float


class ReplayStep(TypedDict):
    """The last has only a diagram."""

    diagram: Diagram
    made: NotRequired[MoveData]
    says: NotRequired[str]
    note: NotRequired[str]
    mistake: NotRequired[Mistake]
    chance: NotRequired[Chance]


class Replay(TypedDict):
    summary: str
    steps: list[ReplayStep]


def steps_of(state: BaseState, line: Sequence[BaseMove]) -> list[ReplayStep]:
    """A step for each move, and a last one for the end."""
    rules, steps = rule_set(state.rules), list[ReplayStep]()
    for move in line:
        says = "" if rules.hides_cards(state) else f"{rules.narrate(state, move)}."
        steps.append({"diagram": any_diagram(state), "made": move_data(move), "says": says})
        state = state.apply(move)
    return [*steps, {"diagram": any_diagram(state)}]


def reviewed(game: Game[Any], review: Mapping[str, Any]) -> Replay:
    """`review` is the JSON of an open or a fair review."""
    positions, is_fair = positions_of(game), "luck" in review
    steps = steps_of(positions[0], game.moves)
    for step, position, judged in zip(steps, positions, review["moves"], strict=False):
        better = move_data(position.parse_move(judged["better"])) if judged.get("better") else None
        (_mark_fair if is_fair else _mark_open)(step, judged, better)
    for swing in review["luck"]["swings"] if is_fair else ():
        step, luck = (
            steps[swing["number"] - 1],
            swing_text(swing["source"], swing["change"], swing["measure"]),
        )
        step["note"] = f"{step.get('note', '')} Luck: {luck}.".strip()
    for place, point in enumerate(reversed(review.get("turning_points", ())), 1):
        mistake = steps[point["number"] - 1].get("mistake")
        if mistake and point["cause"] == "mistake":
            mistake["weight"], mistake["cost"] = 1 + place, loss_text(point["measure"])
    return {"summary": review["summary"], "steps": steps}


def _mark_open(step: ReplayStep, judged: Mapping[str, Any], better: MoveData | None) -> None:
    step["note"] = f"After it: {with_medal(judged['verdict'], judged['medal'])}."
    if lost := judged.get("lost"):
        why = judged["why"] or ""
        step["mistake"] = {
            "cost": loss_text(lost),
            "weight": 0,
            "better": better,
            "why": why,
            "kind": judged["kind"],
        }


def _mark_fair(step: ReplayStep, judged: Mapping[str, Any], better: MoveData | None) -> None:
    if judged["win_chance"] is None:
        step["note"] = "Not judged: this hand was not seen."
        return
    aim = judged["aim"]
    step["chance"] = {"aim": aim, "value": judged[f"{aim}_chance"]}
    medal = f"; of {aim}: {percent(step['chance']['value'])}" * (aim != "win")
    step["note"] = f"Chance of a win: {percent(judged['win_chance'])}{medal}."
    if better:
        cost = f"cost {points_of(judged['cost'], judged['measure'])}"
        why = f"This {cost}. {judged['why']}"
        step["mistake"] = {
            "cost": cost,
            "weight": judged["cost"],
            "better": better,
            "why": why,
            "kind": judged["kind"],
        }
