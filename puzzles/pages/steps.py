"""The steps of a replay: each move beside the position that it is made in, with any verdict."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.base import BaseMove, BaseState
from ...engine.game import Game, positions_of
from ...engine.text import percent, with_medal
from ...engine.variants import rule_set
from ...solver.analysis.explanation import loss_text
from ...solver.coach.wording import points_of, swing_text
from .boards import frame_of


def steps_of(state: BaseState, line: Sequence[BaseMove]) -> list[dict[str, Any]]:
    """A step for each move, and a last one for the end."""
    rules, steps = rule_set(state.rules), []
    for move in line:
        says = "" if rules.hides_cards(state) else f"{rules.narrate(state, move)}."
        steps.append({"frame": frame_of(state), "move": str(move), "says": says})
        state = state.apply(move)
    return [*steps, {"frame": frame_of(state)}]


def reviewed_steps(game: Game[Any], review: Mapping[str, Any]) -> tuple[str, list[dict[str, Any]]]:
    """A summary, and the game's steps with a `note`, and for a mistake its `cost` and `better`.

    `review` is the JSON of an open or a fair review.
    """
    steps, is_fair = steps_of(positions_of(game)[0], game.moves), "luck" in review
    for step, judged in zip(steps, review["moves"], strict=False):
        step |= _fair_marks(judged) if is_fair else _open_marks(judged)
    for swing in review["luck"]["swings"] if is_fair else ():
        step, luck = steps[swing["number"] - 1], swing_text(swing["source"], swing["change"])
        step["note"] = f"{step.get('note', '')} Luck: {luck}.".strip()
    return review["summary"], steps


def _open_marks(judged: Mapping[str, Any]) -> dict[str, Any]:
    note = f"After it: {with_medal(judged['verdict'], judged['medal'])}."
    if not (lost := judged.get("lost")):
        return {"note": note}
    cost = loss_text(lost)
    return {"note": note, "cost": cost, "better": judged["better"], "why": judged["why"]}


def _fair_marks(judged: Mapping[str, Any]) -> dict[str, Any]:
    if judged["win_chance"] is None:
        return {"note": "Not judged: this hand was not seen."}
    gold = f"; of gold: {percent(judged['gold_chance'])}" if judged["best_gold_chance"] else ""
    marks = {"note": f"Chance of a win: {percent(judged['win_chance'])}{gold}."}
    if not judged["better"]:
        return marks
    cost = f"cost {points_of(judged['cost'], judged['measure'])}"
    why = f"This {cost}. {judged['why']}"
    return marks | {"cost": cost, "weight": judged["cost"], "better": judged["better"], "why": why}
