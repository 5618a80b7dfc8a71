"""Pages that step through a solution or a reviewed game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ...engine.base import BaseMove, BaseState
from ...engine.game import Game, assumption_of, positions_of, rules_for
from ...engine.text import counted
from ...solver.analysis.review import Review
from ...solver.solution import Solution, Verdict
from .rendering import render_board, steps_of, table_facts

if TYPE_CHECKING:
    from ...solver.analysis.fair_review import FairReview


def solution_page(
    game: Game[Any], solution: Solution[Any], turns: int | None = None, defeat: int | None = None
) -> str:
    """`solution` is that of the position after the game's moves, under `turns` and `defeat`."""
    outcome = _outcome(game, solution, turns, defeat)
    return _page(game, "Regicide solution", outcome, game.state, solution.line)


def review_page(game: Game[Any], review: "Review[Any] | FairReview") -> str:
    summary, notes = _open_notes(review) if isinstance(review, Review) else _fair_notes(review)
    return _page(game, "Regicide review", summary, positions_of(game)[0], game.moves, notes)


def _page(
    game: Game[Any],
    title: str,
    summary: str,
    start: BaseState,
    line: Sequence[BaseMove],
    notes: Sequence[str] = (),
) -> str:
    return render_board(
        "replay.html",
        start,
        title=game.title or title,
        subtitle="" if game.seed is None else f"seed {game.seed}",
        facts=table_facts(game.rules, rules_for(game).table_of(positions_of(game)[0])),
        summary=f"{summary} {assumption_of(game)}".strip(),
        steps=steps_of(start, line, notes),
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
        known = f"Unwinnable{within}."
    else:
        known = f"Undecided at the limit{within and f' whether it can be won{within}'}."
    wanted = defeat or game.state.enemies
    return f"{aim}{known} The best line found defeats {solution.defeated} of {wanted}."


def _open_notes(review: Review[Any]) -> tuple[str, list[str]]:
    summary, notes = [f"At the start: {_prospect(review.verdict, review.medal)}."], []
    for number, played in enumerate(review.moves, 1):
        note = f"Now {_prospect(played.verdict, played.medal)}."
        if played.lost:
            lost = "the game" if played.lost == "win" else played.lost
            summary.append(f"Move {number} lost {lost}.")
            note = f"✗ This lost {lost}. {note}"
        notes.append(f"{note} Better: {played.better}." if played.better else note)
    return " ".join(summary), notes


def _fair_notes(review: "FairReview") -> tuple[str, list[str]]:
    summary = "Each move is judged by what its seat could see."
    if review.costliest_move:
        summary += f" Move {review.costliest_move} cost the most."
    return summary, [
        ("" if played.win_chance is None else f"Chance of a win: {played.win_chance:.0%}.")
        + (f" Better: {played.better} ({played.best_chance:.0%})." if played.better else "")
        for played in review.moves
    ]


def _prospect(verdict: Verdict, medal: str | None) -> str:
    return f"{verdict} with {medal}" if medal else verdict
