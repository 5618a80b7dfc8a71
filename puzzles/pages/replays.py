"""Pages that step through a solution or a reviewed game."""

from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from ...engine.base import BaseState
from ...engine.game import Game, assumption_of, positions_of, rules_for
from ...engine.official.html import card_html
from ...engine.text import counted
from ...solver.solution import Solution, Verdict
from .boards import board_html
from .rendering import render
from .scenes import table_facts
from .steps import reviewed_steps, steps_of

if TYPE_CHECKING:
    from ...solver.analysis.review import Review
    from ...solver.coach.review import FairReview


def solution_page(
    game: Game[Any], solution: Solution[Any], turns: int | None = None, defeat: int | None = None
) -> str:
    """`solution` is that of the position after the game's moves, under `turns` and `defeat`."""
    outcome = _outcome(game, solution, turns, defeat)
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


def _outcome(
    game: Game[Any], solution: Solution[Any], turns: int | None, defeat: int | None
) -> str:
    within = "" if turns is None else f" within {counted(turns, 'turn')}"
    aim = f"Here a win is to defeat {counted(defeat, 'enemy', 'enemies')}. " if defeat else ""
    if solution.verdict is Verdict.WINNABLE:
        medal = None if defeat else rules_for(game).medal(game.state, solution.flips)
        cost = f"{counted(solution.turns, 'turn')}{f', for {medal}' if medal else ''}"
        proof = f"No line{within} is better." if solution.optimal else "A better line may exist."
        return f"{aim}Winnable in {cost}. {proof}"
    if solution.verdict is Verdict.UNWINNABLE:
        known, caveat = f"Unwinnable{within}.", rules_for(game).shuffle_caveat(game.state)
    else:
        known = f"Undecided at the limit{within and f' whether it can be won{within}'}."
        caveat = ""
    wanted = defeat or game.state.enemies
    best = f"The best line found defeats {solution.defeated} of {wanted}."
    return f"{aim}{known} {best} {caveat}".strip()
