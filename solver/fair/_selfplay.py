"""Whole games in which the fair player takes every seat."""

from collections.abc import Generator, Iterator, Mapping
from functools import partial
from typing import Any

from regicide.engine._game import Game
from regicide.engine._moves import Move
from regicide.engine._official import OFFICIAL
from regicide.engine._state import State
from regicide.engine._view import View
from regicide.engine._watching import Watcher
from regicide.solver._limit import Limit
from regicide.solver._parallel import ordered_map
from regicide.solver.fair._weighing import weigh_moves
from regicide.solver.surveys._seed_ranges import checked_seeds


def fair_moves(state: State, limit: Limit | None = None) -> Iterator[tuple[View, Move, float]]:
    """Each move to the end of the game, with the view that chose it and its chance."""
    watchers = [Watcher(state, seat + 1) for seat in range(state.players)]
    while ranked := weigh_moves(view := watchers[state.seat - 1].view(), limit):
        move, chance = ranked[0]
        yield view, move, chance
        state = state.apply(move)
        for watcher in watchers:
            watcher.follow(state)


def fair_game(seed: int, options: Mapping[str, Any], limit: Limit | None = None) -> Game[State]:
    game: Game[State] = Game.from_seed(seed, **options)
    return game.play(*(move for _, move, _ in fair_moves(game.state, limit)))


def selfplay(
    seeds: range,
    players: int = 1,
    *,
    limit: Limit | None = None,
    workers: int | None = 1,
    **options: object,
) -> Generator[Game[State], None, None]:
    """The fair player's finished game for each seed, in order.

    `options` are table options and `limit` is for each move. `workers=None` uses every core.
    """
    table = {"players": players, **options}
    OFFICIAL.deal(0, table)  # Refuses bad options now, not at the first game.
    play = partial(fair_game, options=table, limit=limit)
    return ordered_map(play, checked_seeds(seeds), workers)
