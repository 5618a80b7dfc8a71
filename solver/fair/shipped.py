"""The files in weights/: a compressed net for each number of players, and the curves."""

import json
import zlib
from functools import cache
from pathlib import Path

from ...engine.formats.files import write_atomically
from .curve import Curve
from .network import FairNet

FOLDER = Path(__file__).with_name("weights")


def load_net(players: int, folder: Path = FOLDER) -> FairNet:
    return FairNet(zlib.decompress(_path(players, folder).read_bytes()))


def save_net(net: FairNet, players: int, folder: Path) -> None:
    write_atomically(_path(players, folder), zlib.compress(net.to_bytes(), 9))


def save_curves(solo: Curve, team: Curve, folder: Path) -> None:
    curves = {"solo": solo._asdict(), "team": team._asdict()}
    write_atomically(folder / "curves.json", json.dumps(curves, indent=2) + "\n")


@cache
def shipped_curve(players: int) -> Curve:
    curves = json.loads((FOLDER / "curves.json").read_bytes())
    return Curve(**curves["solo" if players == 1 else "team"])


@cache
def shipped_net(players: int) -> FairNet:
    return load_net(players)


def _path(players: int, folder: Path) -> Path:
    return folder / f"{players}-player.bin"
