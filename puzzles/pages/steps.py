"""The steps of a replay: each move beside the position that it is made in, with any verdict."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...engine.base import BaseMove, BaseState
from ...engine.game import Game, positions_of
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
    steps, is_fair = steps_of(positions_of(game)[0], game.moves), "costliest_move" in review
    for step, judged in zip(steps, review["moves"], strict=False):
        step |= _fair_marks(judged) if is_fair else _open_marks(judged)
    if is_fair:
        summary = ["Each move is judged by what its seat could see."]
        summary += [f"Move {review['costliest_move']} cost the most."] * bool(
            review["costliest_move"]
        )
    else:
        summary = [f"At the start: {_prospect(review)}."]
        summary += [f"Move {n} {s['cost']}." for n, s in enumerate(steps, 1) if "cost" in s]
    if game.moves and not any("cost" in step for step in steps):
        summary.append("No mistake was found.")
    return " ".join(summary), steps


def _open_marks(judged: Mapping[str, Any]) -> dict[str, Any]:
    note = f"After it: {_prospect(judged)}."
    if not (lost := judged.get("lost")):
        return {"note": note}
    cost = f"lost {'the game' if lost == 'win' else lost}"
    return {"note": f"{judged['why']} {note}", "cost": cost, "better": judged["better"]}


def _fair_marks(judged: Mapping[str, Any]) -> dict[str, Any]:
    if judged["win_chance"] is None:
        return {}
    note = f"Chance of a win: {judged['win_chance']:.0%}."
    if not judged["better"]:
        return {"note": note}
    cost = f"cost {100 * (judged['best_chance'] - judged['win_chance']):.0f} points"
    return {"note": note, "cost": cost, "better": judged["better"]}


def _prospect(judged: Mapping[str, Any]) -> str:
    return f"{judged['verdict']}{f' with {medal}' if (medal := judged.get('medal')) else ''}"
