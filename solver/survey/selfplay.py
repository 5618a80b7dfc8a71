"""Whole games in which the fair player takes every seat."""

import json
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from functools import partial
from threading import Event
from typing import Any

from ...engine.base import Status
from ...engine.errors import OptionError, RegicideError
from ...engine.game import Game
from ...engine.hidden.observer import Observer
from ...engine.hidden.view import View
from ...engine.official.moves import Move
from ...engine.official.state import State
from ...engine.official.variant import OFFICIAL
from ...engine.text import printable
from ...engine.verification import verify
from ..fair.player import Chances, Decision, checked_goal
from ..limit import Limit
from ..parallel.ordered_map import ordered_map
from .records import FileName
from .score import Score
from .seed_ranges import checked_seeds
from .store import SurveyFile, run_into


def fair_moves(
    state: State, limit: Limit | None = None, goal: str | None = None
) -> Iterator[tuple[View, Move, Chances]]:
    """Each move to the end of the game, with the view that chose it and its chances."""
    observers = [Observer(state, seat + 1) for seat in range(state.players)]
    while (decision := Decision(view := observers[state.seat - 1].view(), limit, goal=goal)).best:
        yield view, decision.best, decision.prospect
        state = state.apply(decision.best)
        for observer in observers:
            observer.follow(state)


def fair_game(
    seed: int, options: Mapping[str, Any], limit: Limit | None = None, goal: str | None = None
) -> Game[State]:
    game: Game[State] = Game.from_seed(seed, **options)
    return game.play(*(move for _, move, _ in fair_moves(game.state, limit, goal)))


def selfplay(
    seeds: range,
    players: int = 1,
    *,
    limit: Limit | None = None,
    goal: str | None = None,
    workers: int | None = 1,
    **options: object,
) -> Generator[Game[State], None, None]:
    """The fair player's finished game for each seed, in order.

    `options` are table options and `limit` is for each move. `workers=None` uses every core.
    `goal` is `medal`, the default for a solo game, or `win`.
    """
    table = {"players": players, **options}
    OFFICIAL.deal(0, table)  # Refuses bad options now, not at the first game.
    play = partial(fair_game, options=table, limit=limit, goal=checked_goal(goal, players))
    return ordered_map(play, checked_seeds(seeds), workers)


def run_selfplay(
    seeds: range,
    out: FileName | None = None,
    players: int = 1,
    *,
    stop: Event | None = None,
    progress: Callable[[Score], object] | None = None,
    **arguments: Any,
) -> Score:
    """Like `selfplay`, whose other arguments it takes, but writes `out` and returns the score.

    `out` gets a game file on each line. It replaces the games of an earlier run, and nothing else.
    """
    score, games = Score(solo=players == 1), selfplay(seeds, players, **arguments)

    def start(file: SurveyFile) -> Generator[Game[State], None, None]:
        if not _holds_selfplay(file):
            name = printable(str(out))
            raise OptionError(f"{name} holds something other than self-play; give another name")
        file.empty()
        return games

    def on_written(game: Game[State]) -> None:
        score.add(game.state)
        if progress:
            progress(score)

    run_into(out, "run", start, lambda game: json.dumps(record_of(game)), on_written, stop)
    return score


def record_of(game: Game[State]) -> dict[str, object]:
    """A game file, and how the game ended."""
    end = verify(game)
    result = {"medal": end.medal, "flips": end.flips, "turns": end.turns, "defeated": end.defeated}
    return {**game.to_dict(), "status": end.status.value, "result": result}


def _holds_selfplay(file: SurveyFile) -> bool:
    """Every byte must be a run's: a line that someone typed or added is not ours to replace."""
    seeds: list[int] = []
    length, is_marked = 0, True
    with suppress(RegicideError, KeyError, ValueError, TypeError):
        for line in file.lines(lambda data: data):
            data, length = line.content, length + len(json.dumps(line.content)) + 1
            if line.end != length - (not line.closed) or [*data][:1] != ["format"]:
                return False
            if "result" not in data:  # Release 0.1 wrote none, so its games must speak for it.
                is_marked = False
                if verify(data).status is Status.PLAYING:
                    return False
            seeds = [*seeds[:1], int(data["seed"])]
            if seeds[-1] - seeds[0] != line.number - 1:
                return False
        return file.holds_only(length) and (is_marked or len(seeds) > 1)
    return False
