"""What a move does and what a search proved, in a player's words."""

from collections.abc import Iterator
from typing import Any

from ...engine.game import Game, rules_for
from ...engine.text import counted, percent
from ..interface import Solver
from ..solution import Bounds, Solution, Verdict

_SAMPLED = ("unknown", Verdict.UNKNOWN)


def what_it_does(solver: Solver, state: Any, move: Any) -> str:
    """A phrase that starts with a verb; empty for a user's own game."""
    return solver.rules.explain(state, move) if solver.rules else ""


def medal_of(solver: Solver, state: Any, flips: int) -> str | None:
    return solver.rules.medal(state, flips) if solver.rules else None


def caveat_of(solver: Solver, state: Any) -> str:
    return solver.rules.shuffle_caveat(state) if solver.rules else ""


def loss_text(lost: str) -> str:
    """Of `ReviewedMove.lost`."""
    return f"lost {'the game' if lost == 'win' else lost}"


def outlook(solver: Solver, state: Any, solution: Solution[Any]) -> str:
    """What is known of the game, given that the first move of the line is made."""
    if solution.verdict is Verdict.WINNABLE:
        return f"{_the_win(solver, state, solution)} {_the_flips(solver, state, solution)}".strip()
    if solution.verdict is Verdict.UNWINNABLE:
        said = f"No line wins from here. {caveat_of(solver, state)}".strip()
    else:
        said = "The search reached its limits, so it is unknown whether any line wins from here."
    if not solver.rules:
        return said
    if not solution.defeated:
        return f"{said} No more enemies can be defeated." if solution.optimal else said
    enemies = counted(solution.defeated, "more enemy", "more enemies")
    most = "the most possible" if solution.optimal else "the most that the search found"
    return f"{said} This move goes on to defeat {enemies}, {most}."


def findings(
    game: Game[Any],
    solution: Solution[Any],
    most_turns: int | None,
    defeat: int | None,
    cause: str = "reached its limit",
) -> Iterator[str]:
    """The verdict after a game's moves, and what is proved, in sentences.

    `cause` is why a search with no verdict ended.
    """
    within = "" if most_turns is None else f" within {counted(most_turns, 'turn')}"
    if defeat is not None:
        yield f"Here a win is to defeat {counted(defeat, 'enemy', 'enemies')}."
    wanted = counted(defeat or game.state.enemies, "enemy", "enemies")
    defeats = f"defeats {solution.defeated} of {wanted}"
    if solution.heals == "unknown":
        within += ", however the heals fall" * (solution.verdict is Verdict.UNWINNABLE)
    if solution.at_least is not None:
        medal = rules_for(game).medal(game.state, solution.flips)
        earned = f", with {medal}," if medal and not defeat else ""
        yield f"Verdict: winnable{earned} in {cost_of(solution)}."
        yield _proof(solution, solution.at_least, within, has_flips=medal is not None)
        if not solution.heal_proof:
            yield "The line draws healed cards, so it holds for this game's heal order only."
        elif solution.heals == "unknown":
            yield "The line uses no healed card, so it wins however the heals fall."
    elif solution.heals == "unknown":
        yield from _without_a_sure_win(solution, within, cause)
    elif solution.verdict is Verdict.UNWINNABLE:
        yield f"Verdict: unwinnable{within} (proved)."
        yield f"The best line {'' if solution.optimal else 'found '}{defeats}{within}."
        if solution.reshuffles is None and (caveat := rules_for(game).shuffle_caveat(game.state)):
            yield caveat
    else:
        yield f"Verdict: unknown. The search {cause}."
        yield f"The best line found {defeats}."
    if solution.lines is not None:
        rest = "there is no other" if solution.complete else "there may be more"
        yield f"Found {counted(len(solution.lines), 'winning line')}{within}; {rest}."
    if (tally := solution.reshuffles) and (solution.heals, solution.verdict) != _SAMPLED:
        yield (
            f"Under other heal orders: {tally.winnable:,} winnable, "
            f"{tally.unwinnable:,} unwinnable, {tally.unknown:,} unknown."
        )


def _without_a_sure_win(solution: Solution[Any], within: str, cause: str) -> Iterator[str]:
    if solution.verdict is Verdict.UNWINNABLE:
        yield f"Verdict: unwinnable{within} (proved)."
        return
    yield f"Verdict: unknown. Neither a win{within} nor a loss is proved for every shuffle."
    tally = solution.reshuffles
    if tally and tally.share is not None:
        low, high = map(percent, tally.interval)
        shuffles = counted(tally.winnable + tally.unwinnable, "sampled shuffle")
        yield (
            f"Of {shuffles}, {tally.winnable:,} can be won{within} by a player who knows the "
            f"shuffle: {percent(tally.share)} (95% interval {low} to {high})."
        )
    if tally and tally.unknown:
        yield f"{counted(tally.unknown, 'shuffle')} went undecided, since the search {cause}."


def cost_of(solution: Solution[Any]) -> str:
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


def _the_win(solver: Solver, state: Any, solution: Solution[Any]) -> str:
    if len(solution.line) == 1:
        return "That wins the game."
    turns = counted(solution.turns, "turn")
    if solution.at_least and solution.at_least.turns == solution.turns:
        as_cheap = " without more flips" if solver.flips_left(state) else ""
        return f"This move leads to a win in {turns}, and none is quicker{as_cheap}."
    if solver.rules:
        return f"This move leads to a win; the one found takes {turns}."
    return (
        f"This move leads to a win in {turns}. The search reached its limits before it proved "
        "that none is quicker, so hints may go round in circles."
    )


def _the_flips(solver: Solver, state: Any, solution: Solution[Any]) -> str:
    if not solver.flips_left(state) or not solution.at_least:
        return ""
    medal = medal_of(solver, state, solution.flips)
    if not solution.flips:
        return f"It needs no {'further ' * bool(state.flips)}flip, so it earns {medal}."
    needs = f"It needs {counted(solution.flips, 'flip')} from here, for {medal}"
    if solution.at_least.flips == solution.flips:
        return f"{needs}, and no win takes fewer."
    return f"{needs}; the search reached its limits, so it is unknown whether fewer would do."
