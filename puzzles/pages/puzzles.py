"""The pages of daily puzzles, and their index."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from ...engine.game import rules_for
from ...engine.official.state import State, Step
from ..edition1.endgames import winning_lines
from ..puzzle import Puzzle
from ..series import Series, checked_text
from .rendering import frame_of, render, render_board, steps_of, table_facts


def puzzle_page(puzzle: Puzzle, line: bool, title: str | None) -> str:
    state, rules = puzzle.game.state, rules_for(puzzle.game)
    table = rules.table_of(state)
    title = _title(title, puzzle.kind)
    values = {
        "puzzle": puzzle,
        "series": puzzle.series,
        "title": title,
        "subtitle": puzzle.date.isoformat(),
        "facts": table_facts(rules.name, table),
        "summary": puzzle.task,
        "steps": steps_of(state, puzzle.line) if line else [],
    }
    if puzzle.turns is None:
        return render_board("deal.html", state, command=_command(puzzle, table), **values)
    headline = f"{title} {puzzle.date} {'★' * puzzle.difficulty:☆<5}"
    return render_board("endgame.html", state, nodes=_nodes(puzzle), headline=headline, **values)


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


def _command(puzzle: Puzzle, table: Mapping[str, object]) -> str:
    words = ["regicide play --rules", puzzle.game.rules, f"--seed {puzzle.game.seed}"]
    for name, value in table.items():
        words.append(f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}"))
    return " ".join(words)


def _nodes(puzzle: Puzzle) -> list[dict[str, Any]]:
    """Every position on a winning line, the start first. Its first move that holds is the hint."""
    start, rules = puzzle.game.state, rules_for(puzzle.game)
    numbers = {(start, puzzle.par): 0}
    nodes = [_node(start, puzzle.par)]
    for line in (puzzle.line, *winning_lines(start, puzzle.par)):
        state, turns = start, puzzle.par
        for move in map(start.parse_move, line):
            holds, says = nodes[numbers[state, turns]]["holds"], rules.narrate(state, move)
            state, turns = state.apply(move), turns - move.is_turn
            if (state, turns) not in numbers:
                numbers[state, turns] = len(nodes)
                nodes.append(_node(state, turns))
            holds[move] = {"to": numbers[state, turns], "says": says}
    return nodes


def _node(state: State, turns: int) -> dict[str, Any]:
    paying = state.step is Step.PAY
    seat = "" if state.players == 1 else f"Seat {state.seat}: "
    task = f"Pay {state.attack}" if paying else "Make a play"
    return {
        "frame": frame_of(state),
        "task": "payment" if paying else "play",
        "prompt": f"{seat}{task}. Turns left: {turns}." if state.enemies else "Solved!",
        "legal": state.legal_moves(),
        "holds": {},
    }
