"""`regicide review`."""

from typing import Any

import click

from ...api import commands
from ...engine.formats.files import write_atomically
from ...engine.game import Game
from ...solver.adversarial.results import ValueReview
from ...solver.analysis.review import REVIEW_NODES, Review
from ...solver.limit import Limit
from ..arguments import REPLACED_FILE, flags, game_input, limits
from ..coach_text import fair_review_lines, open_review_lines
from ..command import Reply, command, interruptible


@command(
    examples="""
    regicide review game.txt
    regicide review game.txt --fair
    regicide review --seed 42 --moves "play 9D; pay 10H" --html review.html
    """
)
@flags(commands.review)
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
        return Reply(found.to_dict(), lambda: open_review_lines(game, found))
    return Reply(found.to_dict(), lambda: fair_review_lines(found))
