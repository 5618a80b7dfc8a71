"""The files in weights/: a net for each number of players, as compressed little-endian int16."""

import zlib
from functools import cache
from pathlib import Path

from regicide.engine._files import write_atomically
from regicide.solver.fair._net import FairNet

FOLDER = Path(__file__).with_name("weights")


def load_net(players: int, folder: Path = FOLDER) -> FairNet:
    return FairNet(zlib.decompress(_path(players, folder).read_bytes()))


def save_net(net: FairNet, players: int, folder: Path) -> None:
    write_atomically(_path(players, folder), zlib.compress(net.to_bytes(), 9))


@cache
def shipped_net(players: int) -> FairNet:
    return load_net(players)


def _path(players: int, folder: Path) -> Path:
    return folder / f"{players}-player.bin"
