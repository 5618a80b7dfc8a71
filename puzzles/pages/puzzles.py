"""The pages of daily puzzles, and their index."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ...engine.game import rules_for
from ..series import Series, checked_text
from .diagrams import any_diagram
from .endgames import endgame_data
from .rendering import render
from .scenes import table_facts
from .steps import steps_of

if TYPE_CHECKING:
    from ..puzzle import Puzzle


def puzzle_page(puzzle: "Puzzle", line: bool, title: str | None, index: str = "") -> str:
    """`index` is the address of the page that lists it, if one does."""
    state, rules = puzzle.game.state, rules_for(puzzle.game)
    table = rules.table_of(state)
    title, facts = _title(title, puzzle.kind), table_facts(rules.name, table)
    values: dict[str, Any] = {
        "difficulty": puzzle.difficulty,
        "series": puzzle.series,
        "index": index,
        "title": title,
        "subtitle": puzzle.date.isoformat(),
        "facts": facts,
        "task": puzzle.task,
        "diagram": any_diagram(state),
        "official": rules.name == "official",
    }
    if puzzle.turns is None:
        steps = steps_of(state, puzzle.line) if line else []
        shown = {"diagram": values["diagram"], "command": _command(puzzle, table)}
        data = {"summary": puzzle.task, "steps": steps, "puzzle": shown}
        return render("played.html", script="replay_page.js", data=data, **values)
    setting = {"title": title, "facts": facts, "solution": line}
    data = {"endgame": endgame_data(puzzle.to_dict(), puzzle.task), "setting": setting}
    return render("played.html", script="endgame_page.js", data=data, **values)


def index_page(series: Series, days: Sequence[datetime.date], title: str | None) -> str:
    graded = [(day, series.grade_on(day)) for day in sorted(days)]
    return render(
        "index.html",
        series=series.name,
        title=_title(title, series.kind),
        subtitle="",
        facts=[*table_facts(series.rules, series.table), f"edition {series.edition}"],
        months=groupby(graded, lambda entry: f"{entry[0]:%B} {entry[0].year}"),
    )


def _title(given: str | None, kind: str) -> str:
    return f"Regicide daily {kind}" if given is None else checked_text("title", given)


def _command(puzzle: "Puzzle", table: Mapping[str, object]) -> str:
    words = ["regicide play --rules", puzzle.game.rules, f"--seed {puzzle.game.seed}"]
    for name, value in table.items():
        words.append(f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}"))
    return " ".join(words)
