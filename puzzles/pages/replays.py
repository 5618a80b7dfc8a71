"""Pages that step through a solution or a reviewed game."""

from typing import TYPE_CHECKING, Any

from ...engine.game import Game, assumption_of, positions_of, rules_for
from ...solver.analysis.explanation import findings
from ...solver.solution import Solution
from .rendering import render
from .scenes import table_facts
from .steps import Replay, reviewed, steps_of

if TYPE_CHECKING:
    from ...solver.analysis.review import Review
    from ...solver.coach.fair_review import FairReview


def solution_page(
    game: Game[Any], solution: Solution[Any], turns: int | None = None, defeat: int | None = None
) -> str:
    """`solution` is that of the position after the game's moves, under `turns` and `defeat`."""
    outcome = " ".join(findings(game, solution, turns, defeat))
    steps = steps_of(game.state, solution.line)
    return _page(game, "Regicide solution", {"summary": outcome, "steps": steps})


def review_page(game: Game[Any], review: "Review[Any] | FairReview") -> str:
    return _page(game, "Regicide review", reviewed(game, review.to_dict()))


def _page(game: Game[Any], title: str, replay: Replay) -> str:
    summary = f"{replay['summary']} {assumption_of(game)}".strip()
    return render(
        "played.html",
        script="replay_page.js",
        title=game.title or title,
        subtitle="" if game.seed is None else f"seed {game.seed}",
        facts=table_facts(game.rules, rules_for(game).table_of(positions_of(game)[0])),
        official=game.rules == "official",
        task=summary,
        diagram=replay["steps"][0]["diagram"],
        data={**replay, "summary": summary},
    )
