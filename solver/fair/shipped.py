"""The files in weights/: the compressed nets, and the curves."""

import json
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ...engine.formats.files import write_atomically
from ...engine.official.options import Options, Yielding
from .curve import Curve
from .network import TeamNet
from .solo.value_net import SoloNet

FOLDER = Path(__file__).with_name("weights")


def net_name(options: Options) -> str:
    """Solo play has one net for the standard table, and one for house rules."""
    if options.players > 1:
        return f"{options.players}-player"
    plain = Options(jesters=options.jesters, overpay=options.overpay, yielding=options.yielding)
    never_yields = options.yielding in (Yielding.STANDARD, Yielding.NEVER)
    return "solo" if options == plain and never_yields else "house"


def load_net(name: str, folder: Path = FOLDER) -> TeamNet | SoloNet:
    weights = zlib.decompress((folder / f"{name}.bin").read_bytes())
    return TeamNet(weights) if name.endswith("player") else SoloNet(weights)


def save_net(net: TeamNet | SoloNet, name: str, folder: Path) -> None:
    write_atomically(folder / f"{name}.bin", zlib.compress(net.to_bytes(), 9))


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
def shipped_net(name: str) -> TeamNet | SoloNet:
    return load_net(name)
