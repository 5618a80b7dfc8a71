"""Self-play training of the fair player's nets. Run it as a module, with a folder to write to."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from ...engine.core.board import Board, Generator
from ...engine.official.options import Options, Yielding
from ..fair.curve import SHAPING_REWARD
from ..fair.network import FairNet
from ..fair.shipped import load_net, save_curves, save_net
from .calibration import fitted_curve
from .open_nets import FIRST_SEED
from .td_fair import Learner

GAMES = 800_000  # For each number of players.
ROUND = 100  # Games between two updates of the net that plays them.
REPORTS = 10


def train(
    players: int, games: int, start: FairNet | None, report: Callable[[str], None]
) -> FairNet:
    """A net for `players`, which begins as `start`. The same arguments give the same weights."""
    learner, dice, standard = Learner(start), Generator(players), Options(players)
    learner.trace = 0.4
    first = FIRST_SEED + players * 10**10
    wins = played = 0
    for game in range(games):
        if game % ROUND == 0:
            left = 1 - game / games
            learner.rate = 0.001 + (0.03 if start else 0.06) * left * left * left
            # A new net never wins, so at first it learns from how far it gets. A little of that
            # stays, to guide it on tables too hard to win.
            learner.shaping = max(SHAPING_REWARD, 0 if start else 0.8 - game / 30_000)
            learner.publish(0.05)
        options = standard if game % 3 else _unusual_table(players, dice)
        won = learner.play(Board.dealt(options, first + game))
        if options is standard:
            wins, played = wins + won, played + 1
        if played and (game + 1) * REPORTS % games < REPORTS:
            report(f"players {players}, game {game + 1:,}: wins {wins / played:.1%} with no search")
            wins = played = 0
    return learner.net


def _unusual_table(players: int, dice: Generator) -> Options:
    def sometimes(usual: int, lowest: int, highest: int) -> int:
        """A third of the time, a value in range that tends to be near the usual one."""
        if dice.next() % 3:
            return usual
        throws = [lowest + dice.next() % (highest - lowest + 1) for _ in range(2)]
        return min(throws, key=lambda throw: abs(throw - usual))

    return Options(
        players,
        jesters=dice.next() % 5 % 3 if players > 1 else dice.next() % 4 % 3,
        hand_size=sometimes(9 - players, 1, 10),
        health_bonus=sometimes(0, -15, 40),
        attack_bonus=sometimes(0, -10, 20),
        yielding=list(Yielding)[max(0, dice.next() % 8 - 5)],
        overpay=dice.next() % 16 == 0,
    )


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--games", type=click.IntRange(1), default=GAMES, help="For each net.")
@click.option("--only-curves", is_flag=True, help="Keep the nets that are in FOLDER.")
def main(folder: Path, games: int, only_curves: bool) -> None:
    """Write the four nets, each begun as the one for a player fewer, and the curves to FOLDER."""
    net = None
    for players in () if only_curves else range(1, 5):
        net = train(players, games, net, partial(click.echo, err=True))
        save_net(net, players, folder)
    solo, *teams = ((load_net(players, folder), Options(players)) for players in range(1, 5))
    seeds = range(FIRST_SEED, FIRST_SEED + max(games // 2_000, 10))
    gold = (solo[0], Options(jesters=0))
    save_curves(fitted_curve([solo, gold], seeds), fitted_curve(teams, seeds), folder)


if __name__ == "__main__":
    main()
