"""A solution in words: the verdict, what is proved about it, and the line."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..engine.game import Game, rules_for
from ..solver.solution import Bounds, Solution, Verdict
from .text import counted, line_of_play, wrapped


def progress_text(best: Solution[Any]) -> str:
    if best.at_least is None:
        return f"No win yet; the best line defeats {best.defeated}."
    least = best.at_least.turns
    bound = f"at least {counted(least, 'turn')}, a gap of {best.turns - least}"
    return f"Best so far: {_cost(best)}; {bound}."


def solution_lines(
    game: Game[Any],
    solution: Solution[Any],
    most_turns: int | None,
    defeat: int | None,
    stopped: bool,
) -> Iterator[str]:
    rules = rules_for(game)
    for sentence in _findings(game, solution, most_turns, defeat, stopped):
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


def _findings(
    game: Game[Any],
    solution: Solution[Any],
    most_turns: int | None,
    defeat: int | None,
    stopped: bool,
) -> Iterator[str]:
    within = "" if most_turns is None else f" within {counted(most_turns, 'turn')}"
    if defeat is not None:
        yield f"Here a win is to defeat {counted(defeat, 'enemy', 'enemies')}."
    defeats = f"defeats {solution.defeated} of {counted(game.state.enemies, 'enemy', 'enemies')}"
    if solution.at_least is not None:
        medal = rules_for(game).medal(game.state, solution.flips)
        earned = f", with {medal}," if medal and not defeat else ""
        yield f"Verdict: winnable{earned} in {_cost(solution)}."
        yield _proof(solution, solution.at_least, within, has_flips=medal is not None)
        if not solution.heal_proof:
            yield "The line draws healed cards, so it holds for this game's heal order only."
    elif solution.verdict is Verdict.UNWINNABLE:
        yield f"Verdict: unwinnable{within} (proved)."
        yield f"The best line {'' if solution.optimal else 'found '}{defeats}{within}."
        if solution.reshuffles is None:
            yield rules_for(game).shuffle_caveat(game.state)
    else:
        cause = "was interrupted" if stopped else "reached its limit; raise --nodes or --time"
        yield f"Verdict: unknown. The search {cause}."
        yield f"The best line found {defeats}."
    if solution.lines is not None:
        rest = "there is no other" if solution.complete else "there may be more"
        yield f"Found {counted(len(solution.lines), 'winning line')}{within}; {rest}."
    if tally := solution.reshuffles:
        yield (
            f"Under other heal orders: {tally.winnable:,} winnable, "
            f"{tally.unwinnable:,} unwinnable, {tally.unknown:,} unknown."
        )


def _cost(solution: Solution[Any]) -> str:
    flips = f" and {counted(solution.flips, 'flip')}" if solution.flips else ""
    return counted(solution.turns, "turn") + flips


def _proof(solution: Solution[Any], bounds: Bounds, within: str, has_flips: bool) -> str:
    """A longer win may use fewer flips, so with a limit on turns a claim about flips names it."""
    within = within if solution.flips else ""
    if solution.optimal:
        return f"The line is optimal{within} (proved)."
    turns = f"takes at least {counted(bounds.turns, 'turn')}"
    if bounds.flips < solution.flips:
        return f"A win with fewer flips is not ruled out. One with no more {turns}."
    if solution.flips:
        return f"No win{within} uses fewer flips. A shorter one may exist, but {turns}."
    return f"A shorter line may exist, but any win{' with no flip' * has_flips} {turns}."
