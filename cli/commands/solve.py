"""`regicide solve`."""

from collections.abc import Iterator
from threading import Event
from typing import Any

import click

from ...api import commands
from ...engine.formats.files import write_atomically
from ...engine.game import Game
from ...solver.adversarial.protocol import has_opponent
from ...solver.limit import Limit
from ...solver.solution import Solution
from ..arguments import (
    REPLACED_FILE,
    flags,
    game_input,
    limits,
    solve_nodes,
)
from ..command import Reply, command, interruptible
from ..progress import is_watched, status_line
from ..solution_text import graph_lines, progress_text, solution_lines
from ..text import position_lines


@command(
    examples="""
    regicide solve --seed 42
    regicide solve --seed 42 --players 3 --goal win --json
    regicide solve game.txt --heals unknown --goal win
    regicide solve --seed 190 --jesters 0 --prove --threads 2
    regicide solve endgame.json --turns 5 --count 2
    """
)
@flags(commands.solve)
@click.option("--html", type=REPLACED_FILE, help="Write a page that steps through the line.")
@click.option(
    "--graph",
    type=REPLACED_FILE,
    help="Write the optimal lines of an endgame, or all wins within --turns, as .graphml or .dot.",
)
@limits(solve_nodes)
@game_input
def solve(
    game: Game[Any], limit: Limit, html: str | None, graph: str | None, **asked: Any
) -> Reply:
    """Say whether a game can be won, and give the best line.

    GAME is a game file, or - for standard input. Ctrl-C prints the best answer so far.
    """
    state, turns, defeat = game.state, asked["turns"], asked["defeat"]
    if defeat is not None and graph is not None:
        raise click.UsageError("--graph holds wins of the whole game; leave out --defeat")
    any_shuffle = asked["heals"] == "unknown"
    if any_shuffle and (graph or html):
        raise click.UsageError("--graph and --html show one shuffle; leave out --heals unknown")
    if graph is not None:
        from ...solver.graph.formats import is_dot_file

        is_dot_file(graph)
    with interruptible() as stop, status_line() as show:
        shows_progress = is_watched() and not has_opponent(state)
        progress = (lambda best: show(progress_text(best))) if shows_progress else None
        solution = commands.solve(game, limit, stop, progress, **asked)
        wins = None if graph is None else _saved_graph(graph, state, limit, turns, stop)
    if not isinstance(solution, Solution):
        from ..value_text import value_lines

        heading = *position_lines(game), ""
        return Reply(solution.to_dict(), lambda: (*heading, *value_lines(game, solution)))
    if html is not None:
        from ...puzzles.pages.replays import solution_page

        write_atomically(html, solution_page(game, solution, turns, defeat))

    def text() -> Iterator[str]:
        yield from position_lines(game, any_shuffle)
        yield ""
        yield from solution_lines(game, solution, turns, defeat, stopped=stop.is_set())
        yield from graph_lines(wins) if wins else ()

    return Reply({**solution.to_dict(), **({"graph": wins} if wins else {})}, text)


def _saved_graph(
    path: str, state: Any, limit: Limit, turns: int | None, stop: Event
) -> dict[str, Any] | None:
    from ...solver.graph.all_wins import win_graph
    from ...solver.graph.win_graph import GraphLimitError

    try:
        graph = win_graph(state, limit, turns=turns, stop=stop)
    except GraphLimitError:
        if stop.is_set():
            return None  # The solution is still worth printing.
        raise
    graph.save(path)
    return graph.to_dict()
