"""Pages that step through a solution or a reviewed game."""

from typing import Any

from regicide.engine._game import Game, assumption_of, rules_for
from regicide.puzzles._rendering import render_board, steps_of, table_facts
from regicide.solver._solution import Solution, Verdict


def solution_page(game: Game[Any], solution: Solution[Any]) -> str:
    """`solution` is that of the position after the game's moves."""
    steps = steps_of(game, solution.line)
    return _page(game, "Regicide solution", _outcome(game, solution), steps)


def _page(game: Game[Any], title: str, summary: str, steps: list[dict[str, str]]) -> str:
    rules = rules_for(game)
    return render_board(
        "replay.html",
        game.state,
        title=game.title or title,
        subtitle="" if game.seed is None else f"seed {game.seed}",
        facts=table_facts(rules.name, rules.table_of(game.start)),
        summary=f"{summary} {assumption_of(game)}".strip(),
        steps=steps,
    )


def _outcome(game: Game[Any], solution: Solution[Any]) -> str:
    if solution.verdict is Verdict.WINNABLE:
        medal = rules_for(game).medal(game.state, solution.flips)
        turns = f"{solution.turns} turn{'s' * (solution.turns != 1)}"
        proof = "No line is better." if solution.optimal else "A better line may exist."
        return f"Winnable in {turns}{f', for {medal}' if medal else ''}. {proof}"
    known = "Unwinnable." if solution.verdict is Verdict.UNWINNABLE else "Undecided at the limit."
    return f"{known} The best line found defeats {solution.defeated} of {game.state.enemies}."
