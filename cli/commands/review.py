"""`regicide review`."""

from typing import Any

import click

from ...api import commands
from ...api.answers import with_move_data
from ...engine.errors import OptionError
from ...engine.formats.fields import at
from ...engine.formats.files import write_atomically
from ...engine.game import Game
from ...solver.adversarial.results import ValueReview
from ...solver.analysis.review import REVIEW_NODES, Review
from ...solver.limit import Limit
from ..arguments import REPLACED_FILE, flags, games_input, limits
from ..coach_text import fair_review_lines, habit_lines, open_review_lines
from ..command import Reply, command, interruptible
from ..progress import status_line


@command(
    examples="""
    regicide review game.txt
    regicide review game.txt --fair
    regicide review monday.txt tuesday.txt friday.txt --fair
    regicide review --seed 42 --moves "play 9D; pay 10H" --html review.html
    """
)
@flags(commands.review)
@click.option("--html", type=REPLACED_FILE, help="Also write a page that steps through the game.")
@limits(str(REVIEW_NODES))
@games_input
def review(games: dict[str, Game[Any]], limit: Limit, html: str | None, **asked: Any) -> Reply:
    """Find the moves that cost a game or a medal, and what was better.

    GAME is a game file, or - for standard input. The review looks at every card, hidden or not,
    unless --fair is given or the game is at a real table. Of several games, it names the commonest
    kinds of mistake.
    """
    if len(games) > 1:
        if html:
            raise click.UsageError("--html shows one game; give only one GAME")
        return _several(games, limit, asked)
    (game,) = games.values()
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


def _several(games: dict[str, Game[Any]], limit: Limit, asked: dict[str, Any]) -> Reply:
    from ...solver.coach.habits import habits

    for name, game in games.items():
        if game.rules != "official":
            raise OptionError(at(name, "only games of the official rules are reviewed together"))
    reviews: list[Any] = []
    with interruptible() as stop, status_line() as show:
        for name, game in games.items():
            show(f"Reviewing game {len(reviews) + 1:,} of {len(games):,}")
            try:
                reviews.append(commands.review(game, limit, stop, **asked))
            except OptionError as error:
                raise OptionError(at(name, str(error))) from None
    answer = {
        "habits": [vars(habit) for habit in habits(reviews)],
        "games": [
            {"file": name, **with_move_data("review", asked, found.to_dict())}
            for name, found in zip(games, reviews, strict=True)
        ],
    }
    return Reply(answer, lambda: habit_lines(list(games), reviews))
