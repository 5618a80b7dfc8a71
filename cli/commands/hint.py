"""`regicide hint`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ...api import commands
from ...engine.game import Game, positions_of, rules_for
from ...solver.adversarial.protocol import has_opponent
from ...solver.analysis.hint import ALL_MOVES_NODES, HINT_NODES, Hint
from ...solver.limit import Limit
from ..arguments import flags, game_input, limits
from ..coach_text import every_move_lines, versus_lines
from ..command import Reply, command, interruptible
from ..text import assumption_lines, wrapped

if TYPE_CHECKING:
    from ...solver.coach.fair_hint import FairHint


@command(
    examples="""
    regicide hint --seed 42
    regicide hint game.txt --moves "play 9D" --all
    regicide hint game.txt --fair --versus "play 8D"
    regicide hint game.txt --heals unknown --goal win
    """
)
@flags(commands.hint)
@limits(f"{HINT_NODES}; {ALL_MOVES_NODES.official:,} for --all under the official rules")
@game_input
def hint(game: Game[Any], limit: Limit, **asked: Any) -> Reply:
    """Give the best move, and why.

    GAME is a game file, or - for standard input. The hint looks at every card, hidden or not,
    unless --fair is given or the game is at a real table.
    """
    with interruptible() as stop:
        found: Any = commands.hint(game, limit, stop, **asked)
    if has_opponent(positions_of(game)[-1]):
        from ..value_text import value_hint_lines

        return Reply(found.to_dict(), lambda: value_hint_lines(game, found))
    return Reply(found.to_dict(), lambda: _lines(game, found, asked["all"]))


def _lines(game: Game[Any], found: "Hint[Any] | FairHint", all_moves: bool) -> Iterator[str]:
    is_open = isinstance(found, Hint)
    if found.move:
        yield f"{rules_for(game).mover(game.state) if is_open else ''}{found.move}"
    yield from wrapped(found.why)
    yield from versus_lines(found)
    yield from every_move_lines(game, found) if all_moves else ()
    yield from assumption_lines(game) if is_open else ()
