"""Self-play training of the open-card nets. Run it as a module, with a folder to write to."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import click

from ...engine.core.board import Board
from ...engine.formats.files import write_atomically
from ...engine.official.options import Options, Yielding
from ..nets.network import Net
from ..nets.small_net import SmallNet
from .td_open import Learner
from .td_small import SmallLearner

FIRST_SEED = 10**12  # Far from every seed that a benchmark, test or census uses.
_REPORTS = 10
_TIMID_GAMES = 20_000
_SHARE_WITH_OPTIONS = 0.12
_CONSOLED_GAMES = 80_000

_SOLO = (*[Options(jesters=0)] * 18, Options(jesters=1), Options(jesters=2))
_TEAM = (Options(2), Options(2), Options(3), Options(4))


@dataclass(frozen=True)
class Recipe:
    """The tables to play at, and the costs that `Learner` explains."""

    tables: tuple[Options, ...]
    games: int
    turn_cost: float
    loss_cost: float
    castle_cost: float
    rate: float = 0.04
    trace: float = 0.4
    noise: float = 0.03
    margin: float = 0.02
    optimism: float = 0


@dataclass(frozen=True)
class SmallRecipe:
    """The same for a `SmallLearner`."""

    tables: tuple[Options, ...]
    games: int
    turn_discount: float
    rate: float = 0.02


RECIPES: dict[str, Recipe | SmallRecipe] = {
    "small-solo": SmallRecipe((*_SOLO, Options(jesters=0, health_bonus=5)), 7_000_000, 0.999),
    "small-team": SmallRecipe(_TEAM, 2_500_000, 0.996),
    "win-solo": Recipe(_SOLO, 300_000, turn_cost=0.001, loss_cost=0.3, castle_cost=1),
    "win-team": Recipe(_TEAM, 150_000, turn_cost=0.001, loss_cost=0.3, castle_cost=1),
    "length-solo": Recipe(_SOLO, 2_400_000, 0.05, loss_cost=0.08, castle_cost=1.25, optimism=0.85),
    "length-team": Recipe(
        _TEAM[1:], 1_200_000, 0.05, loss_cost=0.1, castle_cost=1.45, optimism=0.8
    ),
}


def train(recipe: Recipe | SmallRecipe, games: int) -> Net | SmallNet:
    """A net taught by `games` games. The same arguments give the same weights."""
    if isinstance(recipe, SmallRecipe):
        small = SmallLearner(recipe.turn_discount)
        _report(_small_games(small, recipe, games), games)
        return small.net
    learner = Learner(
        turn_cost=recipe.turn_cost,
        loss_cost=recipe.loss_cost,
        castle_cost=recipe.castle_cost,
        trace=recipe.trace,
        noise=recipe.noise,
        margin=recipe.margin,
        optimism=recipe.optimism,
    )
    _report(_big_games(learner, recipe, games), games)
    return learner.net


def _big_games(learner: Learner, recipe: Recipe, games: int) -> Iterator[int]:
    random = Random(0)
    for game in range(games):
        # A net that cannot win yet would learn that the quickest way out is to lose.
        learner.loss_scale = max(1, 2 - game / _TIMID_GAMES)
        board = Board.dealt(_table(recipe, random), FIRST_SEED + game)
        yield learner.play(board, _rate(recipe, game / games))


def _small_games(learner: SmallLearner, recipe: SmallRecipe, games: int) -> Iterator[int]:
    random, board, turns = Random(0), None, 0
    for game in range(games):
        # Hard deals take most of a search's time, so a lost one is often played again.
        if board is None or turns or random.random() < 0.5:
            board = Board.dealt(_table(recipe, random), FIRST_SEED + game)
        # A net that cannot win yet learns from how far it gets.
        consolation = max(0.1, 0.9 - game / _CONSOLED_GAMES)
        yield (turns := learner.play(board, _rate(recipe, game / games), consolation))


def _rate(recipe: Recipe | SmallRecipe, progress: float) -> float:
    return recipe.rate * (0.015 + (1 - progress) ** 2)


def _report(results: Iterator[int], games: int) -> None:
    """Play the games. Each result is the turns of a win, or 0."""
    played = wins = turns = 0
    for game, result in enumerate(results, 1):
        played, wins, turns = played + 1, wins + (result > 0), turns + result
        if played * _REPORTS >= games:
            found = f"{wins / played:.1%} won, in {turns / max(wins, 1):.1f} turns"
            click.echo(f"{game:,} games: {found}", err=True)
            played = wins = turns = 0


def _table(recipe: Recipe | SmallRecipe, random: Random) -> Options:
    usual = random.choice(recipe.tables)
    if random.random() > _SHARE_WITH_OPTIONS:
        return usual
    changes = {
        "jesters": random.randint(0, 2),
        "hand_size": min(10, usual.hand_size + random.randint(-3, 2)),
        "health_bonus": random.randint(-10, 15),
        "attack_bonus": random.randint(-6, 6),
        "yielding": random.choice(list(Yielding)[:3]),
    }
    return Options(**{**vars(usual), **dict(random.sample(list(changes.items()), 2))})


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--net", "names", type=click.Choice(list(RECIPES)), multiple=True, help="Only this.")
@click.option("--games", type=click.IntRange(1), help="In place of each net's usual number.")
def main(folder: Path, names: tuple[str, ...], games: int | None) -> None:
    """Train the nets, and write their weights to FOLDER."""
    for name in names or RECIPES:
        click.echo(name, err=True)
        net = train(RECIPES[name], games or RECIPES[name].games)
        write_atomically(folder / f"{name}.bin", net.to_bytes())


if __name__ == "__main__":
    main()
