"""`regicide review`."""

from collections.abc import Iterator
from typing import Any

import click

from ...api import commands
from ...engine.formats.files import write_atomically
from ...engine.game import Game, rules_for
from ...solver.adversarial.results import ValueReview
from ...solver.analysis.review import REVIEW_NODES, Review
from ...solver.limit import Limit
from ...solver.solution import Verdict
from ..arguments import REPLACED_FILE, fair_goal, game_input, heal_knowledge, limits
from ..coach_text import fair_review_lines
from ..command import Reply, command, interruptible
from ..text import assumption_lines, wrapped


@command(
    examples="""
    regicide review game.txt
    regicide review game.txt --fair
    regicide review --seed 42 --moves "play 9D; pay 10H" --html review.html
    """
)
@click.option("--fair", is_flag=True, help="Judge each move by what its seat could see.")
@fair_goal
@heal_knowledge
@click.option("--html", type=REPLACED_FILE, help="Also write a page that steps through the game.")
@limits(str(REVIEW_NODES))
@game_input
def review(game: Game[Any], limit: Limit, html: str | None, **asked: Any) -> Reply:
    """Find the moves that cost a game or a medal, and what was better.

    GAME is a game file, or - for standard input. The review looks at every card, hidden or not,
    unless --fair is given or the game is at a real table.
    """
    with interruptible() as stop:
        found = commands.review(game, limit, stop, **asked)
    if isinstance(found, ValueReview):
        from ..value_text import value_review_lines

        return Reply(found.to_dict(), lambda: value_review_lines(game, found))
    if html:
        from ...puzzles.pages.replays import review_page

        write_atomically(html, review_page(game, found))
    if isinstance(found, Review):
        return Reply(found.to_dict(), lambda: _open_lines(game, found))
    return Reply(found.to_dict(), lambda: fair_review_lines(found))


def _open_lines(game: Game[Any], found: Review[Any]) -> Iterator[str]:
    start = f"At the start: {_prospect(found.verdict, found.medal)}."
    yield from wrapped(f"{start} {_summary(game, found)}")
    width = max((len(played.move) for played in found.moves), default=0)
    yield from [""] if found.moves else []
    for number, played in enumerate(found.moves, 1):
        yield f"{number:>4}. {played.move:<{width}}  {_prospect(played.verdict, played.medal)}"
        yield from wrapped(f"      {played.why}", indent=6)
    yield from assumption_lines(game)


def _prospect(verdict: Verdict, medal: str | None) -> str:
    return f"{verdict} with {medal}" if medal else verdict


def _summary(game: Game[Any], found: Review[Any]) -> str:
    if not found.moves:
        return "There are no moves to review; list them under 'moves:', or give --moves."
    said = [
        f"Move {number} lost {'the game' if played.lost == 'win' else played.lost}."
        for number, played in enumerate(found.moves, 1)
        if played.lost
    ]
    if found.verdict is Verdict.UNWINNABLE:
        said.append("No move is to blame: nothing wins from the start.")
        said.append(rules_for(game).shuffle_caveat(game.start))
    elif found.moves[-1].verdict is Verdict.WINNABLE:
        said.append("No move lost the game.")
    if not found.complete:
        is_known = found.losing_move or found.moves[-1].verdict is Verdict.WINNABLE
        stake = "a medal" if is_known else "the game"
        said.append(f"The search reached its limits before it settled whether a move lost {stake}.")
    return " ".join(said)
