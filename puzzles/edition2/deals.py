"""Whole deals: a beam shows that gold is in reach, and a player that does not peek ranks them."""

import zlib
from collections.abc import Callable
from functools import cache
from itertools import islice
from pathlib import Path

from ...engine.official.moves import decode
from ...engine.official.state import State, board_of
from ..edition1.found import Deals, Found
from ._blind import BlindPlayer
from .endgames import winning_line

TRIES = 600
WIDTHS = (16, 128)
FIELD, SMALLEST_FIELD = 32, 5
PLACES = (0, 7, 17, 27, 31)  # Of each grade in a full field, from the easiest.
GAMES = 16  # Of each deal, with flips and again without.
NOISE = 96


def graded_deals(deals: Deals[State], with_flips: Callable[[int], State]) -> list[Found]:
    """One of each grade, from the easiest; none if too few can be won.

    `deals` have no flips, so that a solo win is gold. `with_flips` deals at the real table.
    """
    wins = ((n, deal, winning_line(board_of(deal), WIDTHS)) for n, deal in islice(deals, TRIES))
    field = list(islice(((seed, deal, line) for seed, deal, line in wins if line), FIELD))
    if len(field) < SMALLEST_FIELD:
        return []
    field.sort(key=lambda entry: -ease(entry[1], 0) - ease(with_flips(entry[0]), GAMES))
    picks = (field[(place * (len(field) - 1) + FIELD // 2) // (FIELD - 1)] for place in PLACES)
    return [Found(seed, tuple(map(decode, line))) for seed, _, line in picks]


def ease(deal: State, first_seed: int) -> int:
    """Wins, flips saved and enemies defeated; then, at tables where all is won, short games."""
    player, seeds = _player(deal.players), range(first_seed, first_seed + GAMES)
    games = (player.play(board_of(deal), seed) for seed in seeds)
    return sum(-100 * left if left else 900 - 200 * flips - moves for moves, flips, left in games)


@cache
def _player(players: int) -> BlindPlayer:
    packed = (Path(__file__).with_name("weights") / f"{players}-player.bin").read_bytes()
    return BlindPlayer(zlib.decompress(packed), NOISE)
