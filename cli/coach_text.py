"""Hints and reviews, as lines for a person."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..engine.game import Game, rules_for
from ..solver.analysis.hint import Hint
from .text import wrapped

if TYPE_CHECKING:
    from ..solver.coach.hint import FairHint
    from ..solver.coach.review import FairReview

_MOST_SHOWN = 200


def every_move_lines(game: Game[Any], found: "Hint[Any] | FairHint") -> Iterator[str]:
    """The table of `hint --all`."""
    if isinstance(found, Hint):
        rules, rows = rules_for(game), []
        for rated in found.moves[:_MOST_SHOWN]:
            medal = None if rated.flips is None else rules.medal(game.state, rated.flips)
            rows.append((rated.move, f"{rated.verdict}{f' with {medal}' if medal else ''}"))
    else:
        shows_gold = any(rated.gold_chance for rated in found.moves)
        rows = [
            (rated.move, _chances(rated.gold_chance if shows_gold else None, rated.win_chance))
            for rated in found.moves[:_MOST_SHOWN]
        ]
    if rows:
        yield ""
        width = max(len(move) for move, _ in rows)
        yield from (f"  {move:<{width}}  {rating}" for move, rating in rows)
    if more := len(found.moves) - len(rows):
        yield f"  ... and {more:,} more; --json lists them all."


def short_chances(found: object) -> str:
    """For after a move, if the hint has chances."""
    win, gold = getattr(found, "win_chance", None), getattr(found, "gold_chance", None)
    return "" if win is None else f" ({' '.join(_chances(gold or None, win).split())})"


def fair_review_lines(found: "FairReview") -> Iterator[str]:
    from ..solver.coach.odds import points

    yield from wrapped(found.summary)
    if not found.moves:
        yield "There are no moves to review; list them under 'moves:', or give --moves."
        return
    yield from ("", "The moves that cost most:") if found.mistakes else ()
    for number in found.mistakes:
        step = found.moves[number - 1]
        measure = "winning" if step.measure == "win" else step.measure
        yield f"{number:>4}. {step.move} cost {points(step.cost)} of {measure}."
        yield from wrapped(f"      {step.why}", indent=6)
    yield from ("", "The luck that mattered most:") if found.luck.swings else ()
    for swing in found.luck.swings:
        source = {"draws": "the draw", "heals": "the heal", "enemies": "the next enemy"}
        change = f"{'gave' if swing.change > 0 else 'took'} {points(swing.change)}"
        yield f"{swing.number:>4}. {swing.move}: {source[swing.source]} {change}."
    yield from ("", "The chances with each move, before its luck:")
    width = max(len(step.move) for step in found.moves)
    for number, step in enumerate(found.moves, 1):
        won = step.win_chance
        chances = "unseen hand" if won is None else _chances(step.gold_chance, won)
        better = f"  better: {step.better}" if step.better else ""
        rough = "" if step.judged or won is None else "  (cut short)"
        yield f"{number:>4}. {step.move:<{width}}  {chances}{better}{rough}"


def _chances(gold: float | None, win: float) -> str:
    return f"win {_share(win)}" if gold is None else f"gold {_share(gold)}  win {_share(win)}"


def _share(chance: float) -> str:
    """Only a certainty is shown as one."""
    return ">99%" if 0.995 <= chance < 1 else " <1%" if 0 < chance <= 0.005 else f"{chance:4.0%}"
