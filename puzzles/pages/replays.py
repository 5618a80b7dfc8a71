"""Pages that step through a solution or a reviewed game."""

from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from ...engine.base import BaseState
from ...engine.game import Game, assumption_of, positions_of, rules_for
from ...engine.official.html import card_html
from ...solver.analysis.explanation import findings
from ...solver.solution import Solution
from .boards import board_html
from .rendering import render
from .scenes import table_facts
from .steps import reviewed_steps, steps_of

if TYPE_CHECKING:
    from ...solver.analysis.review import Review
    from ...solver.coach.fair_review import FairReview


def solution_page(
    game: Game[Any], solution: Solution[Any], turns: int | None = None, defeat: int | None = None
) -> str:
    """`solution` is that of the position after the game's moves, under `turns` and `defeat`."""
    outcome = " ".join(findings(game, solution, turns, defeat))
    return _page(
        game, "Regicide solution", game.state, outcome, steps_of(game.state, solution.line)
    )


def review_page(game: Game[Any], review: "Review[Any] | FairReview") -> str:
    summary, steps = reviewed_steps(game, review.to_dict())
    return _page(game, "Regicide review", positions_of(game)[0], summary, steps)


def _page(
    game: Game[Any], title: str, start: BaseState, summary: str, steps: list[dict[str, Any]]
) -> str:
    return render(
        "replay.html",
        title=game.title or title,
        subtitle="" if game.seed is None else f"seed {game.seed}",
        facts=table_facts(game.rules, rules_for(game).table_of(positions_of(game)[0])),
        summary=f"{summary} {assumption_of(game)}".strip(),
        board=Markup(board_html(start, card_html)),
        official=game.rules == "official",
        steps=steps,
    )
