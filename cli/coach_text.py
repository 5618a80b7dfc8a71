"""Hints and reviews, as lines for a person."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..engine.game import Game, rules_for
from ..engine.text import counted, percent, printable, with_medal
from ..solver.analysis.hint import Hint
from ..solver.coach.wording import IN_REACH, points_of, swing_text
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
        medal = _medal_in_reach(found)
        rows = [(rated.move, _chances(rated, medal)) for rated in found.moves[:_MOST_SHOWN]]
    if rows:
        yield ""
        width = max(len(move) for move, _ in rows)
        yield from (f"  {move:<{width}}  {rating}" for move, rating in rows)
    if more := len(found.moves) - len(rows):
        yield f"  ... and {more:,} more; --json lists them all."


def short_chances(found: object) -> str:
    """For after a move, if the hint has chances."""
    if getattr(found, "win_chance", None) is None:
        return ""
    return f" ({' '.join(_chances(found, _medal_in_reach(found)).split())})"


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
    decisive = [point.number for point in found.turning_points if point.cause == "mistake"]
    others = [number for number in found.mistakes if number not in decisive]
    headings = "What decided it:", f"The {'other ' * bool(decisive)}moves that cost most:"
    for heading, numbers in zip(headings, (decisive, others), strict=True):
        yield from ("", heading) if numbers else ()
        for number in numbers:
            step = found.moves[number - 1]
            yield f"{number:>4}. {step.move} cost {points_of(step.cost, step.measure)}."
            yield from wrapped(f"      {step.why}", indent=6)
    yield from ("", "The luck that mattered most:") if found.luck.swings else ()
    for it in found.luck.swings:
        yield f"{it.number:>4}. {it.move}: {swing_text(it.source, it.change, it.measure)}."
    yield from ("", "The chances with each move, before its luck:")
    width = max(len(step.move) for step in found.moves)
    for number, step in enumerate(found.moves, 1):
        chances = "unseen hand" if step.win_chance is None else _chances(step, step.aim)
        better = f"  better: {step.better}" if step.better else ""
        rough = "" if step.judged or step.win_chance is None else "  (cut short)"
        yield f"{number:>4}. {step.move:<{width}}  {chances}{better}{rough}"


def habit_lines(
    names: Sequence[str], reviews: Sequence["Review[Any] | FairReview"]
) -> Iterator[str]:
    """Of several games: the commonest kinds of mistake, then each game's summary."""
    from ..solver.coach.habits import habit_text, habits

    yield from wrapped(habit_text([[step.kind for step in found.moves] for found in reviews]))
    if partial := sum(not found.complete for found in reviews):
        yield f"Not every move was judged in {counted(partial, 'game')}, so there may be more."
    yield from ("", "Mistakes  Games  Kind") if (kinds := habits(reviews)) else ()
    yield from (f"{habit.mistakes:>8}  {habit.games:>5}  {habit.fault}" for habit in kinds)
    for name, found in zip(names, reviews, strict=True):
        yield from ("", printable(name), *wrapped(f"  {found.summary}", indent=2))


def _medal_in_reach(found: object) -> str:
    chances = {medal: getattr(found, f"{medal}_chance") or 0 for medal in ("gold", "silver")}
    return next((medal for medal, chance in chances.items() if chance >= IN_REACH), "win")


def _chances(found: object, medal: str) -> str:
    """Of the medal, unless that is `win`, and of a win."""
    shown = {name: percent(getattr(found, f"{name}_chance")) for name in (medal, "win")}
    return "  ".join(f"{name} {chance:>8}" for name, chance in shown.items())


def versus_lines(advice: "Hint[Any] | FairHint") -> Iterator[str]:
    """With the line, if it was too long for the sentence."""
    if versus := advice.versus:
        yield from ("", *wrapped(versus.why))
        if len(versus.line) > 1 and (line := "; ".join(map(str, versus.line))) not in versus.why:
            yield from wrapped(f"The line: {line}", indent=2)
