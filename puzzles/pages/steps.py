"""The steps of a replay: each move beside the position that it is made in, with any verdict."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.base import BaseMove, BaseState
from ...engine.game import Game, positions_of
from ...engine.text import counted
from ...engine.variants import rule_set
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
    if is_fair:
        for swing in review["luck"]["swings"]:
            step, change = steps[swing["number"] - 1], swing["change"]
            luck = f"Luck: the {swing['source']} {'gave' if change > 0 else 'took'}"
            step["note"] = f"{step.get('note', '')} {luck} {_points(abs(change))}.".strip()
        return review["summary"], steps
    blamed = [f"Move {n} {step['cost']}." for n, step in enumerate(steps, 1) if "cost" in step]
    if not review["complete"]:
        blamed.append("The search reached its limits, so it may have missed a mistake.")
    clean = ["No move lost the game or a medal."] * bool(game.moves)
    return " ".join([f"At the start: {_prospect(review)}.", *(blamed or clean)]), steps


def _open_marks(judged: Mapping[str, Any]) -> dict[str, Any]:
    note = f"After it: {_prospect(judged)}."
    if not (lost := judged.get("lost")):
        return {"note": note}
    cost = f"lost {'the game' if lost == 'win' else lost}"
    return {"note": note, "cost": cost, "better": judged["better"], "why": judged["why"]}


def _fair_marks(judged: Mapping[str, Any]) -> dict[str, Any]:
    if judged["win_chance"] is None:
        return {"note": "Not judged: this hand was not seen."}
    gold = "" if judged["gold_chance"] is None else f"; of gold: {_share(judged['gold_chance'])}"
    marks = {"note": f"Chance of a win: {_share(judged['win_chance'])}{gold}."}
    if not judged["better"]:
        return marks
    measure = "winning" if judged["measure"] == "win" else judged["measure"]
    cost = f"cost {_points(judged['cost'])} of {measure}"
    why = f"This {cost}. {judged['why']}"
    return marks | {"cost": cost, "weight": judged["cost"], "better": judged["better"], "why": why}


def _share(chance: float) -> str:
    """An estimate is never rounded up to a certainty."""
    return "over 99%" if chance > 0.99 else f"{chance:.0%}"


def _points(chance: float) -> str:
    return counted(round(100 * chance), "point")


def _prospect(judged: Mapping[str, Any]) -> str:
    return f"{judged['verdict']}{f' with {medal}' if (medal := judged.get('medal')) else ''}"
