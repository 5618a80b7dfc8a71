"""A solution in words: the verdict, what is proved about it, and the line."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..engine.game import Game, rules_for
from ..engine.text import counted
from ..solver.analysis.explanation import cost_of, findings
from ..solver.solution import Solution
from .text import line_of_play, wrapped


def progress_text(best: Solution[Any]) -> str:
    if best.at_least is None:
        return f"No win yet; the best line defeats {best.defeated}."
    least = best.at_least.turns
    bound = f"at least {counted(least, 'turn')}, a gap of {best.turns - least}"
    return f"Best so far: {cost_of(best)}; {bound}."


def solution_lines(
    game: Game[Any],
    solution: Solution[Any],
    most_turns: int | None,
    defeat: int | None,
    stopped: bool,
) -> Iterator[str]:
    rules = rules_for(game)
    cause = "was interrupted" if stopped else "reached its limit; raise --nodes or --time"
    for sentence in findings(game, solution, most_turns, defeat, cause):
        yield from wrapped(sentence)
    lines = solution.lines or (solution.line,)
    for number, line in enumerate(lines, 1):
        if len(lines) > 1:
            yield from ("", f"Line {number} of {len(lines)}")
        yield from line_of_play(rules, game.state, line)
    stats = solution.stats
    yield from ("", f"Looked at {counted(stats.nodes, 'position')} in {stats.seconds:.2f} s.")


def graph_lines(graph: Mapping[str, Any]) -> Iterator[str]:
    """Of what `WinGraph.to_dict` gives."""
    size = f"{counted(graph['positions'], 'position')} and {counted(graph['moves'], 'move')}"
    yield f"The graph has {counted(graph['lines'], 'winning line')}, over {size}."
    if graph["needed"]:
        yield from wrapped(f"Every one of them has: {'; '.join(graph['needed'])}.", indent=2)
