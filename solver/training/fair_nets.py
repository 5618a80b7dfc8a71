"""Self-play training of the fair player's nets. Run it as a module, with a folder to write to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, cycle
from pathlib import Path
from typing import Any

import click

from ...engine.core.board import Board, Generator
from ...engine.official.options import Options, Yielding
from ...engine.official.state import dealt_state
from ..fair.curve import SHAPING_REWARD, Curve
from ..fair.network import TeamNet
from ..fair.shipped import load_curves, load_net, save_curves, save_net
from ..fair.solo.value_net import SoloNet
from .calibration import Episode, episodes, fitted_curves
from .dealers import DEALERS, spoil
from .open_nets import FIRST_SEED
from .td_solo import SoloLearner
from .td_team import TeamLearner

TEAM_GAMES = 800_000  # For each number of players.
PARTS = ("solo", "house", "team", "known-order")
_TRACE = 0.97
SOLO_GAMES = 2_400_000
HOUSE_GAMES = 2_800_000
_SEARCHED_SHARE = 0.15  # Of a solo net's games: the last, which take twice as long.
_USUAL_TABLES = tuple(Options(hand_size=size) for size in (6, 7, 8))
_HOUSE_RULES: dict[str, tuple[Any, ...]] = {
    "companion_limit": (0, 0, 0, 1, 5, 10),
    "combo_limit": (0, 6, 12, 20),
    "health_bonus": (-5, 2, 5, 5, 10),
    "attack_bonus": (-5, 1, 2, 3, 5),
    "hand_size": (5, 9, 10),
    "yielding": ("free", "consecutive"),
}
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


def train_solo(house: bool, games: int, report: Callable[[str], None]) -> SoloNet:
    """The net for the standard table, or the one for house rules. Equal calls give equal nets."""
    learner, dice = SoloLearner(), Generator(0)
    flips: dict[int, list[int | None]] = {}
    for game in range(games):
        if game % ROUND == 0:
            left = 1 - game / games
            learner.rate = 0.0005 + 0.045 * left * left
            # A new net never wins, so at first it learns from how far it gets.
            learner.shaping = max(0, 0.5 - game / 8_000)
            learner.searched = 3 if left < _SEARCHED_SHARE else 0
            learner.publish(0.2 if game < 30_000 else 0.03)
        options = _house_table(dice) if house else Options()
        for_gold = options.hand_size > 6 and dice.next() % 8 > 0
        unseen_heals, careless = dice.next() % 2 == 0, dice.next() % 12 == 0
        board = Board.dealt(options, FIRST_SEED + 10**9 + game)
        taken = learner.play(board, 8 * for_gold, unseen_heals, careless)
        if options in _USUAL_TABLES and not careless:
            flips.setdefault(options.hand_size, []).append(taken)
        if (game + 1) * REPORTS % games < REPORTS:
            scores = [_scores(size, found) for size, found in sorted(flips.items())]
            report(f"solo, game {game + 1:,}: {'; '.join(scores)}")
            flips = {}
    return learner.net


def _house_table(dice: Generator) -> Options:
    """Half are of hand size 6, a quarter change one other rule, and an eighth may change any."""
    kind, throw = dice.next() % 8, dice.next()
    if kind < 5:
        return _USUAL_TABLES[kind // 4]
    if kind == 5:
        combo, companion = (throw % 21, throw // 21 % 21)
        return replace(
            _unusual_table(1, dice),
            combo_limit=10 if dice.next() % 3 else combo,
            companion_limit=20 if dice.next() % 3 else companion,
        )
    name, values = list(_HOUSE_RULES.items())[throw % len(_HOUSE_RULES)]
    return Options(**{name: values[dice.next() % len(values)]})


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


def _solo_part(name: str, folder: Path, games: int, only_curves: bool) -> dict[str, Curve]:
    if not only_curves:
        save_net(train_solo(name == "house", games, _REPORT), name, folder)
    tables = [Options()]
    if name == "house":
        tables = [_USUAL_TABLES[0]] * 3 + [_USUAL_TABLES[1], Options(companion_limit=0)]
    found = _episodes(
        tables,
        ("view", "table"),
        games // (6_000 if name == "house" else 1_600),
        load_net(name, folder),
    )
    return fitted_curves(found, _TRACE)


def _team_part(folder: Path, games: int, only_curves: bool) -> dict[str, Curve]:
    """Each net begins as the one for a player fewer. That for one player is only a start."""
    net = None
    for players in () if only_curves else range(1, 5):
        net = train(players, games, net, _REPORT)
        if players > 1:
            save_net(net, f"{players}-player", folder)
    found = (
        _episodes([Options(n)], ("view",), games // 6_000, load_net(f"{n}-player", folder))
        for n in range(2, 5)
    )
    return fitted_curves(chain(*found), _TRACE, SHAPING_REWARD)


def _known_order_part(games: int) -> dict[str, Curve]:
    """It plays with the open-card nets, so it needs only a curve."""
    tables = [Options(jesters=0), Options(), Options(jesters=0, hand_size=7)]
    return fitted_curves(_episodes(tables, ("order",), games // 4_000, None), _TRACE)


def _episodes(
    tables: Sequence[Options], sights: Sequence[str], games: int, net: TeamNet | SoloNet | None
) -> Iterator[Episode]:
    """Most games are spoilt first, unless the table is hard enough without that."""
    for seed, options, sight in zip(_seeds(games + 8), cycle(tables), cycle(sights)):
        dealer = DEALERS[sight](dealt_state(seed, options))
        if seed // 2 % 8 == 0 or options.hand_size == 6 or spoil(dealer, seed):
            yield from episodes(dealer, net)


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
        "solo": partial(_solo_part, "solo", folder, games or SOLO_GAMES, only_curves),
        "house": partial(_solo_part, "house", folder, games or HOUSE_GAMES, only_curves),
        "team": partial(_team_part, folder, games or TEAM_GAMES, only_curves),
        "known-order": partial(_known_order_part, games or SOLO_GAMES),
    }
    for part in parts or PARTS:
        fitted = makers[part]()
        kept = load_curves(folder) if (folder / "curves.json").exists() else {}
        save_curves(kept | fitted, folder)


if __name__ == "__main__":
    main()
