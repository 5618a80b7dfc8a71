"""Self-play training of the fair player's nets. Run it as a module, with a folder to write to."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from ...engine.core.board import Board, Generator
from ...engine.official.options import Options, Yielding
from ..fair.curve import SHAPING_REWARD, Curve
from ..fair.network import TeamNet
from ..fair.shipped import load_curves, load_net, save_curves, save_net
from ..fair.solo.value_net import SoloNet
from .calibration import fitted_curves, solo_episodes, team_episode
from .open_nets import FIRST_SEED
from .td_solo import SoloLearner
from .td_team import TeamLearner

TEAM_GAMES = 800_000  # For each number of players.
PARTS = ("solo", "team", "known-order")
_TRACE = 0.9
SOLO_GAMES = 2_000_000
ROUND = 100  # Games between two updates of the net that plays them.
REPORTS = 10
_REPORT = partial(click.echo, err=True)


def train(
    players: int, games: int, start: TeamNet | None, report: Callable[[str], None]
) -> TeamNet:
    """A one-layer net, which begins as `start`. The same arguments give the same weights."""
    learner, dice, standard = TeamLearner(start), Generator(players), Options(players)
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


def train_solo(games: int, report: Callable[[str], None]) -> SoloNet:
    """The same number of games gives the same weights."""
    learner, dice = SoloLearner(), Generator(0)
    tables = [Options(hand_size=size) for size in (8, 6, 8, 7, 8, 6, 6)]
    flips: dict[int, list[int | None]] = {6: [], 7: [], 8: []}
    for game in range(games):
        if game % ROUND == 0:
            left = 1 - game / games
            learner.rate = 0.0007 + 0.045 * left * left
            # A new net never wins, so at first it learns from how far it gets.
            learner.shaping = max(0, 0.5 - game / 8_000)
            learner.publish(0.2 if game < 30_000 else 0.03)
        usual = game % 8 < len(tables)
        options = tables[game % 8] if usual else _unusual_table(1, dice)
        for_gold = options.hand_size > 6 and dice.next() % 4 > 0
        taken = learner.play(Board.dealt(options, FIRST_SEED + 10**9 + game), 8 * for_gold)
        if usual:
            flips[options.hand_size].append(taken)
        if (game + 1) * REPORTS % games < REPORTS:
            scores = [_scores(size, found) for size, found in flips.items() if found]
            report(f"solo, game {game + 1:,}, with no search: {'; '.join(scores)}")
            flips = {size: [] for size in flips}
    return learner.net


def _scores(size: int, flips: list[int | None]) -> str:
    gold, won = flips.count(0) / len(flips), sum(map(flips.count, range(3))) / len(flips)
    return f"hand size {size} gold {gold:.1%}, won {won:.1%}"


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


def _solo_part(folder: Path, games: int, only_curves: bool) -> dict[str, Curve]:
    if not only_curves:
        save_net(train_solo(games, _REPORT), 1, folder)
    net, unit = load_net(1, folder), max(games // 100_000, 1)
    assert isinstance(net, SoloNet)
    tables = {Options(hand_size=size): _seeds(n * unit) for size, n in ((8, 10), (7, 3), (6, 7))}
    return fitted_curves(solo_episodes(net, tables), _TRACE)


def _team_part(folder: Path, games: int, only_curves: bool) -> dict[str, Curve]:
    """Each net begins as the one for a player fewer. That for one player is only a start."""
    net = None
    for players in () if only_curves else range(1, 5):
        net = train(players, games, net, _REPORT)
        if players > 1:
            save_net(net, players, folder)
    tables = [(load_net(players, folder), Options(players)) for players in range(2, 5)]
    seeds = _seeds(max(games // 2_000, 10))
    return fitted_curves(
        (team_episode(*it, seed) for it in tables for seed in seeds), 1, SHAPING_REWARD
    )


def _known_order_part(games: int) -> dict[str, Curve]:
    """It plays with the open-card nets, so it needs only a curve."""
    unit = max(games // 100_000, 1)
    tables = {Options(jesters=0, hand_size=size): _seeds(n * unit) for size, n in ((8, 6), (7, 5))}
    return fitted_curves(solo_episodes(None, tables), _TRACE)


def _seeds(count: int) -> range:
    return range(FIRST_SEED, FIRST_SEED + count)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--games", type=click.IntRange(1), help="In place of each net's usual number.")
@click.option("--only-curves", is_flag=True, help="Keep the nets that are in FOLDER.")
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, help="Only this.")
def main(folder: Path, games: int | None, only_curves: bool, parts: tuple[str, ...]) -> None:
    """Write the fair player's nets and curves to FOLDER."""
    makers = {
        "solo": partial(_solo_part, folder, games or SOLO_GAMES, only_curves),
        "team": partial(_team_part, folder, games or TEAM_GAMES, only_curves),
        "known-order": partial(_known_order_part, games or SOLO_GAMES),
    }
    for part in parts or PARTS:
        fitted = makers[part]()
        kept = load_curves(folder) if (folder / "curves.json").exists() else {}
        save_curves(kept | fitted, folder)


if __name__ == "__main__":
    main()
