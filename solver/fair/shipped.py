"""The files in weights/: a compressed net for each number of players, and the curves."""

import json
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ...engine.formats.files import write_atomically
from .curve import Curve
from .network import TeamNet
from .solo.value_net import SoloNet

FOLDER = Path(__file__).with_name("weights")


def load_net(players: int, folder: Path = FOLDER) -> TeamNet | SoloNet:
    weights = zlib.decompress(_path(players, folder).read_bytes())
    return SoloNet(weights) if players == 1 else TeamNet(weights)


def save_net(net: TeamNet | SoloNet, players: int, folder: Path) -> None:
    write_atomically(_path(players, folder), zlib.compress(net.to_bytes(), 9))


def load_curves(folder: Path = FOLDER) -> dict[str, Curve]:
    curves = json.loads((folder / "curves.json").read_bytes())
    return {name: Curve(**weights) for name, weights in curves.items()}


def save_curves(curves: Mapping[str, Curve], folder: Path) -> None:
    plain = {name: curves[name]._asdict() for name in sorted(curves)}
    write_atomically(folder / "curves.json", json.dumps(plain, indent=2) + "\n")


@cache
def shipped_curves() -> dict[str, Curve]:
    return load_curves()


@cache
def shipped_net(players: int) -> TeamNet | SoloNet:
    return load_net(players)


def _path(players: int, folder: Path) -> Path:
    return folder / f"{players}-player.bin"
