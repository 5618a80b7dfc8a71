"""Hints and reviews, as lines for a person."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..engine.game import Game, rules_for
from ..engine.text import percent, with_medal
from ..solver.analysis.hint import Hint
from ..solver.coach.wording import points_of, swing_text
from .text import NO_MOVES, assumption_lines, wrapped

if TYPE_CHECKING:
    from ..solver.analysis.review import Review
    from ..solver.coach.fair_hint import FairHint
    from ..solver.coach.fair_review import FairReview

_MOST_SHOWN = 200


def every_move_lines(game: Game[Any], found: "Hint[Any] | FairHint") -> Iterator[str]:
    """The table of `hint --all`."""
    if isinstance(found, Hint):
        rules, rows = rules_for(game), []
        for rated in found.moves[:_MOST_SHOWN]:
            medal = None if rated.flips is None else rules.medal(game.state, rated.flips)
            rows.append((rated.move, with_medal(rated.verdict, medal)))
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


def open_review_lines(game: Game[Any], found: "Review[Any]") -> Iterator[str]:
    yield from wrapped(found.summary)
    yield "" if found.moves else NO_MOVES
    width = max((len(played.move) for played in found.moves), default=0)
    for number, played in enumerate(found.moves, 1):
        yield f"{number:>4}. {played.move:<{width}}  {with_medal(played.verdict, played.medal)}"
        yield from wrapped(f"      {played.why}", indent=6)
    yield from assumption_lines(game)


def fair_review_lines(found: "FairReview") -> Iterator[str]:
    yield from wrapped(found.summary)
    if not found.moves:
        yield NO_MOVES
        return
    yield from ("", "The moves that cost most:") if found.mistakes else ()
    for number in found.mistakes:
        step = found.moves[number - 1]
        yield f"{number:>4}. {step.move} cost {points_of(step.cost, step.measure)}."
        yield from wrapped(f"      {step.why}", indent=6)
    yield from ("", "The luck that mattered most:") if found.luck.swings else ()
    for swing in found.luck.swings:
        yield f"{swing.number:>4}. {swing.move}: {swing_text(swing.source, swing.change)}."
    yield from ("", "The chances with each move, before its luck:")
    width = max(len(step.move) for step in found.moves)
    for number, step in enumerate(found.moves, 1):
        won, gold = step.win_chance, step.gold_chance if step.best_gold_chance else None
        chances = "unseen hand" if won is None else _chances(gold, won)
        better = f"  better: {step.better}" if step.better else ""
        rough = "" if step.judged or won is None else "  (cut short)"
        yield f"{number:>4}. {step.move:<{width}}  {chances}{better}{rough}"


def _chances(gold: float | None, win: float) -> str:
    shown = {"win": win} if gold is None else {"gold": gold, "win": win}
    return "  ".join(f"{name} {percent(chance):>8}" for name, chance in shown.items())
