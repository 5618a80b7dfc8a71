"""`regicide verify`."""

from collections.abc import Iterator
from typing import Any

from ...api import commands
from ...engine.base import Status
from ...engine.formats.fields import WrittenMove, at
from ...engine.game import Game, positions_of
from ...engine.text import counted, with_medal
from ..arguments import flags, unplayed_game_input
from ..command import ILLEGAL_MOVE, OK, Reply, command
from ..text import assumption_lines


@command(
    examples="""
    regicide verify game.txt
    regicide verify endgame.json --moves "play 9C; pay 10H; play KC" --turns 2
    """
)
@flags(commands.verify)
@unplayed_game_input
def verify(start: Game[Any], moves: tuple[WrittenMove, ...], **asked: Any) -> Reply:
    """Check that every move of a game is legal.

    GAME is a game file, or - for standard input. The exit status is 1 if a move is illegal or
    past --turns.
    """
    found = commands.verify(start, moves, **asked)

    def text() -> Iterator[str]:
        if fault := found.fault:
            yield f"Not valid: {at(fault.place, f'move {fault.number}: {fault.reason}')}."
        else:
            yield f"Valid: {counted(len(moves), 'legal move')}."
        outcome = "goes on" if found.status is Status.PLAYING else f"is {found.status}"
        outcome = with_medal(outcome, found.medal)
        counts = [counted(found.turns, "turn")]
        counts += [counted(found.flips, "flip")] if found.flips else []
        if positions_of(start)[-1].enemies or found.status is Status.WON:
            counts.append(f"{counted(found.defeated, 'enemy', 'enemies')} defeated")
        if found.score is not None:
            counts.append(f"a score of {found.score}")
        subject = "game" if asked["defeat"] is None else "task"
        yield f"{'Up to there, the' if fault else 'The'} {subject} {outcome}: {', '.join(counts)}."
        yield from assumption_lines(start)

    return Reply(found.to_dict(), text, ILLEGAL_MOVE if found.fault else OK)
