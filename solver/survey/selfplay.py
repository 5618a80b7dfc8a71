"""Whole games in which the fair player takes every seat."""

from collections.abc import Generator, Iterator, Mapping
from functools import partial
from typing import Any

from ...engine.game import Game
from ...engine.hidden.observer import Observer
from ...engine.hidden.view import View
from ...engine.official.moves import Move
from ...engine.official.state import State
from ...engine.official.variant import OFFICIAL
from ..fair.racing import ranked_moves
from ..limit import Limit
from ..parallel.ordered_map import ordered_map
from .seed_ranges import checked_seeds


def fair_moves(state: State, limit: Limit | None = None) -> Iterator[tuple[View, Move, float]]:
    """Each move to the end of the game, with the view that chose it and its chance."""
    observers = [Observer(state, seat + 1) for seat in range(state.players)]
    while ranked := ranked_moves(view := observers[state.seat - 1].view(), limit):
        move, chance = ranked[0]
        yield view, move, chance
        state = state.apply(move)
        for observer in observers:
            observer.follow(state)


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
